package tensorflow

import (
	"reflect"
	"unsafe"

	"tfsdk/tensorflow/internal/dims"
	"tfsdk/tensorflow/internal/limit"
)

// A sliceHeader has the layout of any slice. Walking these is many times faster than reflection.
type sliceHeader struct {
	data     unsafe.Pointer
	len, cap int
}

// A level is one dimension of a nested Go value.
type level struct {
	isSlice bool
	size    int
	stride  uintptr
}

// NewTensor copies a scalar, or evenly nested slices and arrays of scalars, into a tensor.
func NewTensor(value any) (*Tensor, error) {
	if value == nil {
		return nil, invalidf("cannot make a tensor from nil")
	}
	root := reflect.New(reflect.TypeOf(value))
	root.Elem().Set(reflect.ValueOf(value))
	levels, element := measure(root.Elem())
	dtype, err := dataTypeOf(element)
	if err != nil {
		return nil, err
	}
	shape := make([]int64, len(levels))
	for i, level := range levels {
		shape[i] = int64(level.size)
	}
	t, err := allocateTensor(dtype, shape)
	if err != nil {
		return nil, err
	}
	if len(levels) == 0 {
		levels = []level{{size: 1, stride: element.Size()}}
	}
	var isEven bool
	if strings, ok := value.([]string); ok {
		return t.setStrings(strings)
	} else if dtype == String {
		strings = make([]string, t.count())
		if _, isEven = flatten(strings, root.UnsafePointer(), 1, levels); isEven {
			return t.setStrings(strings)
		}
	} else {
		_, isEven = flatten(t.bytes(), root.UnsafePointer(), 1, levels)
	}
	if !isEven {
		t.Close()
		return nil, invalidf("the slices of a %T differ in length: the first ones have the shape %v", value, shape)
	}
	return t, nil
}

// measure follows the first element of each dimension.
func measure(value reflect.Value) (levels []level, element reflect.Type) {
	// The bound on the rank ends the walk through a type such as `type T []T`.
	for len(levels) <= limit.MaxRank && (value.Kind() == reflect.Slice || value.Kind() == reflect.Array) {
		inner := value.Type().Elem()
		levels = append(levels, level{value.Kind() == reflect.Slice, value.Len(), inner.Size()})
		if value.Len() > 0 {
			value = value.Index(0)
		} else {
			value = reflect.Zero(inner)
		}
	}
	return levels, value.Type()
}

// flatten copies count values that lie at source to the start of flat, and returns the rest of flat.
func flatten[T byte | string](flat []T, source unsafe.Pointer, count int, levels []level) (rest []T, isEven bool) {
	outer, inner := levels[0], levels[1:]
	span := uintptr(outer.size) * outer.stride
	if !outer.isSlice {
		if len(inner) > 0 {
			return flatten(flat, source, count*outer.size, inner)
		}
		return flat[copy(flat, unsafe.Slice((*T)(source), uintptr(count)*span/unsafe.Sizeof(flat[0]))):], true
	}
	for _, header := range unsafe.Slice((*sliceHeader)(source), count) {
		if header.len != outer.size {
			return nil, false
		}
		if len(inner) == 0 {
			flat = flat[copy(flat, unsafe.Slice((*T)(header.data), span/unsafe.Sizeof(flat[0]))):]
		} else if flat, isEven = flatten(flat, header.data, outer.size, inner); !isEven {
			return nil, false
		}
	}
	return flat, true
}

// Value returns a copy of the tensor as a scalar or as nested slices, of the type that [TypeOf]
// gives. It returns nil where [Tensor.Decode] returns an error.
func (t *Tensor) Value() any {
	value, _ := t.Decode()
	return value
}

// An empty tensor can claim any number of rows, and each costs Go a slice.
const maxEmptyRows = 1 << 26

// Decode is Value with an error for a closed tensor, a resource or a variant.
func (t *Tensor) Decode() (any, error) {
	if err := t.acquireData(); err != nil {
		return nil, err
	}
	defer t.release()
	count := int(t.count())
	rows := t.flatValue()
	if len(t.shape) == 0 {
		return rows.Index(0).Interface(), nil
	}
	for dim := len(t.shape) - 1; dim > 0; dim-- {
		groups := dims.Count(t.shape[:dim])
		if count == 0 && groups > maxEmptyRows {
			return nil, errorf(ResourceExhausted, "the shape %v has too many empty rows for nested slices", t.shape)
		}
		rows = group(rows, int(groups), int(t.shape[dim]))
	}
	return rows.Interface(), nil
}

// flatValue returns a copy of the elements as one slice.
func (t *Tensor) flatValue() reflect.Value {
	count := int(t.count())
	if t.dtype == String {
		values := make([]string, count)
		t.getStrings(values)
		return reflect.ValueOf(values)
	}
	// Unlike reflect.MakeSlice, append does not clear the memory first.
	content := append([]byte{}, t.bytes()...)
	header := &sliceHeader{unsafe.Pointer(unsafe.SliceData(content)), count, count}
	return reflect.NewAt(reflect.SliceOf(t.dtype.element()), unsafe.Pointer(header)).Elem()
}

// group cuts a slice into count slices of one size.
func group(flat reflect.Value, count, size int) reflect.Value {
	groups := reflect.MakeSlice(reflect.SliceOf(flat.Type()), count, count)
	headers := unsafe.Slice((*sliceHeader)(groups.UnsafePointer()), count)
	data, stride := flat.UnsafePointer(), size*int(flat.Type().Elem().Size())
	for i := range headers {
		headers[i] = sliceHeader{unsafe.Add(data, i*stride), size, size}
	}
	return groups
}
