package workload

import (
	"cmp"
	"strconv"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	metav1validation "k8s.io/apimachinery/pkg/apis/meta/v1/validation"
	"k8s.io/apimachinery/pkg/util/validation/field"

	"github.com/setwright/setwright/internal/metadatakeys"
	"github.com/setwright/setwright/validate"
	"github.com/setwright/setwright/volumes"
)

// Monitor holds the options of a Prometheus Operator ServiceMonitor.
// +kubebuilder:object:generate=true
type Monitor struct {
	// Labels are added only to the ServiceMonitor, so that the selector of a Prometheus
	// resource can match it.
	Labels map[string]string `json:"labels,omitempty"`
	// IntervalSeconds is the time between scrapes. The default is 30.
	IntervalSeconds int32 `json:"intervalSeconds,omitempty"`
}

func (b *Builder) validateMonitor() {
	if m := b.spec.Monitor; m != nil {
		b.validateMetadataMap("monitor.labels", m.Labels, metav1validation.ValidateLabels)
		b.Refuse(validate.CheckRange("monitor.intervalSeconds", m.IntervalSeconds, 1, 86400)...)
		if !b.definition.HasMetrics {
			b.Refuse(field.Forbidden(field.NewPath("monitor"), b.definition.Kind+" serves no metrics"))
		}
	}
}

// Metrics describes the endpoint on which a workload serves /metrics.
type Metrics struct {
	// Port is the name of the metrics port. Exactly one of the workload's Services must have a
	// port with that name.
	Port string
	// BasicAuth names a Secret with the keys username and password, if the endpoint requires
	// authentication.
	BasicAuth string
	// CA, if set, selects HTTPS. Prometheus verifies the server certificate against CA and
	// ServerName.
	CA         *volumes.SecretKey
	ServerName string
}

// ServiceMonitor returns a Prometheus Operator ServiceMonitor, or nil if the spec has no monitor.
func (b *Builder) ServiceMonitor(metrics Metrics) *unstructured.Unstructured {
	options := b.spec.Monitor
	if options == nil {
		return nil
	}
	buildKeySelector := func(name, key string) map[string]any { return map[string]any{"name": name, "key": key} }
	endpoint := map[string]any{"port": metrics.Port, "path": "/metrics", "interval": strconv.Itoa(int(cmp.Or(options.IntervalSeconds, 30))) + "s"}
	if name := metrics.BasicAuth; name != "" {
		endpoint["basicAuth"] = map[string]any{"username": buildKeySelector(name, "username"), "password": buildKeySelector(name, "password")}
	}
	if ca := metrics.CA; ca != nil {
		endpoint["scheme"] = "https"
		endpoint["tlsConfig"] = map[string]any{
			"serverName": metrics.ServerName, "ca": map[string]any{"secret": buildKeySelector(ca.SecretName, cmp.Or(ca.Key, volumes.CAFile))},
		}
	}
	monitor := b.Custom(metav1.TypeMeta{APIVersion: "monitoring.coreos.com/v1", Kind: "ServiceMonitor"}, b.spec.Name+"-monitor", map[string]any{
		"selector":  map[string]any{"matchLabels": map[string]any{metadatakeys.Workload: b.id}},
		"endpoints": []any{endpoint},
	})
	monitor.SetLabels(mergeMaps(monitor.GetLabels(), options.Labels))
	return monitor
}
