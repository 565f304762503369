package tensorflow

import (
	"encoding/binary"
	"math"
	"reflect"

	"tfsdk/tensorflow/internal/dims"
	"tfsdk/tensorflow/internal/field"
	"tfsdk/tensorflow/internal/wire"
)

// Attr is the value of one attr of an op.
//
// A value is a string, int64, float32, bool, DataType, Shape, *Tensor, TensorLiteral or *Func,
// or a slice of one of these.
type Attr struct {
	Name  string
	Value any
}

// findAttr returns the value of the last attr with this name, or nil.
func findAttr(attrs []Attr, name string) any {
	for i := len(attrs) - 1; i >= 0; i-- {
		if attrs[i].Name == name {
			return attrs[i].Value
		}
	}
	return nil
}

// TensorLiteral is a tensor attr that can be written out in source code.
type TensorLiteral struct {
	DataType DataType
	Shape    []int64
	Content  string   // the little-endian bytes of the elements, unless they are strings
	Strings  []string // the elements of a string tensor
}

// An attrKind is the kind's field number in AttrValue's list message. That of a single value is the
// same, except for a function.
type attrKind int

const (
	stringKind attrKind = field.ListValueS
	intKind    attrKind = field.ListValueI
	floatKind  attrKind = field.ListValueF
	boolKind   attrKind = field.ListValueB
	typeKind   attrKind = field.ListValueType
	shapeKind  attrKind = field.ListValueShape
	tensorKind attrKind = field.ListValueTensor
	funcKind   attrKind = field.ListValueFunc
)

var kindNames = [...]string{
	stringKind: "string", intKind: "int", floatKind: "float", boolKind: "bool",
	typeKind: "type", shapeKind: "shape", tensorKind: "tensor", funcKind: "func",
}

type attrType struct {
	kind   attrKind
	isList bool
}

func (t attrType) String() string {
	if t.isList {
		return "list(" + kindNames[t.kind] + ")"
	}
	return kindNames[t.kind]
}

func (t attrType) check(given attrType) error {
	if given != t {
		return invalidf("got a value of type %v, want %v", given, t)
	}
	return nil
}

// An attrEncoder appends AttrValue messages to b. Its other fields describe the latest one.
type attrEncoder struct {
	b      []byte
	typ    attrType
	length int
	err    error
}

func (e *attrEncoder) encode(value any) error {
	e.typ, e.length, e.err = attrType{}, 0, nil
	switch value := value.(type) {
	case rawAttr:
		e.b = append(e.b, value...)
	case string:
		e.putString(value)
	case int64:
		e.putInt(value)
	case float32:
		e.putFloat(value)
	case bool:
		e.putBool(value)
	case DataType:
		e.putType(value)
	case Shape:
		e.putShape(value)
	case *Tensor:
		e.putTensor(value)
	case TensorLiteral:
		e.putLiteral(value)
	case *Func:
		e.putFunc(value)
	case []string:
		putList(e, stringKind, value, (*attrEncoder).putString)
	case []int64:
		putList(e, intKind, value, (*attrEncoder).putInt)
	case []float32:
		putList(e, floatKind, value, (*attrEncoder).putFloat)
	case []bool:
		putList(e, boolKind, value, (*attrEncoder).putBool)
	case []DataType:
		putList(e, typeKind, value, (*attrEncoder).putType)
	case []Shape:
		putList(e, shapeKind, value, (*attrEncoder).putShape)
	case []*Tensor:
		putList(e, tensorKind, value, (*attrEncoder).putTensor)
	case []TensorLiteral:
		putList(e, tensorKind, value, (*attrEncoder).putLiteral)
	case []*Func:
		putList(e, funcKind, value, (*attrEncoder).putFunc)
	default:
		e.err = invalidf("an attr cannot hold a value of type %v", reflect.TypeOf(value))
	}
	if e.err == nil && len(e.b) > math.MaxInt32 {
		return invalidf("attrs cannot take more than 2 GiB")
	}
	return e.err
}

