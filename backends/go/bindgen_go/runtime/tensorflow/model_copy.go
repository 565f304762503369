package tensorflow

// #include "glue.h"
import "C"

import (
	"context"
	"fmt"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"sync"

	"tfsdk/tensorflow/internal/field"
	"tfsdk/tensorflow/internal/resource"
	"tfsdk/tensorflow/internal/wire"
)

// An eagerCopy is a loaded model's state outside its session, where tapes and functions can reach it.
type eagerCopy struct {
	ctx       *Context
	graph     *Graph
	state     map[C.TF_Output]*TensorHandle // for each of the graph's resources and paths of assets
	variables map[string]*Variable
	trainable map[string]bool

	mu   sync.Mutex
	cuts map[string]*cut
}

// A cut is a part of the model's graph as a function, which takes the fed tensors and then state.
type cut struct {
	f     *Func
	state []*TensorHandle
}

// eagerCopy moves the model's state to ctx, if no call has done so.
func (m *SavedModel) eagerCopy(ctx *Context) (*eagerCopy, error) {
	if m == nil || m.state == nil {
		return nil, errNoModel
	}
	m.state.copying.Lock()
	defer m.state.copying.Unlock()
	if err := ctx.acquire(); err != nil {
		return nil, err
	}
	defer ctx.shared.release()
	if c := m.state.copied.Load(); c != nil {
		if c.ctx.shared != ctx.shared {
			return nil, errorf(FailedPrecondition, "the model's variables belong to another Context")
		}
		return c, nil
	}
	if err := m.Session.enter(); err != nil {
		return nil, err
	}
	m.Session.callers.Done()
	c := &eagerCopy{
		ctx: &Context{shared: ctx.shared}, graph: m.Graph,
		state: map[C.TF_Output]*TensorHandle{}, variables: map[string]*Variable{}, cuts: map[string]*cut{},
	}
	if err := c.fill(m, m.metaGraph()); err != nil {
		return nil, explain(err, "cannot copy the model's state")
	}
	m.state.copied.Store(c)
	return c, nil
}

func (c *eagerCopy) fill(m *SavedModel, meta *metaGraph) error {
	c.trainable = meta.trainable()
	for _, op := range c.graph.Operations() {
		op := op
		if err := c.remake(&op); err != nil {
			return err
		}
	}
	if meta.hasSaver() {
		// Only the model's own saver knows all of its state.
		if err := withTemporaryPrefix(func(prefix string) error {
			if err := m.saveFromSession(meta, prefix); err != nil {
				return err
			}
			return c.runWithPrefix(meta, meta.restore, prefix)
		}); err != nil {
			return err
		}
	}
	// The set-up keeps the paths of assets in variables, which are no part of the state.
	unsaved := slices.DeleteFunc(sortedKeys(c.variables), c.hasValue)
	for name, file := range meta.assets() {
		tensor, err := c.graph.Output(name)
		if err != nil {
			return err
		}
		path, err := handlesOf(filepath.Join(m.state.folder, "assets", file))
		if err != nil {
			return err
		}
		c.state[tensor.c()] = path[0]
	}
	if setUp := meta.setUp(); setUp != nil {
		if _, err := c.run(c.ctx, nil, nil, nil, setUp); err != nil {
			return err
		}
	}
	for _, name := range unsaved {
		if !c.hasValue(name) {
			return errorf(FailedPrecondition, lostVariable, name)
		}
		delete(c.variables, name)
	}
	return nil
}

func (c *eagerCopy) hasValue(name string) bool {
	answer, _ := c.ctx.one("VarIsInitializedOp", nil, c.variables[name].handle)
	defer answer.Close()
	value, _ := answer.Value()
	return value == true
}

// remake makes the resource of a node that has one. Without its names, it is this model's alone.
func (c *eagerCopy) remake(op *Operation) error {
	if op.NumInputs() > 0 || op.NumOutputs() != 1 || strings.HasPrefix(op.Name(), gatePrefix) {
		return nil
	}
	if dtype := op.Output(0).DataType(); dtype != dtype.withoutRef() {
		return errorf(Unimplemented, "%s is a ref, so only the model's session can run it: export the model with resource variables", op.Name())
	} else if dtype != Resource {
		return nil
	}
	def, err := lookUpOp(op.Type())
	if err != nil {
		return err
	}
	var attrs []Attr
	if def.facts.NameAttr != "" {
		attrs = append(attrs, Attr{def.facts.NameAttr, resource.Anonymous})
	}
	for name, value := range op.rawAttrs() {
		if !slices.Contains([]string{"container", "shared_name", resource.NodeNameSharing}, name) && name[0] != '_' {
			attrs = append(attrs, Attr{name, rawAttr(value)})
		}
	}
	handle, err := c.ctx.one(op.Type(), attrs)
	if c.state[op.Output(0).c()] = handle; err != nil || op.Type() != "VarHandleOp" {
		return err
	}
	dtype, _ := AttrAs[DataType](op, "dtype")
	shape, err := AttrAs[Shape](op, "shape")
	c.variables[op.Name()] = variableOf(handle, dtype, shape)
	return err
}

