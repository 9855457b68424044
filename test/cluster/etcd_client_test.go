package cluster

import (
	"context"
	"crypto/tls"
	"fmt"
	"strconv"
	"strings"
	"sync"
	"time"

	clientv3 "go.etcd.io/etcd/client/v3"
	"go.uber.org/zap"
	"google.golang.org/grpc"
	"google.golang.org/grpc/backoff"
)

// etcdCluster is a client of an etcd workload.
type etcdCluster struct {
	replicatedCluster
	// getTLS returns the TLS configuration for new connections.
	getTLS func() *tls.Config
	// connections holds the writer's *clientv3.Client for each member.
	connections sync.Map
}

func newEtcdCluster(ns *testNamespace, name string, replicas int) *etcdCluster {
	return &etcdCluster{
		replicatedCluster: replicatedCluster{
			testNamespace: ns, statefulSet: name, pvcPrefix: "data-", members: getPodNames(name, 0, 1, 2, 3, 4)[:replicas],
		},
		getTLS: func() *tls.Config { return ns.getTLSConfig(name+"-client-tls", true) },
	}
}

func (ns *testNamespace) buildEtcdSpec(lines ...string) string {
	return ns.buildSpec("etcd", "store", append(lines, "version: 3.6.17", "image: "+getImage("etcd"), "toolsImage: "+getImage("busybox"))...)
}

// startEtcd installs a cluster of three members and starts a writer on each member. lines are
// appended to the spec.
func startEtcd(ns *testNamespace, lines ...string) *etcdCluster {
	ns.Helper()
	s := newEtcdCluster(ns, "store", 3)
	ns.installSpec(ns.buildEtcdSpec(lines...))
	ns.waitForStatefulSet("store", 3, defaultTimeout)
	s.startWriting()
	return s
}

func (s *etcdCluster) startWriting() {
	s.Helper()
	for _, member := range s.members {
		s.connections.Store(member, s.openConnection(member))
	}
	s.writes = s.startWriter(s, s.members...)
	s.writes.waitForWrites()
}

func (s *etcdCluster) openConnection(member string) *clientv3.Client {
	s.Helper()
	connectParams := grpc.ConnectParams{
		Backoff: backoff.Config{BaseDelay: 200 * time.Millisecond, Multiplier: 1, MaxDelay: 200 * time.Millisecond}, MinConnectTimeout: 3 * time.Second,
	}
	connection, err := clientv3.New(clientv3.Config{
		Endpoints: []string{s.getPodHostname(member, s.statefulSet) + ":2379"}, TLS: s.getTLS(), Logger: zap.NewNop(),
		DialOptions:       []grpc.DialOption{grpc.WithContextDialer(s.dialPod), grpc.WithConnectParams(connectParams)},
		DialKeepAliveTime: 10 * time.Second, DialKeepAliveTimeout: 3 * time.Second,
	})
	s.requireNoError(err)
	s.Cleanup(func() { _ = connection.Close() })
	return connection
}

func (s *etcdCluster) writeEntry(ctx context.Context, member string, number int) error {
	connection, _ := s.connections.Load(member)
	_, err := connection.(*clientv3.Client).Put(ctx, "n/"+strconv.Itoa(number), "x")
	return err
}

func (s *etcdCluster) readEntries(member string) (map[int]bool, error) {
	response, err := s.getKeysWithPrefix(member, "n/")
	if err != nil {
		return nil, err
	}
	entries := map[int]bool{}
	for _, entry := range response.Kvs {
		number, _ := strconv.Atoi(string(entry.Key[2:]))
		entries[number] = true
	}
	return entries, nil
}

func (s *etcdCluster) getKeysWithPrefix(member, prefix string) (*clientv3.GetResponse, error) {
	ctx, cancel := context.WithTimeout(s.Context(), 10*time.Second)
	defer cancel()
	connection := s.openConnection(member)
	defer func() { _ = connection.Close() }()
	return connection.Get(ctx, prefix, clientv3.WithPrefix())
}

// dumpKeys returns every key of member, with its value and revisions.
func (s *etcdCluster) dumpKeys(member string) string {
	s.Helper()
	response, err := s.getKeysWithPrefix(member, "")
	s.requireNoError(err)
	return fmt.Sprint(len(response.Kvs), " keys: ", response.Kvs)
}

// runEtcdctlWithError runs etcdctl in the first member's pod, with arguments split at whitespace.
func (s *etcdCluster) runEtcdctlWithError(arguments string) (string, error) {
	return s.runKubectlWithError("", append([]string{"exec", s.members[0], "--", "etcdctl"}, strings.Fields(arguments)...)...)
}

func (s *etcdCluster) runEtcdctl(arguments string) string {
	s.Helper()
	return s.requireOutput(s.runEtcdctlWithError(arguments))
}

// waitForVoters waits until the member list has exactly count started voting members.
func (s *etcdCluster) waitForVoters(count int) {
	s.Helper()
	s.waitUntil(recoveryTimeout, func() error {
		memberList, err := s.runEtcdctlWithError("member list")
		if err == nil && (strings.Count(memberList, "\n") != count || strings.Count(memberList, ":2379, false") != count) {
			return fmt.Errorf("member list is\n%sexpected exactly %d voting members", memberList, count)
		}
		return err
	})
}
