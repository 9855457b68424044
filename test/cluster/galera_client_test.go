package cluster

import (
	"cmp"
	"context"
	"database/sql"
	"fmt"
	"net"
	"os"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/go-sql-driver/mysql"
)

// galeraCluster is a client of a mariadb workload, as the user "app".
type galeraCluster struct {
	replicatedCluster
	name, caSecretName string
	// connections holds the writer's connection pool for each member.
	connections map[string]*sql.DB
}

func newGaleraCluster(ns *testNamespace, name string, replicas int) *galeraCluster {
	caSecretName := name + "-ca.crt"
	if ns.command != command || os.Getenv("SETWRIGHT_REVISION") != "" {
		caSecretName = name + "-tls" // An earlier revision may lack the CA-only Secret.
	}
	return &galeraCluster{name: name, caSecretName: caSecretName, replicatedCluster: replicatedCluster{
		testNamespace: ns, statefulSet: name + "-galera", pvcPrefix: "mysql-db-", members: getPodNames(name+"-galera", 0, 1, 2, 3, 4)[:replicas],
	}}
}

// mariadbVersion is the server version in the test image "mariadb".
var mariadbVersion = cmp.Or(os.Getenv("SETWRIGHT_MARIADB_VERSION"), "10.11.19")

func (ns *testNamespace) buildGaleraSpec(replicas int, lines ...string) string {
	return ns.buildSpec("mariadb", "db", append(lines, "version: "+mariadbVersion, "image: "+getImage("mariadb"), fmt.Sprint("replicas: ", replicas),
		"providerOptions: {gcache.size: 32M}")...)
}

const appDatabase = "databases: [{name: app}]"

// startGalera installs a new cluster and starts a writer on each member. replicas is the
// member count, and lines are appended to the spec.
func startGalera(ns *testNamespace, replicas int, lines ...string) *galeraCluster {
	ns.Helper()
	g := newGaleraCluster(ns, "db", replicas)
	ns.installSpec(ns.buildGaleraSpec(replicas, append(lines, appDatabase)...))
	g.startWriting()
	return g
}

// startWriting creates the table app.entries and starts the writer. Rows are padded so that the tablespace
// grows continuously.
func (g *galeraCluster) startWriting() {
	g.Helper()
	g.waitForStatefulSet(g.statefulSet, len(g.members), defaultTimeout)
	g.runAdminSQL(g.members[0], "CREATE TABLE app.entries (n INT PRIMARY KEY, padding VARCHAR(500) DEFAULT (REPEAT('x', 500)))")
	g.connections = map[string]*sql.DB{}
	for _, member := range g.members {
		g.connections[member] = g.openAppDatabase(member)
	}
	g.writes = g.startWriter(g, g.members...)
	g.writes.waitForWrites()
}

func (g *galeraCluster) writeEntry(ctx context.Context, member string, number int) error {
	_, err := g.connections[member].ExecContext(ctx, "INSERT INTO entries (n) VALUES (?)", number)
	return err
}

func (g *galeraCluster) runAdminSQL(pod, statements string) string {
	g.Helper()
	return g.runKubectl("exec", pod, "--", "mariadb", "-NBe", statements)
}

func (g *galeraCluster) openAppDatabase(pod string) *sql.DB {
	return g.connectAsApp(pod, func(c *mysql.Config) { c.DBName = "app" })
}

func (g *galeraCluster) connectAsApp(pod string, configure func(*mysql.Config)) *sql.DB {
	return g.openConnection(pod, "app", string(g.getSecretData(g.name + "-user-app")["password"]), configure)
}

func (g *galeraCluster) openConnection(pod, user, password string, configure func(*mysql.Config)) *sql.DB {
	g.Helper()
	mysqlConfig := mysql.NewConfig()
	mysqlConfig.User, mysqlConfig.Passwd, mysqlConfig.Net, mysqlConfig.Addr = user, password, "tcp", g.getPodHostname(pod, g.statefulSet)+":3306"
	mysqlConfig.TLS, mysqlConfig.Logger, mysqlConfig.InterpolateParams = g.getTLSConfig(g.caSecretName, false), &mysql.NopLogger{}, true
	mysqlConfig.DialFunc = func(ctx context.Context, _, address string) (net.Conn, error) { return g.dialPod(ctx, address) }
	configure(mysqlConfig)
	connector, err := mysql.NewConnector(mysqlConfig)
	g.requireNoError(err)
	db := sql.OpenDB(connector)
	g.Cleanup(func() { _ = db.Close() })
	return db
}

