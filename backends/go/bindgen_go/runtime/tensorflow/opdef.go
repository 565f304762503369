package tensorflow

// #include "glue.h"
import "C"

import (
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"unsafe"

	"tfsdk/tensorflow/internal/wire"
)

// An opDef is what the loaded library knows of an op. Eager calls are checked against it, since
// TensorFlow crashes on a wrong number of inputs and ignores a misspelt attr.
type opDef struct {
	name       string
	cName      *C.char
	inputs     []argDef
	outputs    []argDef
	attrs      []attrDef
	isStateful bool
	hasRefs    bool
	hasFuncs   bool
	canShare   bool // the op takes the name of a resource, but not resource.Anonymous
	leastRanks []int

	overwritten []int // the inputs that the kernel writes to
	lends       bool  // the kernel's resource goes on writing to the outputs
}

// An argDef holds indexes into the op's attrs, or -1.
type argDef struct {
	name                           string
	typeAttr, countAttr, typesAttr int
}

type attrDef struct {
	name         string
	cName        *C.char
	typ          attrType
	defaultCount int64 // the default of an int, or the length of the default of a list(type)
}

// Fields of OpDef, and of its ArgDef and AttrDef.
const (
	opInput    = 2
	opOutput   = 3
	opAttr     = 4
	opStateful = 17

	memberName   = 1
	argTypeAttr  = 4
	argCountAttr = 5
	argTypesAttr = 6
	argIsRef     = 16
	attrTypeName = 2
	attrDefault  = 3
)

var (
	opDefs     sync.Map
	recentOps  [256]atomic.Pointer[opDef] // by the address of a name, which is nearly always a literal
	emptyGraph = sync.OnceValue(NewGraph)
)

func lookUpOp(name string) (*opDef, error) {
	recent := &recentOps[uintptr(unsafe.Pointer(unsafe.StringData(name)))%uintptr(len(recentOps))]
	if def := recent.Load(); def != nil && def.name == name {
		return def, nil
	}
	if def, ok := opDefs.Load(name); ok {
		recent.Store(def.(*opDef))
		return def.(*opDef), nil
	}
	if err := checkText(name); err != nil {
		return nil, err
	}
	message, err := readBuffer(func(buffer *C.TF_Buffer, status *C.TF_Status) {
		C.TF_GraphGetOpDef(emptyGraph().c, cString(name), buffer, status)
	})
	if err != nil {
		return nil, err
	}
	def, _ := opDefs.LoadOrStore(strings.Clone(name), parseOpDef(name, wire.Parse(message)))
	return def.(*opDef), nil
}

// The C strings are never freed, and neither are ops.
func parseOpDef(name string, fields []wire.Field) *opDef {
	def := &opDef{
		name:       strings.Clone(name),
		cName:      C.CString(name),
		attrs:      wire.Repeated(fields, opAttr, parseAttrDef),
		isStateful: wire.Find(fields, opStateful).Value != 0,
	}
	def.leastRanks, def.overwritten, def.lends = leastRanks[name], overwrittenInputs[name], lendingOps[name]
	def.canShare = name != "VarHandleOp" && (def.attrIndex("shared_name") >= 0 || def.attrIndex("container") >= 0)
	def.inputs = wire.Repeated(fields, opInput, def.parseArg)
	def.outputs = wire.Repeated(fields, opOutput, def.parseArg)
	def.hasFuncs = slices.ContainsFunc(def.attrs, func(attr attrDef) bool { return attr.typ.kind == funcKind })
	return def
}

func parseAttrDef(message []byte) attrDef {
	fields := wire.Parse(message)
	attr := attrDef{name: string(wire.Find(fields, memberName).Data)}
	attr.cName = C.CString(attr.name)
	kind, isList := strings.CutPrefix(string(wire.Find(fields, attrTypeName).Data), "list(")
	attr.typ = attrType{attrKind(max(slices.Index(kindNames[:], strings.TrimSuffix(kind, ")")), 0)), isList}
	value := wire.Parse(wire.Find(fields, attrDefault).Data)
	attr.defaultCount = int64(wire.Find(value, int(intKind)).Value)
	if isList {
		// Each data type takes one byte.
		list := wire.Parse(wire.Find(value, int(listField)).Data)
		attr.defaultCount = int64(len(wire.Find(list, int(typeKind)).Data))
	}
	return attr
}

func (def *opDef) parseArg(message []byte) argDef {
	fields := wire.Parse(message)
	text := func(number int) string { return string(wire.Find(fields, number).Data) }
	def.hasRefs = def.hasRefs || wire.Find(fields, argIsRef).Value != 0
	return argDef{
		name:      text(memberName),
		typeAttr:  def.attrIndex(text(argTypeAttr)),
		countAttr: def.attrIndex(text(argCountAttr)),
		typesAttr: def.attrIndex(text(argTypesAttr)),
	}
}

func (def *opDef) needsCopies() bool { return def.overwritten != nil || def.lends }

func (def *opDef) attrIndex(name string) int {
	for i := range def.attrs {
		if def.attrs[i].name == name {
			return i
		}
	}
	return -1
}

// lengthAttr returns the attr that gives the length of a list, or -1 for a single tensor.
func (arg *argDef) lengthAttr() int { return max(arg.countAttr, arg.typesAttr) }
