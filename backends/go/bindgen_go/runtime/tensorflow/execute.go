package tensorflow

// #include "glue.h"
import "C"

import (
	"context"
	"runtime"
	"sync"
	"unsafe"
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
	if err := def.checkResults(results); err != nil {
		return prefixError(def.name, err)
	}
	call := c.newCall(def, attrs)
	defer call.recycle()
	if err = call.perform(inputs); err == nil {
		call.deliver(results)
	}
	return err
}

// one runs an op that takes no lists, and returns its one output.
func (c *Context) one(opType string, attrs []Attr, inputs ...Operand) (result *TensorHandle, err error) {
	err = c.Execute(opType, inputs, attrs, &result)
	return result, err
}

// A call gathers an op's arguments, so that running it takes a single crossing into C.
type call struct {
	ctx    *Context
	def    *opDef
	status *status
	op     *spareOp

	given   []Attr
	states  []attrState // one for each attr of def
	attrs   []C.tfgo_attr
	encoder attrEncoder
	types   []DataType
	funcs   binding

	inputs    []*TensorHandle
	outputs   []*TensorHandle
	counts    []int32               // the tensors in each input and then each output
	handles   []*C.TFE_TensorHandle // the inputs and then the outputs
	summaries []C.tfgo_summary

	callFlags
}

type callFlags struct {
	hasHandles bool    // some input or output is a resource or variant
	mayVary    bool    // some attr has more possible values than a bool or a data type
	isUnnamed  bool    // the op makes a resource that the caller did not name
	isRecorded bool    // tapes have seen the ops that it stands for
	holds      *owner  // of what the outputs need for as long as they last
	maker      func()  // removes the function that made a resource
	conduct    conduct // of an op with functions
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

// newCall needs a context that the caller has acquired.
func (c *Context) newCall(def *opDef, attrs []Attr) *call {
	call := calls.Get().(*call)
	call.ctx, call.def, call.given = c, def, append(call.given, attrs...)
	return call
}

func (c *call) recycle() {
	for _, h := range c.inputs {
		h.release()
	}
	if c.def.hasFuncs {
		c.funcs = binding{}
	}
	if c.holds != nil {
		c.holds.release()
	}
	c.ctx, c.callFlags = nil, callFlags{}
	c.given, c.inputs, c.outputs, c.handles = emptied(c.given), emptied(c.inputs), emptied(c.outputs), emptied(c.handles)
	c.attrs, c.encoder.b, c.counts = c.attrs[:0], c.encoder.b[:0], c.counts[:0]
	calls.Put(c)
}

// emptied keeps the room of a slice, but nothing that it pointed to.
func emptied[T any](values []T) []T {
	clear(values)
	return values[:0]
}

func resized[T any](values []T, size int) []T { return append(values[:0], make([]T, size)...) }

// perform runs the op, and leaves its results in c.outputs.
func (c *call) perform(inputs []Operand) (err error) {
	name := c.def.name
	if c.def.facts.NameAttr != "" {
		err = c.unshareResource()
	}
	if err == nil {
		err = c.prepare(inputs)
	}
	if err != nil {
		return prefixError(name, err)
	}
	switch stop := c.ctx.stop; {
	case stop != nil && stop.Err() != nil:
		return contextError(stop)
	case c.def.needsCare:
		err = c.runWithCare()
	default:
		err = c.run()
	}
	if err != nil {
		return err
	}
	if c.hasHandles {
		c.passOwners()
	}
	if !c.isRecorded {
		for tape := c.ctx.tape; tape != nil; tape = tape.outer.tape {
			tape.record(c)
		}
	}
	c.dropLooped()
	c.ctx.tidy.add(c.outputs...)
	return nil
}

// run runs the op as it is, unless TensorFlow has kept too many kernels for it already.
func (c *call) run() error {
	if c.mayVary && c.ctx.shared.functions.isCrowded(c) {
		return c.runAsFunction()
	}
	return c.launch(c.def.cName, c.attrs, c.encoder.b)
}

// launch runs an op or function on the call's inputs, and adopts the outputs.
func (c *call) launch(name *C.char, attrs []C.tfgo_attr, protos []byte) (err error) {
	shared := c.ctx.shared
	var device *C.char
	if c.ctx.device != "" {
		if err := checkText(c.ctx.device); err != nil {
			return err
		}
		device = cString(c.ctx.device)
	}
	if c.op.contextID != shared.id {
		c.op.free()
		c.op.contextID = shared.id
	}
	var cancellation *C.TFE_CancellationManager
	if c.isCancellable() {
		var finish func(error) error
		cancellation, finish = c.ctx.watchForCancellation()
		defer func() { err = finish(err) }()
	}
	code := C.tfgo_execute(C.tfgo_unchecked(unsafe.Pointer(shared.c)), unchecked(&c.op.c), name, device,
		unchecked(first(attrs)), C.int(len(attrs)), (*C.char)(cBytes(protos)),
		unchecked(first(c.handles)), C.int(len(c.inputs)), C.int(len(c.summaries)),
		first(c.summaries), C.bool(!shared.isAsync), C.tfgo_unchecked(unsafe.Pointer(cancellation)), C.tfgo_unchecked(unsafe.Pointer(c.status.c)))
	if Code(code) != OK {
		return shared.reported(c.status.take())
	}
	return c.adoptOutputs()
}

func (c *call) isCancellable() bool { return c.ctx.stop != nil && c.def.facts.MayBlock }

// watchForCancellation returns a manager that follows c.stop until finish gets the op's result.
func (c *Context) watchForCancellation() (manager *C.TFE_CancellationManager, finish func(error) error) {
	manager = C.TFE_NewCancellationManager()
	cancelled := make(chan struct{})
	unwatch := context.AfterFunc(c.stop, func() {
		C.TFE_CancellationManagerStartCancel(manager)
		close(cancelled)
	})
	return manager, func(err error) error {
		if err == nil && c.shared.isAsync {
			err = c.shared.reported(c.shared.wait())
		}
		if !unwatch() {
			if <-cancelled; err != nil {
				err = contextError(c.stop)
			}
		}
		C.TFE_DeleteCancellationManager(manager)
		return err
	}
}
