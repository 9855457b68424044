# The operator, for one namespace. Apply the CRDs beside this file first.
apiVersion: v1
kind: ServiceAccount
metadata: {name: operator, namespace: demo}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: Role
metadata: {name: operator, namespace: demo}
rules:
- apiGroups: [example.setwright.io]
  resources: [etcds, galeras]
  verbs: [get, list, watch]
- apiGroups: [example.setwright.io]
  resources: [etcds/status, galeras/status, etcds/finalizers, galeras/finalizers]
  verbs: [update]
- apiGroups: [""]
  resources: [secrets]
  verbs: [get, list, watch, create, patch]
- apiGroups: [""]
  resources: [pods, persistentvolumeclaims]
  verbs: [get, list, watch, update, patch, delete]
- apiGroups: ["", apps, batch, policy, networking.k8s.io, cert-manager.io, monitoring.coreos.com]
  resources: [serviceaccounts, configmaps, services, statefulsets, cronjobs, poddisruptionbudgets, networkpolicies, certificates, servicemonitors]
  verbs: [get, list, watch, create, patch, delete]
---
apiVersion: rbac.authorization.k8s.io/v1
kind: RoleBinding
metadata: {name: operator, namespace: demo}
roleRef: {apiGroup: rbac.authorization.k8s.io, kind: Role, name: operator}
subjects: [{kind: ServiceAccount, name: operator, namespace: demo}]
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata: {name: operator-demo}
rules:
- {apiGroups: [storage.k8s.io], resources: [storageclasses], verbs: [list, watch]}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRoleBinding
metadata: {name: operator-demo}
roleRef: {apiGroup: rbac.authorization.k8s.io, kind: ClusterRole, name: operator-demo}
subjects: [{kind: ServiceAccount, name: operator, namespace: demo}]
---
# A set of one, as two operators must never run at once.
apiVersion: apps/v1
kind: StatefulSet
metadata: {name: operator, namespace: demo}
spec:
  serviceName: operator
  selector: {matchLabels: {app: operator}}
  template:
    metadata: {labels: {app: operator}}
    spec:
      serviceAccountName: operator
      securityContext: {runAsNonRoot: true, runAsUser: 65532, seccompProfile: {type: RuntimeDefault}}
      containers:
      - name: operator
        image: registry.example.com/operator:1
        args: []
        env: [{name: NAMESPACE, valueFrom: {fieldRef: {fieldPath: metadata.namespace}}}]
        securityContext: {allowPrivilegeEscalation: false, readOnlyRootFilesystem: true, capabilities: {drop: [ALL]}}
