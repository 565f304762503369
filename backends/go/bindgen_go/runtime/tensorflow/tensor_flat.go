package tensorflow

import (
	"unsafe"

	"tfsdk/tensorflow/internal/dims"
)

// Element is a Go type that a tensor can hold.
type Element interface {
	~bool | ~string | ~float32 | ~float64 | ~complex64 | ~complex128 | Float16 | BFloat16 |
		~int8 | ~int16 | ~int32 | ~int64 | ~uint8 | ~uint16 | ~uint32 | ~uint64
}

func dataTypeFor[T Element]() DataType {
	dtype, _ := dataTypeOf(typeFor[T]()) // every Element has one
	return dtype
}

// FromSlice copies data, in row-major order, into a tensor of the given shape.
// With no shape it makes a vector.
func FromSlice[T Element](data []T, shape ...int64) (*Tensor, error) {
	if len(shape) == 0 {
		shape = []int64{int64(len(data))}
	}
	if err := checkDims(shape, 0); err != nil {
		return nil, err
	}
	if count := dims.Count(shape); count != int64(len(data)) {
		return nil, invalidf("the shape %v has %d elements, but the slice has %d", shape, count, len(data))
	}
	t, err := allocateTensor(dataTypeFor[T](), shape)
	if err != nil {
		return nil, err
	}
	source := unsafe.Pointer(first(data))
	if t.dtype == String {
		return t.setStrings(unsafe.Slice((*string)(source), len(data)))
	}
	content := t.bytes()
	copy(content, unsafe.Slice((*byte)(source), len(content)))
	return t, nil
}

// ToSlice returns a copy of the tensor's elements in row-major order.
func ToSlice[T Element](t *Tensor) ([]T, error) {
	return AppendTo([]T{}, t)
}

// AppendTo appends the tensor's elements to data in row-major order.
// It allocates nothing for numbers when data has room.
func AppendTo[T Element](data []T, t *Tensor) ([]T, error) {
	if err := t.acquireData(); err != nil {
		return data, err
	}
	defer t.release()
	if err := t.checkReadableAs(dataTypeFor[T]()); err != nil {
		return data, err
	}
	if t.dtype != String {
		return append(data, unsafe.Slice((*T)(unsafe.Pointer(t.data)), t.count())...), nil
	}
	start := len(data)
	data = append(data, make([]T, t.count())...)
	t.getStrings(unsafe.Slice((*string)(unsafe.Pointer(first(data[start:]))), t.count()))
	return data, nil
}

// View calls read with the tensor's own memory, so that no number is copied. The elements are in
// row-major order. read must not change them, or keep the slice after it returns.
func View[T Element](t *Tensor, read func(elements []T)) error {
	if read == nil {
		return invalidf("the function is nil")
	}
	if t.DataType() == String {
		values, err := ToSlice[T](t)
		if err == nil {
			read(values)
		}
		return err
	}
	if err := t.acquireData(); err != nil {
		return err
	}
	defer t.release()
	err := t.checkReadableAs(dataTypeFor[T]())
	if err == nil {
		read(unsafe.Slice((*T)(unsafe.Pointer(t.data)), t.count()))
	}
	return err
}

func (t *Tensor) checkReadableAs(wanted DataType) error {
	if wanted.element() != t.dtype.element() {
		return invalidf("cannot read a %s tensor as %v", t.dtype.Name(), wanted.element())
	}
	return nil
}