// rawAttrs returns each attr of the node as a serialized AttrValue.
func (op *Operation) rawAttrs() map[string][]byte {
	defer runtime.KeepAlive(op)
	node, _ := readBuffer(func(buffer *C.TF_Buffer, status *C.TF_Status) { C.TF_OperationToNodeDef(op.c, buffer, status) })
	return entriesOf(wire.Parse(node), field.NodeDefAttr)
}

// cut returns what a session would run for these fetches and this target, which may be nil.
func (c *eagerCopy) cut(fed, fetches []Output, target *Operation) (*cut, error) {
	inputs, _ := convertAll(fed, c.graph.ownOutput)
	results, _ := convertAll(fetches, c.graph.ownOutput)
	key := fmt.Sprint(inputs, results, target.Name())
	c.mu.Lock()
	defer c.mu.Unlock()
	if known := c.cuts[key]; known != nil {
		return known, nil
	}
	made := new(cut)
	var nodes, targets []*C.TF_Operation
	isSeen := map[*C.TF_Operation]bool{}
	for _, input := range inputs {
		isSeen[input.oper] = true
	}
	reach := func(tensor C.TF_Output) {
		if handle := c.state[tensor]; handle != nil && !isSeen[tensor.oper] {
			inputs, made.state = append(inputs, tensor), append(made.state, handle)
		} else if !isSeen[tensor.oper] {
			nodes = append(nodes, tensor.oper)
		}
		isSeen[tensor.oper] = true
	}
	if target != nil {
		targets = append(targets, target.c)
		reach(C.TF_Output{oper: target.c})
	}
	for _, result := range results {
		reach(result)
	}
	for i := 0; i < len(nodes); i++ {
		op := c.graph.operation(nodes[i])
		for _, input := range op.allInputs() {
			reach(input.c())
		}
		for _, control := range op.controlInputs() {
			reach(C.TF_Output{oper: control})
		}
	}
	var function *C.TF_Function
	const appendHash = 1
	err := c.graph.change(func(status *C.TF_Status) {
		function = C.TF_GraphToFunctionWithControlOutputs(c.graph.c, cString("model_part"), appendHash,
			C.int(len(nodes)), first(nodes), C.int(len(inputs)), first(inputs), C.int(len(results)), first(results), nil,
			C.int(len(targets)), first(targets), nil, nil, nil, status)
	})
	if err != nil {
		return nil, err
	}
	defer C.TF_DeleteFunction(function)
	if made.f, err = c.graph.functionBeside(function); err == nil {
		c.cuts[key] = made
	}
	return made, err
}

// functionBeside is [Graph.function] for one that calls the graph's functions but is not among them.
func (g *Graph) functionBeside(function *C.TF_Function) (*Func, error) {
	name := C.GoString(C.TF_FunctionName(function))
	message, err := serializeFunc(function)
	g.imported.mu.Lock()
	if err == nil {
		err = g.listFuncs()
	}
	if g.imported.defs == nil {
		g.imported.messages, g.imported.defs = map[string][]byte{}, map[string]*funcDef{}
	}
	g.imported.messages[name] = message
	g.imported.mu.Unlock()
	if err != nil {
		return nil, err
	}
	return g.function(name)
}

func (c *eagerCopy) run(ctx *Context, fed []Output, values []*TensorHandle, fetches []Output, target *Operation) ([]*TensorHandle, error) {
	part, err := c.cut(fed, fetches, target)
	if err != nil {
		return nil, err
	}
	results, err := part.f.Call(ctx, append(slices.Clip(values), part.state...)...)
	if target != nil {
		err = ctx.finish(err)
	}
	return results, err
}

func (c *eagerCopy) runWithPrefix(meta *metaGraph, target *Operation, prefix string) error {
	values, err := handlesOf(prefix)
	if err == nil {
		_, err = c.run(c.ctx, []Output{meta.prefix}, values, nil, target)
	}
	return err
}

func (c *eagerCopy) runTensors(stop context.Context, fed []Output, values []*Tensor, fetches []Output) ([]*Tensor, error) {
	handles, err := convertAll(values, NewTensorHandle)
	if err != nil {
		return nil, err
	}
	defer closeAll(handles)
	results, err := c.run(c.ctx.WithContext(stop), fed, handles, fetches, nil)
	if err != nil {
		return nil, err
	}
	defer closeAll(results)
	return convertAll(results, (*TensorHandle).ToTensor)
}
