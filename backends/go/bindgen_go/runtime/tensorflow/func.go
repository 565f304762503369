package tensorflow

// #include "glue.h"
import "C"

import (
	"fmt"
	"runtime"
	"slices"
	"sync"
	"unicode/utf8"

	"tfsdk/tensorflow/internal/wire"
)

// Func is the value of a function attr, for ops such as If, While and MapDataset.
// One Func can serve any number of graphs and eager contexts, concurrently.
type Func struct {
	name      string
	reference []byte     // a NameAttrList message
	library   []*funcDef // the function and all that it calls
	source    *Graph     // the body; nil unless the function is from NewFunc
}

// A funcDef is a compiled function. Its name is a hash of its content.
type funcDef struct {
	c       *C.TF_Function
	name    string
	callees []*funcDef
}

// A captured value is a tensor from outside a function. It has one of the two fields.
type captured struct {
	output Output
	handle *TensorHandle
}

// A captureKey is the same for all Outputs that stand for one tensor.
type captureKey struct {
	output C.TF_Output
	handle *TensorHandle
}

func (v captured) key() captureKey {
	if v.handle != nil {
		return captureKey{handle: v.handle}
	}
	return captureKey{output: v.output.c()}
}

func (v captured) dataType() DataType {
	if v.handle != nil {
		return v.handle.dtype
	}
	return v.output.DataType() % refOffset
}

// A funcBody holds C pointers into its graph: an Output would form a cycle that is never freed.
type funcBody struct {
	mu         sync.Mutex
	isFinished bool
	parameters []C.TF_Output
	captures   []captured
	standIns   map[captureKey]C.TF_Output
	inputs     map[*C.TF_Operation]bool
	results    []C.TF_Output
	nodes      []*C.TF_Operation
	effects    []*C.TF_Operation
	variants   map[string]*Func
}

var errNilFunc = invalidf("a Func is nil, as happens after an error in building it")

const funcNameField = 1

// NamedFunc refers to a function that a graph already holds, as an imported one may.
// The empty name stands for no function.
func NamedFunc(name string) *Func {
	if !utf8.ValidString(name) {
		return nil
	}
	return &Func{name: name, reference: wire.AppendBytes(nil, funcNameField, name)}
}

// NewFunc makes a function from the nodes that build adds to body. Package op has a handier form.
//
// Outputs of other graphs that the body uses are captured: each op that takes the function passes
// them on as further arguments. Every stateful node of the body runs, used or not.
func NewFunc(parameters []DataType, build func(body *Graph, args []Output) ([]Output, error)) (*Func, error) {
	g := NewGraph()
	if err := g.checkWith(); err != nil {
		return nil, err
	}
	if build == nil {
		return nil, invalidf("the body of a function is nil")
	}
	body := &funcBody{
		standIns: map[captureKey]C.TF_Output{},
		inputs:   map[*C.TF_Operation]bool{},
		variants: map[string]*Func{},
	}
	g.body = body
	args, err := convertAll(parameters, g.addFuncInput)
	if err != nil {
		return nil, err
	}
	if body.parameters, err = convertAll(args, g.ownOutput); err != nil {
		return nil, err
	}
	results, err := build(g, args)
	if err != nil {
		return nil, err
	}
	if body.results, err = convertAll(results, g.reach); err != nil {
		return nil, prefixError("a result of the function", err)
	}
	if err := g.finishBody(); err != nil {
		return nil, err
	}
	plain, err := g.compile(body.captures, false)
	if err != nil {
		return nil, err
	}
	return &Func{plain.name, plain.reference, plain.library, g}, nil
}

// Name returns the name by which graphs know the function.
func (f *Func) Name() string {
	if f == nil {
		return ""
	}
	return f.name
}

func (g *Graph) addFuncInput(dtype DataType) (Output, error) {
	name := fmt.Sprint("func_input_", len(g.body.inputs))
	op, err := g.AddOperation(OpSpec{Type: "Placeholder", Name: name, Attrs: map[string]any{"dtype": dtype}})
	if err != nil {
		return Output{}, err
	}
	g.body.inputs[op.c] = true
	return op.Output(0), nil
}

