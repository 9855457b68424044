package main

import (
	"flag"
	"log"
	"os"

	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/client-go/kubernetes/scheme"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/cache"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/log/zap"
	"sigs.k8s.io/controller-runtime/pkg/reconcile"

	"github.com/setwright/setwright/examples/operator/api"
	"github.com/setwright/setwright/plan"
)

func main() {
	var options plan.Options
	flag.Func("ignore", "a field path that a mutating webhook changes, and that plans ignore", func(path string) error { options.Ignore = append(options.Ignore, path); return nil })
	flag.Parse()
	ctrl.SetLogger(zap.New())
	if err := runManager(os.Getenv("NAMESPACE"), options); err != nil {
		log.Fatal(err)
	}
}

func runManager(namespace string, options plan.Options) error {
	api.AddToScheme(scheme.Scheme)
	manager, err := ctrl.NewManager(ctrl.GetConfigOrDie(), ctrl.Options{
		Cache:  cache.Options{DefaultNamespaces: map[string]cache.Config{namespace: {}}},
		Client: client.Options{Cache: &client.CacheOptions{Unstructured: true}},
	})
	if err != nil {
		return err
	}
	o := operator{Client: manager.GetClient(), options: options}
	err = ctrl.NewControllerManagedBy(manager).For(&api.Etcd{}).Owns(&appsv1.StatefulSet{}).Owns(&corev1.ConfigMap{}).
		Complete(reconcile.AsReconciler(o.Client, etcdReconciler{o}))
	if err != nil {
		return err
	}
	err = ctrl.NewControllerManagedBy(manager).For(&api.Galera{}).Owns(&appsv1.StatefulSet{}).Owns(&corev1.ConfigMap{}).
		Complete(reconcile.AsReconciler(o.Client, galeraReconciler{o}))
	if err != nil {
		return err
	}
	return manager.Start(ctrl.SetupSignalHandler())
}
