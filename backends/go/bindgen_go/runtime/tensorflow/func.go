package tensorflow

// #include "glue.h"
import "C"

import (
	"fmt"
	"runtime"
	"slices"
	"sync"
	"sync/atomic"
	"unicode/utf8"

	"tfsdk/tensorflow/internal/field"
	"tfsdk/tensorflow/internal/wire"
)

// Func is the value of a function attr, for ops such as If, While and MapDataset.
// One Func can serve any number of graphs and eager contexts, concurrently.
type Func struct {
	name      string
	reference []byte   // a NameAttrList message
	def       *funcDef // nil for a function that is only named
	source    *Graph   // the body; nil unless the function is from NewFunc
}

// A funcDef is a compiled function. Its name is a digest of its content.
type funcDef struct {
	native  *nativeFunc
	name    string
	serial  int64 // higher for a later one
	size    int64
	callees []*funcDef
	code    func() (*funcCode, error)
}

// TensorSpec is the type of a function's argument, and what is known of its shape.
type TensorSpec struct {
	DataType DataType
	Shape    Shape
}

var (
	errNilFunc = invalidf("a Func is nil, as happens after an error in building it")
	funcCount  atomic.Int64
)

// NamedFunc refers to a function that a graph already holds, as an imported one may.
// The empty name stands for no function.
func NamedFunc(name string) *Func {
	if !utf8.ValidString(name) {
		return nil
	}
	return &Func{name: name, reference: wire.AppendBytes(nil, field.NameAttrListName, name)}
}

// NewFunc makes a function from the nodes that build adds to body. Package op has a handier form.
//
// Outputs of other graphs that the body uses are captured: each op that takes the function passes
// them on as further arguments. The stateful nodes of the body all run, in the order of their adding.
func NewFunc(parameters []DataType, build func(body *Graph, args []Output) ([]Output, error)) (*Func, error) {
	specs := make([]TensorSpec, len(parameters))
	for i, dtype := range parameters {
		specs[i].DataType = dtype
	}
	return NewShapedFunc(specs, build)
}

// NewShapedFunc is [NewFunc] for arguments whose shapes are known, at least in part.
// A call with other shapes fails.
func NewShapedFunc(parameters []TensorSpec, build func(body *Graph, args []Output) ([]Output, error)) (*Func, error) {
	if build == nil {
		return nil, invalidf("the body of a function is nil")
	}
	g, args, err := newBody(parameters)
	if err != nil {
		return nil, err
	}
	results, err := build(g, args)
	if err != nil {
		return nil, err
	}
	if err := g.finishBody(results); err != nil {
		return nil, err
	}
	plain, err := g.compile(g.body.captures, false)
	if err != nil {
		return nil, err
	}
	return &Func{plain.name, plain.reference, plain.def, g}, nil
}

// Name returns the name by which graphs know the function.
func (f *Func) Name() string {
	if f == nil {
		return ""
	}
	return f.name
}

// Call runs the function eagerly.
func (f *Func) Call(ctx *Context, args ...*TensorHandle) (results []*TensorHandle, err error) {
	err = ctx.Execute(callOp, []Operand{TensorHandleList(args)}, []Attr{{callFuncAttr, f}}, &results)
	return results, err
}

// compile returns the function that takes these values after its parameters, ignoring those that
// it did not capture. The body of a loop must also return them.
func (g *Graph) compile(captures []captured, returnsCaptures bool) (*Func, error) {
	body := g.body
	body.mu.Lock()
	defer body.mu.Unlock()
	key := fmt.Append(nil, returnsCaptures)
	for _, value := range captures {
		key = fmt.Appendf(key, " %p %d", body.standIns[value.key()].oper, value.dataType())
	}
	if variant, ok := body.variants[string(key)]; ok {
		return variant, nil
	}
	extras, err := convertAll(captures, func(value captured) (C.TF_Output, error) {
		if standIn, ok := body.standIns[value.key()]; ok {
			return standIn, nil
		}
		unused, err := g.addFuncInput(value.dataType())
		if err != nil {
			return C.TF_Output{}, err
		}
		return unused.c(), nil
	})
	if err != nil {
		return nil, err
	}
	results := body.results
	if returnsCaptures {
		results = append(slices.Clip(results), extras...)
	}
	def, err := g.define(append(slices.Clip(body.parameters), extras...), results)
	if err != nil {
		return nil, err
	}
	body.variants[string(key)] = def.asFunc()
	return body.variants[string(key)], nil
}

// ownFuncPrefix starts the name of a function from NewFunc. TensorFlow adds a hash that leaves out
// the attrs of the arguments, so their shapes are stated by nodes.
const ownFuncPrefix = "go_func"

func (g *Graph) define(inputs, results []C.TF_Output) (*funcDef, error) {
	const appendHash = 1
	var c *C.TF_Function
	body := g.body
	err := g.change(func(status *C.TF_Status) {
		c = C.TF_GraphToFunctionWithControlOutputs(g.c, cString(ownFuncPrefix), appendHash,
			C.int(len(body.nodes)), first(body.nodes), C.int(len(inputs)), first(inputs),
			C.int(len(results)), first(results), nil,
			C.int(len(body.effects)), first(body.effects), nil, nil, nil, status)
	})
	if err != nil {
		return nil, err
	}
	var callees []*funcDef
	g.funcs.Range(func(_, callee any) bool {
		callees = append(callees, callee.(*funcDef))
		return true
	})
	return adoptFunc(c, callees)
}

func adoptFunc(c *C.TF_Function, callees []*funcDef) (*funcDef, error) {
	def := &funcDef{native: &nativeFunc{c: c}, name: C.GoString(C.TF_FunctionName(c)), serial: funcCount.Add(1), callees: callees}
	runtime.SetFinalizer(def.native, (*nativeFunc).free)
	message, err := serializeFunc(c)
	def.size = int64(len(message))
	def.code = sync.OnceValues(func() (*funcCode, error) {
		defer func() { message = nil }()
		return parseFunc(message, callees)
	})
	// The body, the function, each context and its kernels all have copies.
	notePressure(functionWeight + 4*def.size)
	return def, err
}

func serializeFunc(c *C.TF_Function) ([]byte, error) {
	return readBuffer(func(buffer *C.TF_Buffer, status *C.TF_Status) { C.TF_FunctionToFunctionDef(c, buffer, status) })
}

func (def *funcDef) asFunc() *Func {
	f := NamedFunc(def.name)
	f.def = def
	return f
}

// addFuncs copies functions, and all that they call, into the graph.
func (g *Graph) addFuncs(defs []*funcDef) error {
	for _, def := range defs {
		if _, ok := g.funcs.Load(def.name); ok {
			continue
		}
		if err := g.addFuncs(def.callees); err != nil {
			return err
		}
		if err := g.change(func(status *C.TF_Status) { C.TF_GraphCopyFunction(g.c, def.native.c, nil, status) }); err != nil {
			return err
		}
		g.funcs.Store(def.name, def)
		if code, err := def.code(); err != nil || code.conduct&overwrites != 0 {
			g.mayOverwrite.Store(true)
		}
	}
	return nil
}