// Capture lets the body of a function use an eager tensor, such as a variable.
// The handle must be open whenever an op takes the function.
func (g *Graph) Capture(handle *TensorHandle) (Output, error) {
	if err := g.checkWith(); err != nil {
		return Output{}, err
	}
	if g.body == nil {
		return Output{}, invalidf("only a function that runs eagerly can capture a TensorHandle")
	}
	if err := handle.acquire(); err != nil {
		return Output{}, err
	}
	defer handle.release()
	return g.capture(captured{handle: handle})
}

func (g *Graph) capture(value captured) (Output, error) {
	body := g.body
	body.mu.Lock()
	defer body.mu.Unlock()
	if body.isFinished {
		return Output{}, errorf(FailedPrecondition, "the function is already built")
	}
	if standIn, ok := body.standIns[value.key()]; ok {
		return g.output(standIn), nil
	}
	standIn, err := g.addFuncInput(value.dataType())
	if err != nil {
		return Output{}, err
	}
	body.captures = append(body.captures, value)
	body.standIns[value.key()] = standIn.c()
	// The shape is no attr of the placeholder, since the hash in a function's name would omit it.
	shape := value.output.Shape()
	return standIn, g.change(func(status *C.TF_Status) {
		C.TF_GraphSetTensorShape(g.c, standIn.c(), cDims(shape.dims), C.int(shape.NumDimensions()), status)
	})
}

func (g *Graph) finishBody() error {
	body := g.body
	body.mu.Lock()
	defer body.mu.Unlock()
	body.isFinished = true
	var effects []*Operation
	for _, op := range g.Operations() {
		if op := op; !body.inputs[op.c] {
			body.nodes = append(body.nodes, op.c)
			if def, err := lookUpOp(op.Type()); err != nil || def.isStateful {
				body.effects, effects = append(body.effects, op.c), append(effects, &op)
			}
		}
	}
	if len(effects) == 0 {
		return nil
	}
	// Once a session has inlined a call, its results are all that later nodes wait for.
	done, err := g.AddOperation(OpSpec{Type: "NoOp", Name: "func_effects", ControlDependencies: effects})
	if err != nil {
		return err
	}
	body.nodes = append(body.nodes, done.c)
	for i, result := range body.results {
		spec := OpSpec{Type: "Identity", Name: fmt.Sprint("func_result_", i), ControlDependencies: []*Operation{done}}
		spec.Input = []Input{g.output(result)}
		op, err := g.AddOperation(spec)
		if err != nil {
			return err
		}
		body.results[i], body.nodes = op.Output(0).c(), append(body.nodes, op.c)
	}
	return nil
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

func (g *Graph) define(inputs, results []C.TF_Output) (*funcDef, error) {
	const appendHash = 1
	def, body := &funcDef{}, g.body
	err := g.change(func(status *C.TF_Status) {
		def.c = C.TF_GraphToFunctionWithControlOutputs(g.c, cString("go_func"), appendHash,
			C.int(len(body.nodes)), first(body.nodes), C.int(len(inputs)), first(inputs),
			C.int(len(results)), first(results), nil,
			C.int(len(body.effects)), first(body.effects), nil, nil, nil, status)
	})
	if err != nil {
		return nil, err
	}
	def.name = C.GoString(C.TF_FunctionName(def.c))
	g.funcs.Range(func(_, callee any) bool {
		def.callees = append(def.callees, callee.(*funcDef))
		return true
	})
	runtime.SetFinalizer(def, func(def *funcDef) { C.TF_DeleteFunction(def.c) })
	return def, nil
}

func (def *funcDef) asFunc() *Func {
	f := NamedFunc(def.name)
	f.library = append(slices.Clip(def.callees), def)
	return f
}

func (g *Graph) addFuncs(library []*funcDef) error {
	for _, def := range library {
		if _, ok := g.funcs.Load(def.name); ok {
			continue
		}
		if err := g.change(func(status *C.TF_Status) { C.TF_GraphCopyFunction(g.c, def.c, nil, status) }); err != nil {
			return err
		}
		g.funcs.Store(def.name, def)
	}
	return nil
}

func (g *Graph) decodeFunc(reference []byte) *Func {
	name := string(wire.Find(wire.Parse(reference), funcNameField).Data)
	if def, ok := g.funcs.Load(name); ok {
		return def.(*funcDef).asFunc()
	}
	return &Func{name: name, reference: reference}
}
