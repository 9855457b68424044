// Package glance builds the Kubernetes objects of the Glance API, OpenStack's
// image service.
//
// Fill in a [Spec] with an image, a database and a Keystone account. Create the
// Secrets from [Credentials] first, then apply the result of [Objects]. Functions
// such as [StatefulSet] and [ConfigMap] return one object each. Every function
// validates the spec and returns all validation errors with their field paths;
// [Spec.Warnings] lists the settings that are valid but insecure.
//
// With apiType split, a spec describes two APIs. [Objects] returns the objects of
// both, and [Spec.Split] returns one spec for each.
package glance
