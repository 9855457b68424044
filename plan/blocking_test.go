package plan_test

import (
	"fmt"
	"strings"
	"testing"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/setwright/setwright/plan"
	"github.com/setwright/setwright/workload"
)

func TestRefusalBlocksAllChangesOfWorkload(t *testing.T) {
	const (
		s3Backend   = "backends: [{name: s, s3: {url: 'https://a', bucket: b, accessKey: {secretName: k}, secretKey: {secretName: k}}}]"
		imagesMount = "extraMounts: [{volumes: [{name: v, persistentVolumeClaim: {claimName: v}}], mounts: [{name: v, mountPath: /var/lib/glance/images}]}]"
		issuer      = "certManager: {issuerName: a}"
	)
	// The guard values in the reasons are defined by the workload packages, so only the prefix
	// of each reason is compared.
	for name, c := range map[string]struct{ before, after, reasonPrefix string }{
		"smaller storage":          {etcdSpec, etcdSpec + "storage: {size: 1Gi}", `PersistentVolumeClaim template "data": cannot reduce storage`},
		"storage class":            {etcdSpec, etcdSpec + "storage: {className: fast}", `PersistentVolumeClaim template "data": cannot change storageClassName from unset to "fast"`},
		"selector":                 {etcdSpec, etcdSpec + "selector: {a: b}", "spec.selector is immutable"},
		"removed PVC template":     {galeraSpec, galeraSpec + "storage: {ephemeral: true}", "removing PersistentVolumeClaim template"},
		"unmanaged etcd size":      {etcdSpec, etcdSpec + "replicas: 5", `guard "members": cannot change`},
		"skipped minor version":    {strings.Replace(etcdSpec, "3.6.17", "3.5.36", 1), strings.Replace(etcdSpec, "3.6.17", "3.7.4", 1), `guard "version": cannot change from "3.5" to "3.7"`},
		"downgrade":                {galeraSpec + "replicas: 0", strings.Replace(galeraSpec, "11.4.14", "10.11.19", 1), `guard "version": cannot change from "11.4" to "10.11"`},
		"etcd CA":                  {etcdSpec, etcdSpec + issuer, `guard "certificates": cannot change`},
		"Galera CA":                {galeraSpec, galeraSpec + "tls: {server: {secretName: a}}", `guard "certificates": cannot change`},
		"Infinispan issuer":        {infinispanSpec + issuer, infinispanSpec + issuer + "\nmemberTLS: {issuerName: b}", `guard "certificates": cannot change`},
		"loss of majority":         {galeraSpec, galeraSpec + "replicas: 1", "scaling from 3 to 1 replicas in one step can lose quorum"},
		"two Infinispan members":   {infinispanSpec + "replicas: 5", infinispanSpec + "replicas: 3", "scaling from 5 to 3 replicas in one step can lose every copy of an entry"},
		"enabled Galera TLS":       {galeraSpec + "launcher: kolla\nimage: x", galeraSpec, `guard "replication": the live StatefulSet was not created with`},
		"Infinispan minor version": {infinispanSpec, strings.Replace(infinispanSpec, "16.0.7", "16.1.0", 1), `guard "protocol": cannot change`},
		"removed Glance backend":   {glanceSpec, glanceRBDSpec, `guard "backend-default_backend": cannot change`},
		"S3 endpoint":              {glanceSpec + s3Backend, glanceSpec + strings.Replace(s3Backend, "//a", "//b", 1), `guard "backend-s": cannot change`},
		"mount over image store":   {glanceSpec, glanceSpec + imagesMount, `guard "backend-default_backend": cannot change`},
		"removed config backend":   {glanceSpec + "config: 'enabled_backends = ceph:rbd'", glanceSpec, `guard "config-backends": cannot change`},
		"backend moved by config":  {glanceSpec, glanceSpec + `config: "[default_backend]\nfilesystem_store_datadir = /a"`, `guard "config-backends": cannot change`},
		"renamed StatefulSet":      {glanceSpec, glanceSpec + "apiType: internal", "the StatefulSet is no longer desired"},
		"added PVC template":       {glanceSpec, glanceSpec + "imageCache: {size: 1Gi}", `PersistentVolumeClaim template "glance-cache" cannot be added while pods are running`},
	} {
		t.Run(name, func(t *testing.T) {
			steps := installSpec(t, c.before).planSpec(c.after + "\nlabels: {all: changed}")
			assertEqual(t, steps.Has(plan.Refuse), true)
			for _, step := range steps.Changes() {
				isExpectedRefusal := step.Action == plan.Refuse && strings.HasPrefix(step.Reason, c.reasonPrefix) && step.Remedy != ""
				if step.Object != nil || (step.Action != plan.Wait && !isExpectedRefusal) {
					t.Errorf("step is\n%v\nexpected no Object, and Wait or else Refuse with a remedy and the reason prefix %q", step, c.reasonPrefix)
				}
			}
		})
	}
}

func TestRefusalBlocksSplitGlanceOverExistingWorkload(t *testing.T) {
	steps := installSpec(t, glanceSpec).planSpec(glanceRBDSpec + "apiType: split")
	if steps.Has(plan.Create) || steps.Has(plan.Update) || !strings.Contains(steps.String(), "the live object belongs to the workload glance.images") {
		t.Errorf("plan is\n%v\nexpected a refusal that names the workload glance.images, and no Create or Update", steps)
	}
}

