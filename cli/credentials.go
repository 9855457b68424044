package cli

import (
	"encoding/json"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"time"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/types"
	"k8s.io/apimachinery/pkg/util/sets"

	"github.com/setwright/setwright/workload"
)

type secretIndex map[types.NamespacedName]*corev1.Secret

func getNamespacedName(secret *corev1.Secret) types.NamespacedName {
	return types.NamespacedName{Namespace: secret.Namespace, Name: secret.Name}
}

func (i *invocation) runCredentials() (int, error) {
	if i.isFirstInstall == (i.livePath != "") {
		return exitError, errors.New("specify either --new, for a first install, or --live with the namespace's Secrets")
	}
	file, err := i.readSpecFile()
	if err != nil {
		return exitError, err
	}
	index, err := i.readLiveSecrets()
	if err != nil {
		return exitError, err
	}
	liveNamespaces := sets.New[string]()
	for key := range index {
		liveNamespaces.Insert(key.Namespace)
	}
	var output []workload.Object
	outputKeys, now := sets.New[types.NamespacedName](), time.Now()
	for document := range file.DecodeDocuments() {
		secrets, err := buildCredentials(document.Workload, index, now)
		if len(secrets) > 0 && !i.isFirstInstall && !liveNamespaces.Has(document.Workload.GetSharedSpec().Namespace) {
			// Require a live Secret in the spec's namespace: kubectl also prints a List when
			// it fails or is given another namespace, and newly generated passwords would make
			// the existing data inaccessible.
			err = fmt.Errorf("%s has no Secret in the spec's namespace; check that kubectl succeeded, or for a first install use --new", i.livePath)
		}
		if err != nil {
			return exitError, fmt.Errorf("%s: %w", i.formatLocation(document), err)
		}
		for _, secret := range secrets {
			if key := getNamespacedName(secret); !outputKeys.Has(key) {
				outputKeys.Insert(key)
				output = append(output, secret)
				index[key] = secret // A later spec may share the Secret, such as a CA.
			}
		}
	}
	return exitOK, i.writeObjects(slices.Values(output))
}

func (i *invocation) readLiveSecrets() (secretIndex, error) {
	index := secretIndex{}
	if i.isFirstInstall {
		return index, nil
	}
	objects, err := i.readLiveObjects("for a first install use --new")
	for _, secret := range workload.Select[*corev1.Secret](objects) {
		index[getNamespacedName(secret)] = secret
	}
	return index, err
}

// buildCredentials calls spec.BuildCredentials with the Secrets in index that spec references
// or generates; passing all Secrets would take time quadratic in the number of specs. It
// repeats the call until no Secret is added, because a CA bundle is generated only if its
// source Secret is live.
func buildCredentials(spec workload.Workload, index secretIndex, now time.Time) ([]*corev1.Secret, error) {
	var live []*corev1.Secret
	addLiveSecret := func(name string) {
		secret := index[types.NamespacedName{Namespace: spec.GetSharedSpec().Namespace, Name: name}]
		if secret != nil && !slices.Contains(live, secret) {
			live = append(live, secret)
		}
	}
	for _, name := range listSecretNames(spec) {
		addLiveSecret(name)
	}
	secrets, err := spec.BuildCredentials(nil, now)
	for passedCount := 0; err == nil; passedCount = len(live) {
		for _, secret := range secrets {
			addLiveSecret(secret.Name)
		}
		if len(live) == passedCount {
			break
		}
		secrets, err = spec.BuildCredentials(live, now)
	}
	return secrets, err
}

var secretNamePattern = regexp.MustCompile(`"secretName":"([^"]+)"`)

// listSecretNames returns the value of each field secretName in spec and in its
// cert-manager Certificates.
func listSecretNames(spec workload.Workload) []string {
	sources := []any{spec}
	if spec.GetSharedSpec().CertManager != nil {
		objects, _ := spec.BuildObjects() // readSpecFile has validated spec.
		sources = append(sources, objects)
	}
	text, _ := json.Marshal(sources) // Specs and objects have only JSON types.
	var names []string
	for _, match := range secretNamePattern.FindAllSubmatch(text, -1) {
		names = append(names, string(match[1]))
	}
	return names
}
