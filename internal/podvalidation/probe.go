package podvalidation

import (
	"fmt"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/util/intstr"
	"k8s.io/apimachinery/pkg/util/validation"
	"k8s.io/apimachinery/pkg/util/validation/field"

	"github.com/setwright/setwright/validate"
)

// ValidateProbe validates a complete probe against the ports of its container. The API
// server accepts a port name that the container does not declare.
func ValidateProbe(path *field.Path, probe *corev1.Probe, ports []corev1.ContainerPort) field.ErrorList {
	errs := validate.CheckUnion(path, &probe.ProbeHandler)
	switch {
	case probe.HTTPGet != nil:
		errs = append(errs, validateProbePort(path.Child("httpGet", "port"), probe.HTTPGet.Port, ports)...)
		errs = append(errs, validate.CheckEnum(path.Child("httpGet", "scheme").String(), probe.HTTPGet.Scheme,
			corev1.URISchemeHTTP, corev1.URISchemeHTTPS)...)
	case probe.TCPSocket != nil:
		errs = append(errs, validateProbePort(path.Child("tcpSocket", "port"), probe.TCPSocket.Port, ports)...)
	case probe.GRPC != nil:
		errs = append(errs, validateProbePort(path.Child("grpc", "port"), intstr.FromInt32(probe.GRPC.Port), ports)...)
	case probe.Exec != nil && len(probe.Exec.Command) == 0:
		errs = append(errs, field.Required(path.Child("exec", "command"), ""))
	}
	if min(probe.InitialDelaySeconds, probe.PeriodSeconds, probe.TimeoutSeconds, probe.SuccessThreshold, probe.FailureThreshold) < 0 {
		errs = append(errs, field.Forbidden(path, fmt.Sprintf(
			"initialDelaySeconds (%d), periodSeconds (%d), timeoutSeconds (%d), successThreshold (%d) and failureThreshold (%d) must not be negative",
			probe.InitialDelaySeconds, probe.PeriodSeconds, probe.TimeoutSeconds, probe.SuccessThreshold, probe.FailureThreshold)))
	}
	return errs
}

func validateProbePort(path *field.Path, port intstr.IntOrString, ports []corev1.ContainerPort) field.ErrorList {
	if port.Type == intstr.Int {
		if messages := validation.IsValidPortNum(port.IntValue()); len(messages) > 0 {
			return field.ErrorList{field.Invalid(path, port.IntVal, messages[0])}
		}
		return nil
	}
	if port.Type != intstr.String {
		return field.ErrorList{field.Invalid(path, int64(port.Type), "must be of the type intstr.Int or intstr.String")}
	}
	names := make([]string, len(ports))
	for i := range ports {
		if names[i] = ports[i].Name; names[i] == port.StrVal && port.StrVal != "" {
			return nil
		}
	}
	return field.ErrorList{field.NotSupported(path, port.StrVal, names)}
}