func (g *galeraCluster) readEntries(pod string) (map[int]bool, error) {
	return g.readEntriesWithVariables(pod, nil)
}

func (g *galeraCluster) readEntriesWithVariables(pod string, sessionVariables map[string]string) (map[int]bool, error) {
	db := g.connectAsApp(pod, func(c *mysql.Config) { c.DBName, c.Params = "app", sessionVariables })
	defer func() { _ = db.Close() }()
	ctx, cancel := context.WithTimeout(g.Context(), 10*time.Second)
	defer cancel()
	rows, err := db.QueryContext(ctx, "SELECT n FROM entries")
	if err != nil {
		return nil, err
	}
	defer func() { _ = rows.Close() }()
	entries := map[int]bool{}
	for rows.Next() {
		var number int
		g.requireNoError(rows.Scan(&number))
		entries[number] = true
	}
	return entries, rows.Err()
}

// runScriptDuringStateTransfer runs script in pod as soon as that pod starts to receive a full state
// transfer.
func (g *galeraCluster) runScriptDuringStateTransfer(pod, script string) {
	g.Helper()
	g.waitUntil(recoveryTimeout, func() error {
		_, err := g.runKubectlWithError("", "exec", pod, "--", "timeout", "60", "bash", "-c", "until [[ -d /var/lib/mysql/.sst ]]; do sleep 0.05; done; "+script)
		return err
	})
}

// watchPrimaryComponents samples the members every second, and fails the test if two are in
// disjoint primary components. The returned function stops the sampling and returns the sample
// count.
func (g *galeraCluster) watchPrimaryComponents() (stopWatching func() int) {
	ctx, cancel := context.WithCancel(g.Context())
	var connections []*sql.DB
	for _, member := range g.members {
		connections = append(connections, g.connectAsApp(member, func(*mysql.Config) {}))
	}
	var watcher sync.WaitGroup
	sampleCount := 0
	watcher.Go(func() {
		for ; ctx.Err() == nil; sampleCount++ {
			views := make([][]string, len(connections))
			var queries sync.WaitGroup
			for i, db := range connections {
				queries.Go(func() { views[i] = getPrimaryView(ctx, db) })
			}
			queries.Wait()
			views = slices.DeleteFunc(views, func(view []string) bool { return view == nil })
			for _, view := range views {
				if !slices.ContainsFunc(view, func(member string) bool { return slices.Contains(views[0], member) }) {
					g.Errorf("the primary views are %v, expected them to overlap in one primary component", views)
				}
			}
			time.Sleep(time.Second)
		}
	})
	stopWatching = func() int { cancel(); watcher.Wait(); return sampleCount }
	g.Cleanup(func() { stopWatching() })
	return stopWatching
}

func getPrimaryView(ctx context.Context, db *sql.DB) []string {
	ctx, cancel := context.WithTimeout(ctx, time.Second)
	defer cancel()
	rows, err := db.QueryContext(ctx, "SHOW STATUS WHERE Variable_name IN ('wsrep_cluster_status', 'wsrep_incoming_addresses')")
	if err != nil {
		return nil
	}
	defer func() { _ = rows.Close() }()
	status := map[string]string{}
	for rows.Next() {
		var name, value string
		if rows.Scan(&name, &value) == nil {
			status[name] = value
		}
	}
	if rows.Err() != nil || status["wsrep_cluster_status"] != "Primary" || status["wsrep_incoming_addresses"] == "" {
		return nil
	}
	return strings.Split(status["wsrep_incoming_addresses"], ",")
}

func (g *galeraCluster) waitForClusterSize(member string, size int) {
	g.Helper()
	g.waitUntil(recoveryTimeout, func() error {
		db := g.connectAsApp(member, func(*mysql.Config) {})
		defer func() { _ = db.Close() }()
		if view := getPrimaryView(g.Context(), db); len(view) != size {
			return fmt.Errorf("the primary view of %s is %v, expected %d members", member, view, size)
		}
		return nil
	})
}
