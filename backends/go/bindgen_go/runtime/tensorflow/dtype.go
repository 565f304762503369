package tensorflow

import (
	"fmt"
	"reflect"

	"tfsdk/tensorflow/internal/dims"
	"tfsdk/tensorflow/internal/tstring"
)

// DataType is the type of a tensor's elements.
type DataType uint32

// The data types, numbered as in TensorFlow.
const (
	Float DataType = iota + 1
	Double
	Int32
	Uint8
	Int16
	Int8
	String
	Complex64
	Int64
	Bool
	Qint8
	Quint8
	Qint32
	Bfloat16
	Qint16
	Quint16
	Uint16
	Complex128
	Half
	Resource
	Variant
	Uint32
	Uint64
	Float8e5m2
	Float8e4m3fn
	Float8e4m3fnuz
	Float8e4m3b11fnuz
	Float8e5m2fnuz
	Int4
	Uint4
	Int2
	Uint2
	Float4e2m1fn

	Complex = Complex64
)

const refOffset = 100 // a mutable tensor's type is its element type plus this

type dataTypeInfo struct {
	name    string
	element reflect.Type // nil when Go cannot hold a value
	size    int64
}

func holding[T any](name string) dataTypeInfo {
	element := reflect.TypeOf((*T)(nil)).Elem()
	return dataTypeInfo{name, element, int64(element.Size())}
}

var dataTypes = [...]dataTypeInfo{
	Float:             holding[float32]("float"),
	Double:            holding[float64]("double"),
	Int32:             holding[int32]("int32"),
	Uint8:             holding[uint8]("uint8"),
	Int16:             holding[int16]("int16"),
	Int8:              holding[int8]("int8"),
	String:            {"string", reflect.TypeOf(""), tstring.Size},
	Complex64:         holding[complex64]("complex64"),
	Int64:             holding[int64]("int64"),
	Bool:              holding[bool]("bool"),
	Qint8:             holding[int8]("qint8"),
	Quint8:            holding[uint8]("quint8"),
	Qint32:            holding[int32]("qint32"),
	Bfloat16:          holding[BFloat16]("bfloat16"),
	Qint16:            holding[int16]("qint16"),
	Quint16:           holding[uint16]("quint16"),
	Uint16:            holding[uint16]("uint16"),
	Complex128:        holding[complex128]("complex128"),
	Half:              holding[Float16]("half"),
	Resource:          {name: "resource"},
	Variant:           {name: "variant"},
	Uint32:            holding[uint32]("uint32"),
	Uint64:            holding[uint64]("uint64"),
	Float8e5m2:        holding[uint8]("float8_e5m2"),
	Float8e4m3fn:      holding[uint8]("float8_e4m3fn"),
	Float8e4m3fnuz:    holding[uint8]("float8_e4m3fnuz"),
	Float8e4m3b11fnuz: holding[uint8]("float8_e4m3b11fnuz"),
	Float8e5m2fnuz:    holding[uint8]("float8_e5m2fnuz"),
	Int4:              holding[uint8]("int4"),
	Uint4:             holding[uint8]("uint4"),
	Int2:              holding[uint8]("int2"),
	Uint2:             holding[uint8]("uint2"),
	Float4e2m1fn:      holding[uint8]("float4_e2m1fn"),
}

var dataTypeOfKind = [reflect.UnsafePointer + 1]DataType{
	reflect.Float32: Float, reflect.Float64: Double, reflect.Bool: Bool, reflect.String: String,
	reflect.Int8: Int8, reflect.Int16: Int16, reflect.Int32: Int32, reflect.Int64: Int64,
	reflect.Uint8: Uint8, reflect.Uint16: Uint16, reflect.Uint32: Uint32, reflect.Uint64: Uint64,
	reflect.Complex64: Complex64, reflect.Complex128: Complex128,
}

// Name returns the type's name in TensorFlow, such as "float" or "int32".
func (dt DataType) Name() string {
	if !dt.isKnown() {
		return fmt.Sprintf("DataType(%d)", uint32(dt))
	}
	return dataTypes[dt].name
}

func (dt DataType) isKnown() bool { return dt > 0 && dt < DataType(len(dataTypes)) }

func (dt DataType) check() error {
	if !dt.isKnown() {
		return invalidf("%d is not a data type", uint32(dt))
	}
	return nil
}

// element returns the Go type of one element, or nil.
func (dt DataType) element() reflect.Type {
	if !dt.isKnown() {
		return nil
	}
	return dataTypes[dt].element
}

func (dt DataType) checkHasValues() error {
	if dt.element() == nil {
		return invalidf("Go cannot hold the elements of a %s tensor", dt.Name())
	}
	return nil
}

// size returns the bytes that TensorFlow uses for one element, or 0 for an opaque type.
func (dt DataType) size() int64 {
	if !dt.isKnown() {
		return 0
	}
	return dataTypes[dt].size
}

func dataTypeOf(element reflect.Type) (DataType, error) {
	switch element {
	case Half.element():
		return Half, nil
	case Bfloat16.element():
		return Bfloat16, nil
	}
	if dt := dataTypeOfKind[element.Kind()]; dt != 0 {
		return dt, nil
	}
	return 0, invalidf("unsupported type %v: a tensor holds bools, strings, or numbers of a fixed size such as int32", element)
}

// TypeOf returns the type that [Tensor.Value] gives for a tensor of this type and shape.
// It returns nil for resources and variants, which Go cannot hold, and for an impossible rank.
func TypeOf(dt DataType, shape []int64) reflect.Type {
	result := dt.element()
	if result == nil || len(shape) > dims.MaxRank {
		return nil
	}
	for range shape {
		result = reflect.SliceOf(result)
	}
	return result
}
