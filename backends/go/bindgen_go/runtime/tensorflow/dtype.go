package tensorflow

import (
	"fmt"
	"reflect"

	"tfsdk/tensorflow/internal/limit"
)

// DataType is the type of a tensor's elements.
type DataType uint32

// Complex is another name for Complex64.
const Complex = Complex64

type dataTypeInfo struct {
	dtype           DataType
	name            string
	size            int64
	element         reflect.Type // nil when Go cannot hold a value
	carriesGradient bool
}

func typeFor[T any]() reflect.Type { return reflect.TypeOf((*T)(nil)).Elem() }

func byDataType(infos []dataTypeInfo) []dataTypeInfo {
	table := make([]dataTypeInfo, infos[len(infos)-1].dtype+1)
	for _, info := range infos {
		table[info.dtype] = info
	}
	return table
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

// String returns the type's name.
func (dt DataType) String() string { return dt.Name() }

// withoutRef returns the type of a ref's elements, or any other type itself.
func (dt DataType) withoutRef() DataType { return dt % limit.RefOffset }

func (dt DataType) isHandle() bool { return dt == Resource || dt == Variant }

func (dt DataType) carriesGradient() bool { return dt.isKnown() && dataTypes[dt].carriesGradient }

func (dt DataType) isKnown() bool { return dt > 0 && dt < DataType(len(dataTypes)) }

func (dt DataType) check() error {
	if !dt.isKnown() {
		return invalidf("%d is not a data type", uint32(dt))
	}
	if dt.isLacked() {
		return errorf(Unimplemented, "%s", lacking("the data type "+dt.Name()))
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
	return dt.check()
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
	if result == nil || len(shape) > limit.MaxRank {
		return nil
	}
	for range shape {
		result = reflect.SliceOf(result)
	}
	return result
}
