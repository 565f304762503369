package tensorflow

// #include "glue.h"
import "C"

import (
	"errors"
	"slices"
	"strings"
	"sync"
	"sync/atomic"

	"tfsdk/tensorflow/internal/field"
	"tfsdk/tensorflow/internal/wire"
)

// An opDef is what the loaded library and the model know of an op. Calls are checked against it,
// since TensorFlow crashes on a wrong number of inputs and ignores a misspelt attr.
type opDef struct {
	knownOp
	name       string
	cName      *C.char
	inputs     []argDef
	outputs    []argDef
	attrs      []attrDef
	isStateful bool
	hasRefs    bool
	hasFuncs   bool
	hasLists   bool
	isCall     bool // it does nothing but call its function
	gradient   atomic.Pointer[routine]
	ownConduct conduct // leaving aside its functions
	needsCare  bool    // some fact changes how it is called
}

// An argDef holds indexes into the op's attrs, or -1.
type argDef struct {
	name                           string
	dtype                          DataType // unless an attr gives it
	typeAttr, countAttr, typesAttr int
}

type attrDef struct {
	name         string
	cName        *C.char
	typ          attrType
	byDefault    rawAttr // nil for a required attr
	plainDefault any
	defaultCount int64 // the default of an int, or the length of the default of a list(type)
}

// The op that the runtime calls functions with, and its attrs.
const (
	callOp        = "StatefulPartitionedCall"
	callFuncAttr  = "f"
	callTypesAttr = "Tout"
)

var (
	opDefs     sync.Map
	emptyGraph = sync.OnceValue(NewGraph)
)

func lookUpOp(name string) (*opDef, error) {
	if def, ok := opDefs.Load(name); ok {
		return def.(*opDef), nil
	}
	if err := checkText(name); err != nil {
		return nil, err
	}
	message, err := readBuffer(func(buffer *C.TF_Buffer, status *C.TF_Status) {
		C.TF_GraphGetOpDef(emptyGraph().c, cString(name), buffer, status)
	})
	if errors.Is(err, NotFound) {
		return nil, errorf(NotFound, "%s; if it is a custom op, call LoadLibrary first", lacking("the op "+name))
	} else if err != nil {
		return nil, err
	}
	def := parseOpDef(message)
	def.complete()
	stored, _ := opDefs.LoadOrStore(def.name, def)
	return stored.(*opDef), nil
}

// parseOpDef also serves the signature of a function.
func parseOpDef(message []byte) *opDef {
	fields := wire.Parse(message)
	def := &opDef{
		name:       string(wire.Find(fields, field.OpDefName).Data),
		attrs:      wire.Repeated(fields, field.OpDefAttr, parseAttrDef),
		isStateful: wire.Find(fields, field.OpDefIsStateful).Value != 0,
	}
	def.inputs = wire.Repeated(fields, field.OpDefInputArg, def.parseArg)
	def.outputs = wire.Repeated(fields, field.OpDefOutputArg, def.parseArg)
	return def
}

// complete readies an op for calls. The C strings are never freed, and neither are ops.
func (def *opDef) complete() {
	def.knownOp, def.cName = factsOf(def.name), C.CString(def.name)
	for i := range def.attrs {
		def.attrs[i].cName = C.CString(def.attrs[i].name)
		def.hasFuncs = def.hasFuncs || def.attrs[i].typ.kind == funcKind
	}
	facts := def.facts
	def.isCall = def.name == callOp || def.name == "PartitionedCall"
	def.ownConduct = def.deriveConduct()
	def.needsCare = def.hasFuncs || def.name == "Const" || facts.EagerGuard != "" || facts.FreedBy != "" ||
		facts.NeedsValue != nil || facts.CopiedInputs != nil || facts.CopiedOutputs != nil
}

func parseAttrDef(message []byte) attrDef {
	fields := wire.Parse(message)
	attr := attrDef{name: string(wire.Find(fields, field.AttrDefName).Data)}
	kind, isList := strings.CutPrefix(string(wire.Find(fields, field.AttrDefType).Data), "list(")
	attr.typ = attrType{attrKind(max(slices.Index(kindNames[:], strings.TrimSuffix(kind, ")")), 0)), isList}
	attr.byDefault = wire.Find(fields, field.AttrDefDefaultValue).Data
	if attr.byDefault != nil && attr.typ.kind != tensorKind {
		value, _ := attr.byDefault.decode(attr.typ, nil)
		attr.plainDefault, attr.defaultCount = plainOf(value), countOf(value)
	}
	return attr
}

// countOf returns the length that an attr gives to a list of tensors.
func countOf(value any) int64 {
	if types, ok := value.([]DataType); ok {
		return int64(len(types))
	}
	count, _ := value.(int64)
	return count
}

func (def *opDef) parseArg(message []byte) argDef {
	fields := wire.Parse(message)
	text := func(number int) string { return string(wire.Find(fields, number).Data) }
	arg := argDef{
		name:      text(field.ArgDefName),
		dtype:     DataType(wire.Find(fields, field.ArgDefType).Value),
		typeAttr:  def.attrIndex(text(field.ArgDefTypeAttr)),
		countAttr: def.attrIndex(text(field.ArgDefNumberAttr)),
		typesAttr: def.attrIndex(text(field.ArgDefTypeListAttr)),
	}
	def.hasRefs = def.hasRefs || wire.Find(fields, field.ArgDefIsRef).Value != 0
	def.hasLists = def.hasLists || arg.isList()
	return arg
}

func (def *opDef) attrIndex(name string) int {
	for i := range def.attrs {
		if def.attrs[i].name == name {
			return i
		}
	}
	return -1
}

func (def *opDef) inputIndex(name string) int {
	return slices.IndexFunc(def.inputs, func(arg argDef) bool { return arg.name == name })
}

// attrValue returns the last value that attrs give to the attr at this index, or else its default.
func (def *opDef) attrValue(index int, attrs []Attr) any {
	attr := &def.attrs[index]
	value := findAttr(attrs, attr.name)
	if value == nil && attr.byDefault != nil {
		value = attr.byDefault
	}
	if raw, ok := value.(rawAttr); ok {
		value, _ = raw.decode(attr.typ, nil)
	}
	return value
}

// typesOf returns the type of each tensor of an input or output, under attrs that are complete.
func (def *opDef) typesOf(arg *argDef, attrs []Attr) []DataType {
	if arg.typesAttr >= 0 {
		types, _ := def.attrValue(arg.typesAttr, attrs).([]DataType)
		return types
	}
	dtype, count := arg.dtype, int64(1)
	if arg.typeAttr >= 0 {
		dtype, _ = def.attrValue(arg.typeAttr, attrs).(DataType)
	}
	if arg.countAttr >= 0 {
		count = countOf(def.attrValue(arg.countAttr, attrs))
	}
	if checkOutputCount(count) != nil {
		return nil
	}
	types := make([]DataType, count)
	for i := range types {
		types[i] = dtype
	}
	return types
}

// lengthAttr returns the attr that gives the length of a list, or -1 for a single tensor.
func (arg *argDef) lengthAttr() int { return max(arg.countAttr, arg.typesAttr) }

func (arg *argDef) isList() bool { return arg.lengthAttr() >= 0 }

func (def *opDef) noSuchAttr(name string) error {
	if Version() == TensorFlowVersion {
		return invalidf("the op has no such attr")
	}
	return invalidf("%s", lacking("the attr "+name+" of "+def.name))
}
