package tensorflow

// #include "glue.h"
import "C"

import (
	"runtime"
	"sync"
)

// Operand is an input of an eager op: a *[TensorHandle] or a [TensorHandleList].
type Operand interface{ isOperand() }

// TensorHandleList is the value of an input that takes a list of tensors.
type TensorHandleList []*TensorHandle

func (*TensorHandle) isOperand() {}

func (TensorHandleList) isOperand() {}

// Execute runs an op by name. Package eager has a typed function for each op.
//
// There is one input, and one result, for each in the op's definition. A result is a
// **TensorHandle, or a *[]*TensorHandle for a list. Attrs that follow from the inputs are left out.
// Of two attrs with one name the later counts.
func (c *Context) Execute(opType string, inputs []Operand, attrs []Attr, results ...any) error {
	if err := c.acquire(); err != nil {
		return err
	}
	defer c.shared.release()
	def, err := lookUpOp(opType)
	if err != nil {
		return err
	}
	if index := def.anonymousAttr(attrs); index >= 0 {
		return c.createAnonymous(def.name, inputs, attrs, index, results)
	}
	call := calls.Get().(*call)
	defer call.recycle()
	call.def, call.context = def, c.shared
	if err := call.prepare(inputs, attrs, results); err != nil {
		return prefixError(def.name, err)
	}
	if isDone, err := c.intercept(call, attrs, results); isDone || err != nil {
		return err
	}
	if err := call.run(c.device); err != nil {
		return err
	}
	return call.deliver(results)
}

// intercept sees to the ops that cannot simply be run. Its returns would make the defers of Execute
// slow: Go inlines those only while defers times returns is at most 15.
func (c *Context) intercept(call *call, attrs []Attr, results []any) (isDone bool, err error) {
	switch def := call.def; {
	case def.needsCopies():
		return true, c.runOnCopies(call, results)
	case def.name == "Const" && c.device == "":
		if value := constValue(attrs); value != nil {
			*results[0].(**TensorHandle), err = NewTensorHandle(value)
			return true, err
		}
	case def.name == "ReadVariableOp":
		return false, c.requireValue(call.inputs[0])
	}
	return false, nil
}

// A call gathers an op's arguments, so that running it takes a single crossing into C.
type call struct {
	def     *opDef
	context *sharedContext
	status  *status
	op      *spareOp

	states    []attrState // one for each attr of def
	attrs     []C.tfgo_attr
	encoder   attrEncoder
	types     []DataType
	inputs    []*TensorHandle
	handles   []*C.TFE_TensorHandle
	summaries []C.tfgo_summary
	looped    int
}

type attrState struct {
	isSet, isInferred bool
	count             int64      // an int's value, or a list's length
	types             []DataType // of a list(type) that the caller gave
}

// A spareOp is kept from one call to the next. It suits only the context that made it.
type spareOp struct {
	c         *C.TFE_Op
	contextID uint64
}

func (op *spareOp) free() {
	C.TFE_DeleteOp(op.c)
	op.c = nil
}

var calls = sync.Pool{New: func() any {
	op := new(spareOp)
	runtime.SetFinalizer(op, (*spareOp).free)
	return &call{status: newStatus(), op: op}
}}

func (c *call) recycle() {
	for _, h := range c.inputs {
		h.release()
	}
	c.context, c.looped = nil, 0
	c.attrs, c.encoder.b, c.inputs, c.handles = c.attrs[:0], c.encoder.b[:0], emptied(c.inputs), emptied(c.handles)
	calls.Put(c)
}

// emptied keeps the room of a slice, but nothing that it pointed to.
func emptied[T any](values []T) []T {
	clear(values)
	return values[:0]
}

func resized[T any](values []T, size int) []T { return append(values[:0], make([]T, size)...) }

func (c *call) prepare(inputs []Operand, attrs []Attr, results []any) (err error) {
	def := c.def
	if def.hasRefs {
		return errorf(Unimplemented, "an op with ref arguments runs only in a graph")
	}
	if len(inputs) != len(def.inputs) || len(results) != len(def.outputs) {
		return invalidf("got %d inputs and %d results, but the op has %d and %d", len(inputs), len(results), len(def.inputs), len(def.outputs))
	}
	var funcs binding
	if def.hasFuncs {
		if funcs, err = bindFuncs(def, attrs); err != nil {
			return err
		}
		attrs, c.looped = funcs.attrs, funcs.looped
	}
	c.states = resized(c.states, len(def.attrs))
	for i, input := range inputs {
		if err := c.addInput(&def.inputs[i], input, funcs.captures[i]); err != nil {
			return prefixError("input "+def.inputs[i].name, err)
		}
	}
	if def.leastRanks != nil {
		if err := c.checkRanks(); err != nil {
			return err
		}
	}
	// TensorFlow keeps the first value written to an attr.
	for i := len(attrs) - 1; i >= 0; i-- {
		if err := c.addAttr(attrs[i]); err != nil {
			return attrError(attrs[i].Name, err)
		}
	}
	if err := c.reserveResults(results); err != nil {
		return err
	}
	if !def.hasFuncs {
		return nil
	}
	return c.context.addFuncs(funcs.library)
}

