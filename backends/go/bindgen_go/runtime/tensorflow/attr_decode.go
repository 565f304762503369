package tensorflow

// #include "glue.h"
import "C"

import (
	"encoding/binary"
	"math"
	"runtime"

	"tfsdk/tensorflow/internal/field"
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
	declared := attrType{kind: stringKind}
	if def, err := lookUpOp(op.Type()); err == nil && def.attrIndex(name) >= 0 {
		declared = def.attrs[def.attrIndex(name)].typ
	}
	value, err := rawAttr(message).decode(declared, op.g.funcDef)
	if err != nil {
		return nil, prefixError("the attr "+name+" of "+op.Name(), err)
	}
	return value, nil
}

// A rawAttr is a serialized AttrValue.
type rawAttr []byte

// decode needs the declared type only for an empty list. find, if not nil, gives functions by name.
func (raw rawAttr) decode(declared attrType, find func(string) *funcDef) (any, error) {
	items := wire.Parse(raw)
	if len(items) == 0 && !declared.isList {
		return nil, invalidf("it has no value")
	}
	kind, isList := declared.kind, len(items) == 0 || items[0].Number == field.AttrValueList
	if isList {
		items = wire.Parse(wire.Find(items, field.AttrValueList).Data)
	}
	if len(items) > 0 {
		kind = attrKind(items[0].Number)
	}
	if !isList && kind == field.AttrValuePlaceholder {
		return nil, errorf(Unimplemented, "it stands for an attr of a function")
	}
	switch kind {
	case stringKind:
		return decodeItems(items, isList, func(f wire.Field) string { return string(f.Data) }), nil
	case intKind:
		return decodeItems(unpack(items, wire.Varint), isList, func(f wire.Field) int64 { return int64(f.Value) }), nil
	case floatKind:
		asFloat := func(f wire.Field) float32 { return math.Float32frombits(uint32(f.Value)) }
		return decodeItems(unpack(items, wire.Fixed32), isList, asFloat), nil
	case boolKind:
		return decodeItems(unpack(items, wire.Varint), isList, func(f wire.Field) bool { return f.Value != 0 }), nil
	case typeKind:
		return decodeItems(unpack(items, wire.Varint), isList, func(f wire.Field) DataType { return DataType(f.Value) }), nil
	case shapeKind:
		return decodeItems(items, isList, func(f wire.Field) Shape { return decodeShape(f.Data) }), nil
	case tensorKind:
		var failure error
		value := decodeItems(items, isList, func(f wire.Field) *Tensor {
			t, err := decodeTensor(f.Data)
			if err != nil {
				failure = err
			}
			return t
		})
		return value, failure
	case funcKind, field.AttrValueFunc:
		return decodeItems(items, isList, func(f wire.Field) *Func { return decodeFunc(f.Data, find) }), nil
	}
	return nil, errorf(Unimplemented, "it is of an unknown kind")
}

func decodeItems[T any](items []wire.Field, isList bool, decode func(wire.Field) T) any {
	var values []T
	for _, item := range items {
		values = append(values, decode(item))
	}
	if isList {
		return values
	}
	return values[0]
}

// unpack gives a field for each number of a list, which may be packed or not.
func unpack(items []wire.Field, form int) (numbers []wire.Field) {
	for _, item := range items {
		if item.Data == nil {
			numbers = append(numbers, item)
		}
		for packed, size := item.Data, 4; len(packed) > 0; packed = packed[size:] {
			var value uint64
			if form == wire.Fixed32 {
				value = uint64(binary.LittleEndian.Uint32(packed))
			} else {
				value, size = binary.Uvarint(packed)
			}
			numbers = append(numbers, wire.Field{Value: value})
		}
	}
	return numbers
}

func decodeShape(message []byte) Shape {
	fields := wire.Parse(message)
	if wire.Find(fields, field.TensorShapeProtoUnknownRank).Value != 0 {
		return Shape{}
	}
	return MakeShape(wire.Repeated(fields, field.TensorShapeProtoDim, func(dim []byte) int64 {
		return int64(wire.Find(wire.Parse(dim), field.DimSize).Value)
	})...)
}

// decodeTensor leaves the work to TensorFlow, since a TensorProto has a field for each data type.
func decodeTensor(message []byte) (*Tensor, error) {
	buffer := newBuffer(message)
	defer C.TF_DeleteBuffer(buffer)
	c := C.TF_AllocateTensor(C.TF_DataType(Uint8), nil, 0, 1)
	if err := withStatus(func(status *C.TF_Status) { C.TF_TensorFromProto(buffer, c, status) }); err != nil {
		C.TF_DeleteTensor(c)
		return nil, err
	}
	return adoptTensor(c), nil
}

func decodeFunc(reference []byte, find func(string) *funcDef) *Func {
	fields := wire.Parse(reference)
	f := &Func{name: string(wire.Find(fields, field.NameAttrListName).Data), reference: reference}
	// A reference with attrs of its own is to a generic function, which only TensorFlow can expand.
	if find != nil && len(fields) == 1 {
		if f.def = find(f.name); f.def != nil {
			f.reference = f.def.asFunc().reference
		}
	}
	return f
}
