package tensorflow

import (
	"slices"
	"strconv"
	"strings"

	"tfsdk/tensorflow/internal/dims"
)

// Shape is the shape of a tensor, as far as it is known. The zero value has an unknown rank.
type Shape struct{ dims []int64 }

// ScalarShape returns the shape of rank 0.
func ScalarShape() Shape { return MakeShape() }

// MakeShape returns the shape with these sizes, where -1 is an unknown size.
func MakeShape(shape ...int64) Shape { return Shape{append([]int64{}, shape...)} }

// NumDimensions returns the rank, or -1 if it is unknown.
func (s Shape) NumDimensions() int {
	if s.dims == nil {
		return -1
	}
	return len(s.dims)
}

// Size returns the size of a dimension, or -1 if it is unknown or out of range.
func (s Shape) Size(dim int) int64 {
	if dim < 0 || dim >= len(s.dims) {
		return -1
	}
	return s.dims[dim]
}

// IsFullySpecified reports whether the rank and every size are known.
func (s Shape) IsFullySpecified() bool {
	return s.dims != nil && !slices.ContainsFunc(s.dims, func(size int64) bool { return size < 0 })
}

// ToSlice returns the sizes. It fails if the rank is unknown.
func (s Shape) ToSlice() ([]int64, error) {
	if s.dims == nil {
		return nil, invalidf("cannot list the sizes of a shape of unknown rank")
	}
	return slices.Clone(s.dims), nil
}

// String returns "[2, ?]" for a matrix with two rows, and "?" for an unknown rank.
func (s Shape) String() string {
	if s.dims == nil {
		return "?"
	}
	sizes := make([]string, len(s.dims))
	for i, size := range s.dims {
		sizes[i] = "?"
		if size != -1 {
			sizes[i] = strconv.FormatInt(size, 10)
		}
	}
	return "[" + strings.Join(sizes, ", ") + "]"
}

func checkDims(sizes []int64, smallest int64) error {
	if err := dims.Check(sizes, smallest); err != nil {
		return invalidf("%w", err)
	}
	return nil
}

// accepts reports whether a tensor with these sizes has the shape.
func (s Shape) accepts(sizes []int64) bool {
	return s.dims == nil || slices.EqualFunc(s.dims, sizes, func(known, size int64) bool { return known < 0 || known == size })
}
