// Package runningsum is a kernel for the op in ../../ops.yaml.
package runningsum

import (
	"errors"
	"fmt"
	"slices"
	"sync"

	tf "tfsdk/tensorflow"
	"tfsdk/tensorflow/kernel"
	"tfsdk/tensorflow/kernels"
)

// Register defines the op, with a kernel for each type that it allows.
func Register() error {
	return errors.Join(
		kernels.RegisterRunningSum(create[float32]),
		kernels.RegisterRunningSum(create[int32]),
	)
}

type number interface{ float32 | int32 }

// A sum is the state of one node.
type sum[T number] struct {
	scale T

	mu    sync.Mutex // TensorFlow may run one node from several threads
	shape []int64
	total []T
	calls int64
}

func create[T number](attrs kernels.RunningSumAttrs) (kernels.RunningSum[T], error) {
	return &sum[T]{scale: T(attrs.Scale)}, nil
}

func (s *sum[T]) Compute(ctx *kernel.Context, x kernel.Tensor[T]) (total kernel.Tensor[T], calls kernel.Tensor[int64], err error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.calls == 0 {
		s.shape, s.total = x.Shape, make([]T, len(x.Data))
	} else if !slices.Equal(x.Shape, s.shape) {
		return total, calls, fmt.Errorf("%w: the shape of x has changed from %v to %v", tf.InvalidArgument, s.shape, x.Shape)
	}
	if total, err = kernel.Allocate[T](ctx, 0, x.Shape...); err != nil {
		return total, calls, err
	}
	for i, value := range x.Data {
		s.total[i] += s.scale * value
	}
	copy(total.Data, s.total)
	s.calls++
	return total, kernel.Scalar(s.calls), nil
}
