package etcd

import (
	"strconv"

	"k8s.io/apimachinery/pkg/util/validation/field"

	"github.com/setwright/setwright/validate"
)

const (
	// minStorageSize is the volume size required for the current WAL file and the preallocated next one.
	minStorageSize = 128 << 20
	// minRecommendedStorageSize is the volume size that also has space for the five WAL files
	// that etcd retains.
	minRecommendedStorageSize = 512 << 20
)

func (s Spec) validateStorageSize() field.ErrorList {
	// workload.New already reports sizes below validate.MinByteSize.
	if size := s.getStorageSize(); size < validate.MinByteSize || size >= minStorageSize {
		return nil
	}
	return field.ErrorList{field.Invalid(field.NewPath("storage", "size"), validate.FormatQuantity(*s.Storage.Size),
		"must be at least 128Mi: etcd preallocates two WAL files of 64 MB")}
}

func (s Spec) getDurabilityWarnings() []string {
	var warnings []string
	if s.getStorageSize() < minRecommendedStorageSize {
		warnings = append(warnings, "storage.size: below 512Mi, the WAL files that etcd retains can fill the volume")
	}
	for _, variable := range s.Env {
		if enabled, _ := strconv.ParseBool(variable.Value); variable.Name == "ETCD_UNSAFE_NO_FSYNC" && (enabled || variable.ValueFrom != nil) {
			warnings = append(warnings, "env: ETCD_UNSAFE_NO_FSYNC loses acknowledged writes, and can corrupt a member, when a node fails")
		}
	}
	return warnings
}

func (s Spec) getStorageSize() int64 {
	if s.Storage.Size == nil {
		return defaultStorageSize
	}
	return s.Storage.Size.Value()
}
