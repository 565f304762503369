package tensorflow

import (
	"encoding/binary"
	"math"
	"reflect"
	"unsafe"

	"tfsdk/tensorflow/internal/dims"
)

// Rules compute with plain values, which these turn attrs into, and attrs and tensors out of.

// lackedAttr is the value of an attr that is newer than the library. A rule can only pass it on.
type lackedAttr struct{}

func listOf[T any](items []T) []any {
	list := make([]any, len(items))
	for i, item := range items {
		list[i] = item
	}
	return list
}

// itemsOf gives a zero value for an item of another type.
func itemsOf[T any](list []any) []T {
	items := make([]T, len(list))
	for i, item := range list {
		items[i], _ = item.(T)
	}
	return items
}

// flattened joins lists, and takes any other item as a list of one.
func flattened(lists []any) []any {
	items := make([]any, 0, len(lists))
	for _, item := range lists {
		if list, isList := item.([]any); isList {
			items = append(items, list...)
		} else {
			items = append(items, item)
		}
	}
	return items
}

// plainOf shares no memory with an attr that its caller may change.
func plainOf(attr any) any {
	switch attr := attr.(type) {
	case nil, bool, int64, float64, string, []any, *Func:
		return attr
	case float32:
		return float64(attr)
	case DataType:
		return int64(attr)
	case []int64:
		return listOf(attr)
	case Shape:
		if attr.dims == nil {
			return nil
		}
		return listOf(attr.dims)
	}
	list := reflect.ValueOf(attr)
	if list.Kind() != reflect.Slice {
		return attr
	}
	items := make([]any, list.Len())
	for i := range items {
		items[i] = plainOf(list.Index(i).Interface())
	}
	return items
}

func (def *opDef) plainDefault(name string) any {
	index := def.attrIndex(name)
	if index < 0 {
		return lackedAttr{}
	}
	return def.attrs[index].plainDefault
}

func shapeOf(sizes any) Shape {
	if list, isList := sizes.([]any); isList {
		return Shape{itemsOf[int64](list)}
	}
	return Shape{}
}

func floatOf(number any) float64 {
	switch number := number.(type) {
	case int64:
		return float64(number)
	case bool:
		return float64(bit(number))
	}
	return number.(float64)
}

func intOf(number any) int64 {
	if whole, ok := number.(int64); ok {
		return whole
	}
	return int64(floatOf(number))
}

// attrFromPlain is the reverse of plainOf.
func attrFromPlain(value any, typ attrType) any {
	switch typ.kind {
	case stringKind:
		return convertPlain(value, typ.isList, func(item any) string { return item.(string) })
	case intKind:
		return convertPlain(value, typ.isList, intOf)
	case floatKind:
		return convertPlain(value, typ.isList, func(item any) float32 { return float32(floatOf(item)) })
	case boolKind:
		return convertPlain(value, typ.isList, func(item any) bool { return item.(bool) })
	case typeKind:
		return convertPlain(value, typ.isList, func(item any) DataType { return DataType(item.(int64)) })
	case shapeKind:
		return convertPlain(value, typ.isList, shapeOf)
	case funcKind:
		return convertPlain(value, typ.isList, func(item any) *Func { return item.(*Func) })
	}
	return value
}

func convertPlain[T any](value any, isList bool, convert func(any) T) any {
	if !isList {
		return convert(value)
	}
	items := make([]T, len(value.([]any)))
	for i, item := range value.([]any) {
		items[i] = convert(item)
	}
	return items
}

// appendPlain appends bytes that tell a constant's value from any other.
func appendPlain(b []byte, value any) []byte {
	switch value := value.(type) {
	case []any:
		b = binary.AppendUvarint(append(b, 'l'), uint64(len(value)))
		for _, item := range value {
			b = appendPlain(b, item)
		}
		return b
	case string:
		return append(binary.AppendUvarint(append(b, 's'), uint64(len(value))), value...)
	case float64:
		return binary.LittleEndian.AppendUint64(append(b, 'f'), math.Float64bits(value))
	}
	return binary.AppendVarint(append(b, 'i'), intOf(value))
}

// tensorFromPlain makes a tensor from a scalar or from evenly nested lists.
func tensorFromPlain(value any, dtype DataType) (*Tensor, error) {
	items, shape := []any{value}, []int64{}
	for len(items) > 0 {
		row, isList := items[0].([]any)
		if !isList {
			break
		}
		items, shape = flattened(items), append(shape, int64(len(row)))
	}
	if int64(len(items)) != dims.Count(shape) {
		return nil, invalidf("the lists of a constant differ in length")
	}
	t, err := allocateTensor(dtype, shape)
	if err != nil {
		return nil, err
	}
	if dtype == String {
		return t.setStrings(itemsOf[string](items))
	}
	for i, item := range items {
		at := unsafe.Add(unsafe.Pointer(t.data), int64(i)*dtype.size())
		switch element := reflect.NewAt(dtype.element(), at).Elem(); {
		case dtype == Half:
			*(*Float16)(at) = NewFloat16(float32(floatOf(item)))
		case dtype == Bfloat16:
			*(*BFloat16)(at) = NewBFloat16(float32(floatOf(item)))
		case dtype == Bool:
			element.SetBool(floatOf(item) != 0)
		case element.CanFloat():
			element.SetFloat(floatOf(item))
		case element.CanComplex():
			element.SetComplex(complex(floatOf(item), 0))
		case element.CanInt():
			element.SetInt(intOf(item))
		case dtype.carriesGradient() && floatOf(item) != 0:
			t.Close()
			return nil, errorf(Unimplemented, "a rule cannot make a constant of type %s", dtype)
		default:
			element.SetUint(uint64(intOf(item)))
		}
	}
	return t, nil
}
