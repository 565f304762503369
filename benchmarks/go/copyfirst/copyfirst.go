// Package copyfirst has the kernel of c/kernel.c.
package copyfirst

import (
	"tfaddon/kernels"

	"github.com/wamuir/graft/tensorflow/kernel"
)

// Register adds the op and its kernel.
func Register() error { return kernels.RegisterCopyFirstFunc(compute) }

func compute(ctx *kernel.Context, x kernel.Tensor[float32]) (kernel.Tensor[float32], error) {
	y, err := kernel.Allocate[float32](ctx, 0)
	copy(y.Data, x.Data)
	return y, err
}