func (c *call) addInput(arg *argDef, input Operand, captures []captured) error {
	start := len(c.inputs)
	if arg.lengthAttr() < 0 {
		h, ok := input.(*TensorHandle)
		if !ok {
			return invalidf("the value must be a *TensorHandle")
		}
		if err := c.hold(h); err != nil {
			return err
		}
		return c.infer(arg, c.inputs[start:])
	}
	list, ok := input.(TensorHandleList)
	if !ok {
		return invalidf("the value must be a TensorHandleList")
	}
	for _, h := range list {
		if err := c.hold(h); err != nil {
			return err
		}
	}
	for _, value := range captures {
		if value.handle == nil {
			return invalidf("a function captured %s from a graph, so it cannot run eagerly", value.output.Op.Name())
		}
		if err := c.hold(value.handle); err != nil {
			return prefixError("a captured value", err)
		}
	}
	return c.infer(arg, c.inputs[start:])
}

func (c *call) hold(h *TensorHandle) error {
	if err := h.acquire(); err != nil {
		return err
	}
	c.inputs, c.handles = append(c.inputs, h), append(c.handles, h.c)
	if h.dtype == Resource {
		c.noteUse(h)
	}
	if !h.suits(c.context) {
		return invalidf("the TensorHandle belongs to another Context; use CopyToDevice")
	}
	return nil
}

// infer sets the attrs that follow from an input. TensorFlow's own inference is wrong for lists.
func (c *call) infer(arg *argDef, handles []*TensorHandle) error {
	count := int64(len(handles))
	if index := arg.typeAttr; index >= 0 && count > 0 && !c.states[index].isSet {
		c.set(index, C.TFGO_TYPE, int64(handles[0].dtype), attrState{isInferred: true})
	}
	index := arg.lengthAttr()
	switch {
	case index < 0:
	case c.states[index].isSet:
		if c.states[index].count != count {
			return invalidf("the list has %d tensors, but must be as long as an earlier one, which has %d", count, c.states[index].count)
		}
	case index == arg.countAttr:
		c.set(index, C.TFGO_INT, count, attrState{isInferred: true, count: count})
	default:
		c.types = c.types[:0]
		for _, h := range handles {
			c.types = append(c.types, h.dtype)
		}
		start := len(c.encoder.b)
		c.encoder.err = nil
		putList(&c.encoder, typeKind, c.types, (*attrEncoder).putType)
		c.set(index, C.TFGO_PROTO, int64(len(c.encoder.b)-start), attrState{isInferred: true, count: count})
		return c.encoder.err
	}
	return nil
}

func (c *call) set(index int, form C.int, value int64, state attrState) {
	state.isSet = true
	c.states[index] = state
	c.attrs = append(c.attrs, C.tfgo_attr{name: c.def.attrs[index].cName, form: form, value: C.int64_t(value)})
}

func (c *call) addAttr(attr Attr) error {
	if attr.Name == "" {
		return nil // the zero value of an option
	}
	index := c.def.attrIndex(attr.Name)
	switch {
	case index < 0:
		return invalidf("the op has no such attr")
	case c.states[index].isInferred:
		return invalidf("the value follows from the inputs and cannot be set")
	case c.states[index].isSet:
		return nil
	}
	e, start := &c.encoder, len(c.encoder.b)
	if err := e.encode(attr.Value); err != nil {
		return err
	}
	if wanted := c.def.attrs[index].typ; e.typ != wanted {
		return invalidf("got a value of type %v, want %v", e.typ, wanted)
	}
	// The commonest kinds spare TensorFlow the parsing.
	var form C.int
	var number int64
	switch value := attr.Value.(type) {
	case int64:
		form, number = C.TFGO_INT, value
	case bool:
		form, number = C.TFGO_BOOL, bit(value)
	case DataType:
		form, number = C.TFGO_TYPE, int64(value)
	default:
		types, _ := value.([]DataType)
		c.set(index, C.TFGO_PROTO, int64(len(e.b)-start), attrState{count: int64(e.length), types: types})
		return nil
	}
	e.b = e.b[:start]
	c.set(index, form, number, attrState{count: number})
	return nil
}

func (c *call) run(device string) error {
	var cDevice *C.char
	if device != "" {
		if err := checkText(device); err != nil {
			return err
		}
		cDevice = cString(device)
	}
	if c.op.contextID != c.context.id {
		c.op.free()
		c.op.contextID = c.context.id
	}
	code := C.tfgo_execute(c.context.c, unchecked(&c.op.c), c.def.cName, cDevice,
		unchecked(first(c.attrs)), C.int(len(c.attrs)), (*C.char)(cBytes(c.encoder.b)),
		unchecked(first(c.handles)), C.int(len(c.inputs)), C.int(len(c.summaries)),
		first(c.summaries), C.bool(!c.context.isAsync), c.status.c)
	if Code(code) == OK {
		return nil
	}
	return c.context.reported(c.status.take())
}
