// Package digest computes the short hashes that are used in object names, guards and
// annotations. They are stored in clusters, so they are the same in every release.
package digest