func TestBlockedStatefulSetDefersDependentSteps(t *testing.T) {
	const (
		notReady    = "only 0 of 2 replicas are ready" + repairRemedy
		stillInUse  = "\nStatefulSet a may still reference this object"
		changedData = "{data: {a: b}}"
		otherLabel  = "metadata: {labels: {setwright.io/workload: other}}"
	)
	buildDesired := func(statefulSet workload.Object, configMapPatch, otherConfigMapPatch, servicePatch string) []workload.Object {
		return []workload.Object{
			buildWorkloadObject("v1", "ConfigMap", "mutable", configMapPatch),
			applyMergePatch(buildWorkloadObject("v1", "ConfigMap", "immutable", configMapPatch), "{immutable: true}"),
			buildWorkloadObject("v1", "ConfigMap", "other-workload", otherConfigMapPatch),
			buildWorkloadObject("v1", "Service", "a", servicePatch),
			buildWorkloadObject("v1", "ServiceAccount", "unchanged", ""),
			statefulSet,
		}
	}
	statefulSet := buildWorkloadObject("apps/v1", "StatefulSet", "a",
		"{metadata: {annotations: {setwright.io/quorum: majority}}, spec: {replicas: 2, template: {metadata: {annotations: {setwright.io/config: old}}}}}")
	// The expected actions correspond to the objects of buildDesired, a new ConfigMap, an
	// obsolete ConfigMap and a replacement ConfigMap.
	for name, c := range map[string]struct{ patch, expectedActions, expectedReasons string }{
		"refusal": {"{spec: {selector: {matchLabels: {a: b}}}}", "[wait wait update wait nothing refuse wait wait wait]",
			"the change to StatefulSet a is refused\n" + selectorRefusal},
		"restart": {"{spec: {template: {spec: {hostname: h}}}}", "[update recreate update update nothing wait create wait delete]",
			"the ConfigMap is immutable\n" + notReady + stillInUse},
		"configuration": {"{spec: {template: {metadata: {annotations: {setwright.io/config: new}}}}}", "[wait wait update update nothing wait create wait delete]",
			"this ConfigMap must be updated together with StatefulSet a\n" + notReady + stillInUse},
		"replicas": {"{spec: {replicas: 1}}", "[wait wait update update nothing wait create wait delete]",
			"this ConfigMap must be updated together with StatefulSet a\n" + notReady + stillInUse},
		"managed replicas": {"{metadata: {annotations: {guard.setwright.io/members: 'managed; ; '}}, spec: {replicas: 1}}", "[update recreate update update nothing wait create wait delete]",
			"the ConfigMap is immutable\n" + notReady + stillInUse},
	} {
		t.Run(name, func(t *testing.T) {
			server := installObjects(t, buildDesired(statefulSet, "", "{"+otherLabel+"}", "")...)
			server.getStatefulSet().Status.ReadyReplicas = 0
			server.live = append(server.live, buildWorkloadObject("v1", "ConfigMap", "obsolete", ""), buildWorkloadObject("v1", "ConfigMap", "other-successor", ""))
			desired := buildDesired(applyMergePatch(statefulSet, c.patch), changedData, "{data: {a: b}, "+otherLabel+"}", "{spec: {type: NodePort}}")
			steps := server.planObjects(append(desired, buildWorkloadObject("v1", "ConfigMap", "new", ""))...)
			var actions []plan.Action
			for _, step := range steps {
				actions = append(actions, step.Action)
			}
			assertEqual(t, fmt.Sprint(actions), c.expectedActions)
			assertEqual(t, describeReasons(steps), c.expectedReasons)
			server.executePlan(steps)
		})
	}
}

func TestGaleraMemberListWaitsWithStatefulSet(t *testing.T) {
	server := installSpec(t, galeraSpec)
	server.getStatefulSet().Status.ReadyReplicas = 2
	const restart = "StatefulSet restarts spec.template.metadata.labels[a]"
	server.assertPlan(galeraSpec+"podLabels: {a: b}", "wait "+restart)
	server.assertPlan(galeraSpec+"replicas: 5", "update ConfigMap data[members]; update StatefulSet spec.replicas")
	server.assertPlan(galeraSpec+"replicas: 5\npodLabels: {a: b}", "wait ConfigMap data[members]; wait StatefulSet restarts spec.replicas spec.template.metadata.labels[a]")
	server.options.Repair = true
	server.assertPlan(galeraSpec+"podLabels: {a: b}", "update "+restart)
}

func TestConditionReportsRootCauseOfWait(t *testing.T) {
	server := installSpec(t, infinispanSpec+"replicas: 3")
	server.getStatefulSet().Status.ReadyReplicas = 2
	steps := server.planSpec(infinispanSpec + "replicas: 3\nusers: [{name: bob, password: {secretName: a}, roles: [admin]}]")
	if len(steps.Changes()) < 2 || steps.Has(plan.Update) {
		t.Errorf("plan is\n%v\nexpected Wait steps for the ConfigMap and the StatefulSet, and no Update", steps)
	}
	if condition := steps.Condition(7); condition.Status != metav1.ConditionFalse || !strings.Contains(condition.Message, "only 2 of 3 replicas are ready") {
		t.Errorf("condition has status %s and message %q, expected False and a message with %q", condition.Status, condition.Message, "only 2 of 3 replicas are ready")
	}
}