func putList[T any](e *attrEncoder, kind attrKind, values []T, put func(*attrEncoder, T)) {
	e.typ, e.length = attrType{kind, true}, len(values)
	var start int
	e.b, start = wire.BeginMessage(e.b, field.AttrValueList)
	for i := 0; i < len(values) && e.err == nil; i++ {
		put(e, values[i])
	}
	e.b = wire.EndMessage(e.b, start)
}

// number notes the kind of the value, and returns its field number.
func (e *attrEncoder) number(kind attrKind) int {
	e.typ.kind = kind
	if kind == funcKind && !e.typ.isList {
		return field.AttrValueFunc
	}
	return int(kind)
}

func (e *attrEncoder) putString(value string) {
	e.b = wire.AppendBytes(e.b, e.number(stringKind), value)
}

func (e *attrEncoder) putInt(value int64) { e.b = wire.AppendVarint(e.b, e.number(intKind), value) }

func (e *attrEncoder) putFloat(value float32) {
	e.b = wire.AppendTag(e.b, e.number(floatKind), wire.Fixed32)
	e.b = binary.LittleEndian.AppendUint32(e.b, math.Float32bits(value))
}

func (e *attrEncoder) putBool(value bool) {
	e.b = wire.AppendVarint(e.b, e.number(boolKind), bit(value))
}

func bit(value bool) int64 {
	if value {
		return 1
	}
	return 0
}

func (e *attrEncoder) putType(value DataType) {
	e.err = value.check()
	e.b = wire.AppendVarint(e.b, e.number(typeKind), int64(value))
}

func (e *attrEncoder) putShape(value Shape) {
	e.err = checkDims(value.dims, -1)
	e.b = appendShape(e.b, e.number(shapeKind), value)
}

func appendShape(b []byte, number int, shape Shape) []byte {
	b, start := wire.BeginMessage(b, number)
	if shape.dims == nil {
		b = wire.AppendVarint(b, field.TensorShapeProtoUnknownRank, 1)
	}
	for _, size := range shape.dims {
		dim, dimStart := wire.BeginMessage(b, field.TensorShapeProtoDim)
		b = wire.EndMessage(wire.AppendVarint(dim, field.DimSize, size), dimStart)
	}
	return wire.EndMessage(b, start)
}

func (e *attrEncoder) putTensor(t *Tensor) {
	if e.err = t.acquireData(); e.err != nil {
		return
	}
	defer t.release()
	literal := TensorLiteral{DataType: t.dtype, Shape: t.shape}
	if t.dtype == String {
		literal.Strings = make([]string, t.count())
		t.getStrings(literal.Strings)
	} else {
		literal.Content = string(t.bytes())
	}
	e.putLiteral(literal)
}

func (e *attrEncoder) putLiteral(t TensorLiteral) {
	if e.err = t.check(); e.err != nil {
		return
	}
	b, start := wire.BeginMessage(e.b, e.number(tensorKind))
	b = wire.AppendVarint(b, field.TensorProtoDtype, int64(t.DataType))
	b = appendShape(b, field.TensorProtoTensorShape, MakeShape(t.Shape...))
	b = wire.AppendBytes(b, field.TensorProtoTensorContent, t.Content)
	for _, element := range t.Strings {
		b = wire.AppendBytes(b, field.TensorProtoStringVal, element)
	}
	e.b = wire.EndMessage(b, start)
}

func (t TensorLiteral) check() error {
	if err := t.DataType.checkHasValues(); err != nil {
		return err
	}
	if err := checkDims(t.Shape, 0); err != nil {
		return err
	}
	strings, bytes := int64(0), dims.Count(t.Shape)*t.DataType.size()
	if t.DataType == String {
		strings, bytes = dims.Count(t.Shape), 0
	}
	if int64(len(t.Strings)) != strings || int64(len(t.Content)) != bytes {
		return invalidf("a %s tensor of shape %v needs %d bytes and %d strings", t.DataType.Name(), t.Shape, bytes, strings)
	}
	return nil
}

func (e *attrEncoder) putFunc(f *Func) {
	if f == nil {
		e.err = errNilFunc
		return
	}
	e.b = wire.AppendBytes(e.b, e.number(funcKind), f.reference)
}

func attrError(name string, err error) error { return prefixError("attr "+name, err) }
