package cluster

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"sync"
	"syscall"
	"time"

	corev1 "k8s.io/api/core/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/setwright/setwright/internal/testutil"
)

// onTestbed is true if the tests run under test/testbed. The fault injection functions in this
// file need its network namespace, container runtime and volumes. Each of them returns a
// function that removes the fault, which also runs when the test ends.

var onTestbed = os.Getenv("TESTBED_VOLUMES") != ""

// limitedStorage is the spec line that requests size-limited volumes, which fillVolumes can
// fill.
const limitedStorage = "storage: {size: 1Gi, className: limited}"

func (ns *testNamespace) skipUnlessTestbed() {
	if !onTestbed {
		ns.Skip("fault injection needs test/testbed")
	}
}

// buildCachingDNSPatch returns the spec line that configures the server pods with a DNS server
// that caches positive and negative responses for 30 s.
func (ns *testNamespace) buildCachingDNSPatch() string {
	ns.skipUnlessTestbed()
	return fmt.Sprintf("podTemplatePatch: {spec: {dnsPolicy: None, dnsConfig: {nameservers: [%s], "+
		"searches: [%s.svc.cluster.local, svc.cluster.local, cluster.local], options: [{name: ndots, value: '5'}]}}}",
		os.Getenv("TESTBED_CACHING_DNS"), ns.namespace)
}

func (ns *testNamespace) registerFaultCleanup(endFault func()) func() {
	endFault = sync.OnceFunc(endFault)
	ns.Cleanup(endFault)
	return endFault
}

func (ns *testNamespace) waitForPodIP(name string) (ip string) {
	ns.Helper()
	ns.waitUntil(defaultTimeout, func() (err error) { ip, err = ns.getPodIP(ns.Context(), name); return err })
	return ip
}

// partitionPods drops the packets between the pods first and second, in both directions.
// Clients and the kubelet still reach both. A replaced pod has a new IP and is not affected.
func (ns *testNamespace) partitionPods(first, second string) (restoreNetwork func()) {
	ns.Helper()
	firstIP, secondIP := ns.waitForPodIP(first), ns.waitForPodIP(second)
	return ns.dropPackets("-s "+firstIP+" -d "+secondIP, "-s "+secondIP+" -d "+firstIP)
}

// isolatePod partitions the pod called name from all other pods, including pods that are
// created later.
func (ns *testNamespace) isolatePod(name string) (restoreNetwork func()) {
	ns.Helper()
	ip := ns.waitForPodIP(name)
	return ns.dropPackets("-s "+ip, "-d "+ip)
}

// dropPackets adds an iptables DROP rule for each of matches. It uses the FORWARD chain, which
// only packets between pods traverse.
func (ns *testNamespace) dropPackets(matches ...string) (restoreNetwork func()) {
	ns.Helper()
	ns.skipUnlessTestbed()
	changeRules := func(operation string) {
		for _, match := range matches {
			if _, err := runCommand("", "iptables", strings.Fields("--wait -t mangle "+operation+" FORWARD "+match+" -j DROP")...); err != nil {
				ns.Errorf("iptables %s for the match %q returned %v, expected no error", operation, match, err)
			}
		}
	}
	changeRules("-A")
	return ns.registerFaultCleanup(func() { changeRules("-D") })
}

// suspendPods sends SIGSTOP to every process in the running containers of the pods in names.
func (ns *testNamespace) suspendPods(names ...string) (resumePods func()) {
	ns.Helper()
	ns.skipUnlessTestbed()
	containerIDs := ns.getContainerIDs(names...)
	signalContainers(syscall.SIGSTOP, containerIDs)
	return ns.registerFaultCleanup(func() { signalContainers(syscall.SIGCONT, containerIDs) })
}

func (ns *testNamespace) getContainerIDs(podNames ...string) (containerIDs []string) {
	ns.Helper()
	for _, name := range podNames {
		for _, status := range ns.getPod(name).Status.ContainerStatuses {
			if id, found := strings.CutPrefix(status.ContainerID, "containerd://"); found && onTestbed {
				containerIDs = append(containerIDs, id)
			}
		}
	}
	return containerIDs
}

