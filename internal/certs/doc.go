// Package certs issues the certificates of a workload's private CA.
//
// Create a CA with [NewAuthority], and parse it with [LoadAuthority]. [Authority.IssueCertificate] signs a
// leaf certificate, and [Authority.NeedsReissue] reports whether an existing one must be replaced.
// [ParseBundle] parses a PEM certificate chain.
package certs
