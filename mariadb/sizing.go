package mariadb

import (
	"fmt"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/resource"
	"k8s.io/apimachinery/pkg/util/validation/field"

	"github.com/setwright/setwright/validate"
	"github.com/setwright/setwright/workload"
)

const (
	// Default sizes for unset spec fields.
	defaultStorageSize      = 10 << 30
	defaultMemoryRequestMiB = 512

	// Default values of MariaDB and Galera options, in bytes.
	defaultBufferPoolSize = 128 << 20
	defaultRedoLogSize    = 96 << 20
	defaultGcacheSize     = 128 << 20

	// systemTablespacesSize is the total size of the system, temporary and undo tablespaces,
	// and the mysql schema.
	systemTablespacesSize = 64 << 20
	// minFreeSpace is the free space below which the pod starts no server.
	minFreeSpace = 32 << 20
	// minMemoryHeadroom is the recommended minimum of the memory limit minus the buffer pool size.
	minMemoryHeadroom = 192 << 20
)

// checkSizing reports in result if the memory or storage is less than serverValues and
// spec.ProviderOptions require.
func (b *builder) checkSizing(result *validationResult, serverValues map[string]string) {
	b.checkMemory(result, getByteSize(serverValues, "innodb_buffer_pool_size", defaultBufferPoolSize))
	gcacheSize := getByteSize(b.spec.ProviderOptions, "gcache.size", defaultGcacheSize)
	if !isInsideDirectory(resolveDataPath(b.spec.ProviderOptions["gcache.dir"]), dataDir) {
		gcacheSize = 0
	}
	redoLogSize := getByteSize(serverValues, "innodb_log_file_size", defaultRedoLogSize)
	if !isInsideDirectory(resolveDataPath(serverValues["innodb_log_group_home_dir"]), dataDir) {
		redoLogSize = 0
	}
	b.checkStorage(result, gcacheSize, redoLogSize)
}

func (b *builder) checkMemory(result *validationResult, bufferPoolSize int64) {
	resources := b.spec.Resources
	if resources == nil {
		resources = &corev1.ResourceRequirements{Requests: workload.BuildResourceList(0, defaultMemoryRequestMiB)}
	}
	limit, request := resources.Limits[corev1.ResourceMemory], resources.Requests[corev1.ResourceMemory]
	bufferPool := "innodb_buffer_pool_size (" + formatByteSize(bufferPoolSize) + ")"
	switch headroom := limit.Value() - bufferPoolSize; {
	case limit.Value() >= validate.MinByteSize && headroom <= 0:
		result.errs = append(result.errs, field.Invalid(field.NewPath("resources", "limits").Key("memory"), validate.FormatQuantity(limit), "must be greater than "+bufferPool))
	case limit.Sign() > 0 && headroom < max(minMemoryHeadroom, limit.Value()/10):
		result.warnings = append(result.warnings, "resources.limits[memory]: "+bufferPool+" leaves too little of "+validate.FormatQuantity(limit)+
			" for connections and replication; the server can be OOM-killed")
	case request.Sign() > 0 && request.Value() < bufferPoolSize:
		result.warnings = append(result.warnings, "resources.requests[memory]: "+validate.FormatQuantity(request)+" is less than "+bufferPool+
			"; the pod is evicted first under memory pressure")
	}
}

func (b *builder) checkStorage(result *validationResult, gcacheSize, redoLogSize int64) {
	size := int64(defaultStorageSize)
	if b.spec.Storage.Size != nil {
		size = b.spec.Storage.Size.Value()
	}
	switch minSize := gcacheSize + redoLogSize + systemTablespacesSize + minFreeSpace; {
	case size < validate.MinByteSize: // workload.New already reports this size.
	case size < minSize:
		result.errs = append(result.errs, field.Invalid(field.NewPath("storage", "size"), formatByteSize(size), fmt.Sprintf(
			"must be at least %s: gcache.size (%s), innodb_log_file_size (%s), %s of system tablespaces and %s of free space",
			formatByteSize(minSize), formatByteSize(gcacheSize), formatByteSize(redoLogSize), formatByteSize(systemTablespacesSize), formatByteSize(minFreeSpace))))
	case size < 2*minSize:
		result.warnings = append(result.warnings, "storage.size: an empty member needs "+formatByteSize(minSize)+", more than half of "+formatByteSize(size))
	}
}

// getByteSize returns the size in values[name], or defaultSize if that is missing or malformed.
func getByteSize(values map[string]string, name string, defaultSize int64) int64 {
	if size, valid := parseByteSize(values[name]); valid {
		return size
	}
	return defaultSize
}

func formatByteSize(size int64) string { return resource.NewQuantity(size, resource.BinarySI).String() }
