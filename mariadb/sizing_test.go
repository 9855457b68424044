package mariadb_test

import (
	"fmt"
	"testing"

	"github.com/setwright/setwright/internal/testutil"
)

func TestValidateAndWarningsCheckMemoryAndStorage(t *testing.T) {
	const limit = "resources: {limits: {memory: 1Gi}}"
	formatStorageError := func(size, minimum, gcache, log string) []string {
		return []string{fmt.Sprintf("storage.size: Invalid value: %q: must be at least %s: gcache.size (%s), innodb_log_file_size (%s), 64Mi of system tablespaces and 32Mi of free space", size, minimum, gcache, log)}
	}
	testutil.AssertMessages(t, minimalSpec, []testutil.MessageCase{
		{Spec: formatConfig("innodb_buffer_pool_size=8G") + limit, Errors: []string{`resources.limits[memory]: Invalid value: "1Gi": must be greater than innodb_buffer_pool_size (8Gi)`}},
		{Spec: formatConfig("innodb_buffer_pool_size=900m") + limit, Warnings: []string{"resources.limits[memory]: innodb_buffer_pool_size (900Mi) leaves too little of 1Gi for connections and replication; the server can be OOM-killed"}},
		{Spec: formatConfig("innodb_buffer_pool_size=8G\ninnodb-buffer-pool-size=512MB") + limit},
		{Spec: formatConfig("innodb_buffer_pool_size=8G"), Warnings: []string{"resources.requests[memory]: 512Mi is less than innodb_buffer_pool_size (8Gi); the pod is evicted first under memory pressure"}},
		{Spec: "storage: {size: 200Mi}", Errors: formatStorageError("200Mi", "320Mi", "128Mi", "96Mi")},
		{Spec: "providerOptions: {gcache.size: 10G}", Errors: formatStorageError("10Gi", "10432Mi", "10Gi", "96Mi")},
		{Spec: formatConfig("innodb_log_file_size=1G") + "storage: {size: 1Gi}", Errors: formatStorageError("1Gi", "1248Mi", "128Mi", "1Gi")},
		{Spec: "storage: {size: 400Mi}", Warnings: []string{"storage.size: an empty member needs 320Mi, more than half of 400Mi"}},
		{Spec: "storage: {size: 1Gi}"},
	})
}
