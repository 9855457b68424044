package infinispan

import (
	"regexp"
	"strconv"
	"strings"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/resource"
	"k8s.io/apimachinery/pkg/util/validation/field"

	"github.com/setwright/setwright/validate"
)

const (
	defaultMemoryMiB = 1024
	// If Spec.Cache is set, the server has a fixed heap size and a native memory reserve.
	cacheHeapMiB   = 200
	cacheNativeMiB = 300
)

var fixedHeapPattern = regexp.MustCompile(`(^| )(-Xmx|-XX:MaxHeapSize=|-XX:MaxRAM=)`)

// getResources returns s.Resources, with a memory limit unless the heap size is fixed.
// Without a limit, the JVM would size its heap from the node's memory.
func (s *Spec) getResources() *corev1.ResourceRequirements {
	if s.Resources == nil || !s.Resources.Limits.Memory().IsZero() || fixedHeapPattern.MatchString(s.buildJavaOptions()) {
		return s.Resources
	}
	resources := s.Resources.DeepCopy()
	if resources.Limits == nil {
		resources.Limits = corev1.ResourceList{}
	}
	limitBytes := max(resources.Requests.Memory().Value(), defaultMemoryMiB<<20)
	resources.Limits[corev1.ResourceMemory] = *resource.NewQuantity(limitBytes, resource.BinarySI)
	return resources
}

// getMemoryBytes returns the container's memory limit or, if it has none, its request.
func (s *Spec) getMemoryBytes() int64 {
	switch r := s.getResources(); {
	case r == nil:
		return defaultMemoryMiB << 20
	case !r.Limits.Memory().IsZero():
		return r.Limits.Memory().Value()
	default:
		return r.Requests.Memory().Value()
	}
}

// getCacheBytes returns the memory available for cache entries. It reserves 1% for allocator
// overhead.
func (s *Spec) getCacheBytes() int64 {
	return s.getMemoryBytes() - (cacheHeapMiB+cacheNativeMiB)<<20 - s.getMemoryBytes()/100
}

func (s *Spec) getDefaultStorageBytes() int64 {
	if s.Cache != nil {
		return max(1<<30, s.getMemoryBytes())
	}
	return 1 << 30
}

func (s *Spec) buildJavaOptions() string {
	if s.Cache == nil {
		return s.JavaOptions
	}
	heap := strconv.Itoa(cacheHeapMiB)
	options := "-Xmx" + heap + "M -Xms" + heap + "M "
	if !strings.Contains(s.Image, "native") {
		options += "-XX:+UseSerialGC "
	}
	return strings.TrimSpace(options + s.JavaOptions)
}

func (b *clusterBuilder) validateSizing() {
	s := b.spec
	if s.Cache == nil {
		return
	}
	b.Refuse(validate.CheckRange("cache.owners", s.Cache.Owners, 1, 255)...)
	if s.getCacheBytes() < 1<<20 {
		b.Refuse(field.Invalid(field.NewPath("resources", "limits", "memory"), s.getMemoryBytes(),
			"must be at least 507Mi with cache: 200Mi of heap, 300Mi of native memory, 1% of allocator overhead and 1Mi for entries"))
	}
	if s.Sites != nil {
		b.Refuse(field.Forbidden(field.NewPath("sites"), "may not be set together with cache"))
	}
}
