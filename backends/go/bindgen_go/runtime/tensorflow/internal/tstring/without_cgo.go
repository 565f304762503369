//go:build !cgo

package tstring

// Every other package depends on this one, so this error takes the place of hundreds.
var _ int = "TensorFlow needs cgo: set CGO_ENABLED=1 and have a C compiler"