// signalContainers sends signal to every process of containerIDs. It finds the processes by
// cgroup, because the runtime would send any signal but SIGKILL to the first process only. The
// second pass reaches the children that were forked during the first.
func signalContainers(signal syscall.Signal, containerIDs []string) {
	for range 2 {
		for _, path := range testutil.Must(filepath.Glob("/proc/[0-9]*/cgroup")) {
			cgroups, _ := os.ReadFile(path) // The process may have exited.
			if slices.ContainsFunc(containerIDs, func(id string) bool { return bytes.Contains(cgroups, []byte("/"+id+"\n")) }) {
				_ = syscall.Kill(testutil.Must(strconv.Atoi(filepath.Base(filepath.Dir(path)))), signal)
			}
		}
	}
}

// getVolumePath returns the host directory of the volume that is bound to the PVC pvcName.
func (ns *testNamespace) getVolumePath(pvcName string) string {
	ns.Helper()
	ns.skipUnlessTestbed()
	var pvc corev1.PersistentVolumeClaim
	ns.waitUntil(defaultTimeout, func() error {
		if err := api.Get(ns.Context(), ns.getObjectKey(pvcName), &pvc); err != nil || pvc.Spec.VolumeName != "" {
			return err
		}
		return fmt.Errorf("PersistentVolumeClaim %s has phase %s, expected Bound", pvcName, pvc.Status.Phase)
	})
	return filepath.Join(os.Getenv("TESTBED_VOLUMES"), pvc.Spec.VolumeName)
}

// fillVolumes allocates all free space on the PVCs pvcNames, which must use limitedStorage,
// and repeats the allocation every 100 ms.
func (ns *testNamespace) fillVolumes(pvcNames ...string) (freeSpace func()) {
	ns.Helper()
	ctx, cancel := context.WithCancel(ns.Context())
	var group sync.WaitGroup
	for _, pvcName := range pvcNames {
		fillerFile, err := os.CreateTemp(filepath.Join(ns.getVolumePath(pvcName), "lost+found"), "filler")
		ns.requireNoError(errors.Join(err, os.Remove(fillerFile.Name())))
		ns.requireNoError(allocateFreeSpace(fillerFile))
		group.Go(func() {
			for ; ctx.Err() == nil; time.Sleep(100 * time.Millisecond) {
				_ = allocateFreeSpace(fillerFile) // The server may have allocated the space first.
			}
			_ = fillerFile.Close()
		})
	}
	return ns.registerFaultCleanup(func() { cancel(); group.Wait() })
}

func allocateFreeSpace(file *os.File) error {
	const tmpfsMagic, chunkSize = 0x01021994, 16 << 20
	for {
		var filesystem syscall.Statfs_t
		info, err := file.Stat()
		if err = errors.Join(err, syscall.Fstatfs(int(file.Fd()), &filesystem)); err != nil || filesystem.Bavail == 0 {
			return err
		}
		if filesystem.Type != tmpfsMagic {
			return fmt.Errorf("cannot fill %s: the volume is not a tmpfs of the StorageClass limited", file.Name())
		}
		err = syscall.Fallocate(int(file.Fd()), 0, info.Size(), min(int64(filesystem.Bavail)*filesystem.Bsize, chunkSize))
		if err != nil && !errors.Is(err, syscall.ENOSPC) && !errors.Is(err, syscall.EINTR) {
			return err
		}
	}
}

// replacePVC deletes the PVC pvcName and waits for the deletion. blockPodRecreation must have
// blocked the recreation of its pod. The StatefulSet controller creates an empty PVC with the
// next pod.
func (ns *testNamespace) replacePVC(pvcName string) {
	ns.Helper()
	pvc := &corev1.PersistentVolumeClaim{}
	ns.requireNoError(api.Get(ns.Context(), ns.getObjectKey(pvcName), pvc))
	ns.requireNoError(api.Delete(ns.Context(), pvc))
	ns.requireNoError(client.IgnoreNotFound(api.Patch(ns.Context(), pvc, buildFinalizerPatch("null"))))
	ns.waitUntilDeleted(pvc)
}
