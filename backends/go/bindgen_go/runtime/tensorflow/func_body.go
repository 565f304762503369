package tensorflow

// #include "glue.h"
import "C"

import (
	"fmt"
	"slices"
	"sync"
)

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
	return v.output.DataType().withoutRef()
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
	assigned   sync.Map // has the C.TF_Output of each variable that is known to have a value

	takes    []TensorSpec // of the parameters
	specs    []TensorSpec // of the results
	elements []TensorSpec // of the last result, if that is a dataset

	order     sync.Mutex
	places    map[*C.TF_Operation]int // of each stateful node, counting from 1
	lastPlace *C.TF_Operation
	changedAt map[C.TF_Output]int // the place of the last node that changes each resource
}

// newBody returns the graph of a new function, and its arguments.
func newBody(parameters []TensorSpec) (*Graph, []Output, error) {
	g := NewGraph()
	if err := g.checkWith(); err != nil {
		return nil, nil, err
	}
	g.body = &funcBody{
		standIns:  map[captureKey]C.TF_Output{},
		inputs:    map[*C.TF_Operation]bool{},
		variants:  map[string]*Func{},
		places:    map[*C.TF_Operation]int{},
		changedAt: map[C.TF_Output]int{},
		takes:     slices.Clone(parameters),
	}
	args, err := convertAll(parameters, func(spec TensorSpec) (Output, error) {
		arg, err := g.addFuncInput(spec.DataType)
		if err != nil {
			return Output{}, err
		}
		if g.body.parameters = append(g.body.parameters, arg.c()); spec.Shape.dims == nil || spec.DataType.isHandle() {
			return arg, nil
		}
		// The optimizer would fold what follows from the shape, and then drop the check.
		attrs := map[string]any{"shape": spec.Shape, "_grappler_do_not_remove": true}
		op, err := g.AddOperation(OpSpec{Type: "EnsureShape", Name: arg.Op.Name() + "/shape", Input: []Input{arg}, Attrs: attrs})
		return op.Output(0), err
	})
	return g, args, err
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

// Capture lets the body of a function use an eager tensor. The handle must be open whenever an op
// takes the function. The Ref of a variable gives its value at this place in the body.
// In a graph for a session, the tensor becomes a constant.
func (g *Graph) Capture(handle *TensorHandle) (Output, error) {
	if err := g.checkWith(); err != nil {
		return Output{}, err
	}
	if handle.isRef() {
		return g.captureValue(handle.variable)
	}
	if err := handle.acquire(); err != nil {
		return Output{}, err
	}
	defer handle.release()
	return g.captureHeld(handle)
}

// captureHeld also takes a closed handle that the runtime still holds.
func (g *Graph) captureHeld(handle *TensorHandle) (Output, error) {
	if g.body == nil {
		return g.addConstant(handle)
	}
	if !handle.life.acquireHeld() {
		return Output{}, closedError("a captured TensorHandle")
	}
	defer handle.release()
	return g.capture(captured{handle: handle})
}

// addConstant serves a graph for a session, which cannot reach the tensors of a context.
func (g *Graph) addConstant(handle *TensorHandle) (Output, error) {
	if handle.dtype.isHandle() {
		return Output{}, invalidf("only a function that runs eagerly can capture a variable, or another %s", handle.dtype)
	}
	t, err := handle.ToTensor()
	if err != nil {
		return Output{}, err
	}
	defer t.Close()
	op, err := g.AddOperation(OpSpec{Type: "Const", Name: g.freeName("captured"), Attrs: map[string]any{"dtype": t.dtype, "value": t}})
	return op.Output(0), err
}

func (g *Graph) captureValue(v *Variable) (Output, error) {
	variable, err := g.Capture(v.handle)
	if err != nil {
		return Output{}, err
	}
	name := g.freeName(variable.Op.Name() + "/read")
	op, err := g.AddOperation(OpSpec{Type: "ReadVariableOp", Name: name, Input: []Input{variable}, Attrs: map[string]any{"dtype": v.dtype}})
	if err != nil {
		return Output{}, err
	}
	return op.Output(0), g.setShape(op.Output(0), v.shape)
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
	shape, hasValue := value.output.Shape(), value.output.isAssigned()
	if h := value.handle; h != nil {
		sizes, err := h.dims()
		if err != nil {
			return Output{}, err
		}
		shape, hasValue = shapeOf(sizes), h.hasValue.Load()
	}
	if hasValue {
		body.assigned.Store(standIn.c(), true)
	}
	return standIn, g.setShape(standIn, shape)
}

func (g *Graph) setShape(output Output, shape Shape) error {
	return g.change(func(status *C.TF_Status) {
		C.TF_GraphSetTensorShape(g.c, output.c(), cDims(shape.dims), C.int(shape.NumDimensions()), status)
	})
}

// isAssigned reports whether the output is a variable, in a body, that is known to have a value.
func (p Output) isAssigned() bool {
	if !p.Op.exists() || p.Op.g.body == nil {
		return false
	}
	_, ok := p.Op.g.body.assigned.Load(p.c())
	return ok
}

// addInOrder adds a stateful node to a body, to run after the one before it.
func (g *Graph) addInOrder(p *nodePlan) (*Operation, error) {
	body := g.body
	body.order.Lock()
	defer body.order.Unlock()
	if body.lastPlace != nil && !slices.Contains(p.controls, body.lastPlace) {
		p.controls = append(p.controls, body.lastPlace)
	}
	op, err := p.finish(g)
	if err != nil {
		return nil, err
	}
	body.lastPlace, body.places[op.c] = op.c, len(body.places)+1
	for _, input := range p.outputs {
		if p.conduct&changesResource != 0 && g.output(input).DataType() == Resource {
			body.changedAt[input] = len(body.places)
		}
	}
	return op, nil
}

// isChangedAfter reports whether a later node of a body changes a resource that op takes.
func (g *Graph) isChangedAfter(op *Operation, input Output) bool {
	if g.body == nil {
		return false
	}
	g.body.order.Lock()
	defer g.body.order.Unlock()
	place := g.body.places[op.c]
	return place > 0 && g.body.changedAt[input.c()] > place
}

func (g *Graph) finishBody(results []Output) (err error) {
	body := g.body
	if body.results, err = convertAll(results, g.reach); err != nil {
		return prefixError("a result of the function", err)
	}
	for _, result := range results {
		body.specs = append(body.specs, TensorSpec{result.DataType().withoutRef(), result.Shape()})
		body.elements = elementsOf(result)
	}
	body.mu.Lock()
	defer body.mu.Unlock()
	body.isFinished = true
	var effects []*Operation
	for _, op := range g.Operations() {
		if op := op; !body.inputs[op.c] {
			body.nodes = append(body.nodes, op.c)
			// Imported nodes have no place in the order.
			if def, err := lookUpOp(op.Type()); err != nil || body.places[op.c] > 0 || def.ownConduct&isOrdered != 0 {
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

// elementsOf describes the elements of a dataset by the attrs of the node that makes it.
func elementsOf(dataset Output) (elements []TensorSpec) {
	if dataset.DataType() != Variant {
		return nil
	}
	types, err := AttrAs[[]DataType](dataset.Op, "output_types")
	if err != nil {
		types, _ = AttrAs[[]DataType](dataset.Op, "Toutput_types")
	}
	shapes, _ := AttrAs[[]Shape](dataset.Op, "output_shapes")
	for i := 0; i < min(len(types), len(shapes)); i++ {
		elements = append(elements, TensorSpec{types[i], shapes[i]})
	}
	return elements
}
