//go:build !cgo

package tensorflow

// A dependency is compiled first, so its one error takes the place of hundreds from this package.
import _ "tfsdk/tensorflow/internal/needscgo"
