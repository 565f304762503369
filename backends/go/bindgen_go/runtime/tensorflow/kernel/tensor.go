package kernel

import (
	"reflect"
	"unsafe"

	tf "tfsdk/tensorflow"
)

// Any stands for an element type that is not known until the kernel runs, or that has no Go type of
// its own. A Tensor[Any] has no Data: read it with [As], or pass it on as an output.
type Any struct{}

// Element is the Go type of a tensor's elements. A string is a []byte, so that it needs no copy.
type Element interface {
	bool | []byte | float32 | float64 | complex64 | complex128 | tf.Float16 | tf.BFloat16 |
		int8 | int16 | int32 | int64 | uint8 | uint16 | uint32 | uint64 | Any
}

// Tensor is an input or output of a kernel.
//
// The Data of an input, and of a tensor from [Allocate], is memory outside Go's heap. It must not be
// used after Compute returns, so copy what you keep. An input must not be changed.
// An output may be such a tensor, or be made of any slice, which is then copied.
type Tensor[T Element] struct {
	Shape []int64 // empty for a scalar
	Data  []T     // in row-major order

	untyped elements // set when T is Any
	input   int      // one more than the index of the input that this was, or 0
}

// An elements is a slice of some Element type.
type elements struct {
	dtype tf.DataType
	data  unsafe.Pointer
	count int
}

// Scalar returns a tensor of rank 0.
func Scalar[T Element](value T) Tensor[T] { return Tensor[T]{Data: []T{value}} }

// Vector returns a tensor of rank 1.
func Vector[T Element](data []T) Tensor[T] {
	return Tensor[T]{Shape: []int64{int64(len(data))}, Data: data}
}

// DataType returns the type of the elements.
func (t Tensor[T]) DataType() tf.DataType { return t.elements().dtype }

// Untyped returns the same tensor, for an output whose type is not fixed.
func (t Tensor[T]) Untyped() Tensor[Any] {
	return Tensor[Any]{Shape: t.Shape, untyped: t.elements(), input: t.input}
}

// As returns the same tensor with its Data. A quantized or 8-bit type is read as the integer that
// [tf.TypeOf] gives.
func As[T Element](t Tensor[Any]) (typed Tensor[T], err error) {
	own := DataTypeFor[T]()
	if !canHold(own, t.untyped.dtype) {
		return typed, mismatch[T](t.untyped.dtype)
	}
	typed.fill(own, t.Shape, t.untyped, t.input)
	return typed, nil
}

// canHold reports whether the Element whose data type is own can stand for dtype.
func canHold(own, dtype tf.DataType) bool {
	return own == dtype || own == 0 || tf.TypeOf(own, nil) == tf.TypeOf(dtype, nil)
}

func mismatch[T Element](dtype tf.DataType) error {
	return invalidf("a tensor of type %s does not hold %v", dtype.Name(), reflect.TypeOf((*T)(nil)).Elem())
}

// fill sets up a zero Tensor, where own is the data type for T.
func (t *Tensor[T]) fill(own tf.DataType, shape []int64, content elements, input int) {
	t.Shape, t.input = shape, input
	if own == 0 {
		t.untyped = content
	} else {
		t.Data = unsafe.Slice((*T)(content.data), content.count)
	}
}

func (t *Tensor[T]) elements() elements {
	if dtype := DataTypeFor[T](); dtype != 0 {
		return elements{dtype, unsafe.Pointer(unsafe.SliceData(t.Data)), len(t.Data)}
	}
	return t.untyped
}

func (e elements) strings() [][]byte { return unsafe.Slice((*[]byte)(e.data), e.count) }

// bytes returns the memory of numbers or bools.
func (e elements) bytes() []byte {
	return unsafe.Slice((*byte)(e.data), uintptr(e.count)*tf.TypeOf(e.dtype, nil).Size())
}

// DataTypeFor returns TensorFlow's type for T, or 0 for [Any].
func DataTypeFor[T Element]() tf.DataType { return dataTypeOf((*T)(nil)) }

func dataTypeOf(pointer any) tf.DataType {
	switch pointer.(type) {
	case *bool:
		return tf.Bool
	case *[]byte:
		return tf.String
	case *float32:
		return tf.Float
	case *float64:
		return tf.Double
	case *complex64:
		return tf.Complex64
	case *complex128:
		return tf.Complex128
	case *tf.Float16:
		return tf.Half
	case *tf.BFloat16:
		return tf.Bfloat16
	case *int8:
		return tf.Int8
	case *int16:
		return tf.Int16
	case *int32:
		return tf.Int32
	case *int64:
		return tf.Int64
	case *uint8:
		return tf.Uint8
	case *uint16:
		return tf.Uint16
	case *uint32:
		return tf.Uint32
	case *uint64:
		return tf.Uint64
	}
	return 0
}
