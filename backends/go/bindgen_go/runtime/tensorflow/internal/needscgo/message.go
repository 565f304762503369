//go:build !cgo

package needscgo

var _ int = "TensorFlow needs cgo: set CGO_ENABLED=1 and have a C compiler"
