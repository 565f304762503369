package tensorflow

// #include "glue.h"
import "C"

import (
	"encoding/binary"
	"math"
	"runtime"

	"tfsdk/tensorflow/internal/wire"
)

// AttrValue is a type that [Operation.Attr] returns.
type AttrValue interface {
	string | int64 | float32 | bool | DataType | Shape | *Tensor | *Func |
		[]string | []int64 | []float32 | []bool | []DataType | []Shape | []*Tensor | []*Func
}

// AttrAs returns an attr that has the type T, and an error for any other.
func AttrAs[T AttrValue](op *Operation, name string) (T, error) {
	value, err := op.Attr(name)
	typed, ok := value.(T)
	if err == nil && !ok {
		err = invalidf("the attr %s of %s has the type %T, not %T", name, op.Name(), value, typed)
	}
	return typed, err
}

// Attr returns the value of an attr as one of the types in [AttrValue].
// An empty list is a nil slice of its type. A missing attr is an error.
func (op *Operation) Attr(name string) (any, error) {
	if err := op.checkWith(name); err != nil {
		return nil, err
	}
	defer runtime.KeepAlive(op)
	message, err := readBuffer(func(buffer *C.TF_Buffer, status *C.TF_Status) {
		C.TF_OperationGetAttrValueProto(op.c, cString(name), buffer, status)
	})
	if err != nil {
		return nil, err
	}
	fields := wire.Parse(message)
	if len(fields) == 0 {
		return nil, invalidf("the attr %s of %s has no value", name, op.Name())
	}
	value := fields[0]
	switch attrKind(value.Number) {
	case listField:
		return op.listAttr(name, wire.Parse(value.Data))
	case stringKind:
		return string(value.Data), nil
	case intKind:
		return int64(value.Value), nil
	case floatKind:
		return math.Float32frombits(uint32(value.Value)), nil
	case boolKind:
		return value.Value != 0, nil
	case typeKind:
		return DataType(value.Value), nil
	case shapeKind:
		return decodeShape(value.Data), nil
	case tensorKind:
		return op.tensorAttr(name)
	case singleFuncField:
		return op.g.decodeFunc(value.Data), nil
	}
	return nil, errorf(Unimplemented, "the attr %s of %s is of an unknown kind", name, op.Name())
}

func (op *Operation) listAttr(name string, items []wire.Field) (any, error) {
	kind, packed := stringKind, []byte(nil)
	if len(items) > 0 {
		kind, packed = attrKind(items[0].Number), items[0].Data
	} else if def, err := lookUpOp(op.Type()); err == nil {
		// Only the op's definition knows the kind of an empty list.
		if index := def.attrIndex(name); index >= 0 {
			kind = def.attrs[index].typ.kind
		}
	}
	switch kind {
	case stringKind:
		return wire.Repeated(items, int(kind), func(data []byte) string { return string(data) }), nil
	case intKind:
		return unpack(packed, func(value uint64) int64 { return int64(value) }), nil
	case floatKind:
		var values []float32
		for ; len(packed) > 0; packed = packed[4:] {
			values = append(values, math.Float32frombits(binary.LittleEndian.Uint32(packed)))
		}
		return values, nil
	case boolKind:
		return unpack(packed, func(value uint64) bool { return value != 0 }), nil
	case typeKind:
		return unpack(packed, func(value uint64) DataType { return DataType(value) }), nil
	case shapeKind:
		return wire.Repeated(items, int(kind), decodeShape), nil
	case tensorKind:
		return op.tensorListAttr(name, len(items))
	case funcKind:
		return wire.Repeated(items, int(kind), op.g.decodeFunc), nil
	}
	return nil, errorf(Unimplemented, "the attr %s of %s is a list of an unknown kind", name, op.Name())
}

func unpack[T any](packed []byte, convert func(uint64) T) (values []T) {
	for len(packed) > 0 {
		value, n := binary.Uvarint(packed)
		values, packed = append(values, convert(value)), packed[n:]
	}
	return values
}

func decodeShape(message []byte) Shape {
	fields := wire.Parse(message)
	if wire.Find(fields, shapeUnknownRank).Value != 0 {
		return Shape{}
	}
	return MakeShape(wire.Repeated(fields, shapeDim, func(dim []byte) int64 {
		return int64(wire.Find(wire.Parse(dim), dimSize).Value)
	})...)
}

// TensorFlow decodes tensors itself, since a TensorProto has a field for each data type.
func (op *Operation) tensorAttr(name string) (any, error) {
	var c *C.TF_Tensor
	err := withStatus(func(status *C.TF_Status) {
		C.TF_OperationGetAttrTensor(op.c, cString(name), &c, status)
	})
	if err != nil {
		return nil, err
	}
	return adoptTensor(c), nil
}

func (op *Operation) tensorListAttr(name string, count int) (any, error) {
	cs := make([]*C.TF_Tensor, count)
	err := withStatus(func(status *C.TF_Status) {
		C.TF_OperationGetAttrTensorList(op.c, cString(name), first(cs), C.int(count), status)
	})
	if err != nil {
		return nil, err
	}
	var tensors []*Tensor
	for _, c := range cs {
		tensors = append(tensors, adoptTensor(c))
	}
	return tensors, nil
}
