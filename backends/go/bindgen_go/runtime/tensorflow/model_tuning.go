package tensorflow

import (
	"maps"
	"slices"
)

// Variables returns the model's variables by name. The first call of this, of CallEager or of Func
// copies the model's state to ctx. From then on signatures and Save use that copy, which Session
// does not see, and ctx must stay open.
func (m *SavedModel) Variables(ctx *Context) (map[string]*Variable, error) {
	c, err := m.eagerCopy(ctx)
	if err != nil {
		return nil, err
	}
	return maps.Clone(c.variables), nil
}

// TrainableVariables returns those of Variables that the model's author meant to be trained.
func (m *SavedModel) TrainableVariables(ctx *Context) (map[string]*Variable, error) {
	c, err := m.eagerCopy(ctx)
	if err != nil {
		return nil, err
	}
	variables := maps.Clone(c.variables)
	maps.DeleteFunc(variables, func(name string, _ *Variable) bool { return !c.trainable[name] })
	return variables, nil
}

// denseWiring returns a signature that has one tensor for each key, and the state to run it on.
func (m *SavedModel) denseWiring(ctx *Context, signature string) (*wiring, *eagerCopy, error) {
	w, err := m.wiring(signature)
	if err != nil {
		return nil, nil, err
	}
	for _, p := range append(slices.Clip(w.inputs), w.outputs...) {
		if p.Layout != DenseLayout {
			return nil, nil, errorf(Unimplemented, "%s is %s, so only Call and CallStruct can run it", p.subject, p.describe())
		}
	}
	c, err := m.eagerCopy(ctx)
	return w, c, err
}

// CallEager runs a signature of dense tensors as an op of ctx, so that a tape records it.
func (m *SavedModel) CallEager(ctx *Context, signature string, inputs map[string]*TensorHandle) (map[string]*TensorHandle, error) {
	w, c, err := m.denseWiring(ctx, signature)
	if err != nil {
		return nil, err
	}
	check := func(p *port, h *TensorHandle) ([]*TensorHandle, error) {
		sizes, err := h.Shape()
		if err != nil {
			return nil, prefixError(p.subject, err)
		}
		return []*TensorHandle{h}, checkPart(h.dtype, MakeShape(sizes...), p.DType, p.Shape, p.subject)
	}
	fed, values, err := gatherFeeds(w, inputs, check, func(p *port) (*TensorHandle, error) {
		t, err := p.storedDefault()
		if err != nil {
			return nil, err
		}
		defer t.Close()
		return NewTensorHandle(t)
	})
	if err != nil {
		return nil, err
	}
	results, err := c.run(ctx, fed, values, tensorsOf(w.outputs), nil)
	if err != nil {
		return nil, explain(err, "the signature %q", signature)
	}
	outputs := make(map[string]*TensorHandle, len(results))
	for i, p := range w.outputs {
		outputs[p.key] = results[i]
	}
	return outputs, nil
}

// Func returns a signature of dense tensors as a function, for the body of another to call. It
// takes every input, and captures the model's variables.
func (m *SavedModel) Func(ctx *Context, signature string) (FuncSignature, error) {
	w, c, err := m.denseWiring(ctx, signature)
	if err != nil {
		return FuncSignature{}, err
	}
	part, err := c.cut(tensorsOf(w.inputs), tensorsOf(w.outputs), nil)
	if err != nil {
		return FuncSignature{}, err
	}
	var result FuncSignature
	var specs []TensorSpec
	for _, p := range w.inputs {
		result.Inputs, specs = append(result.Inputs, p.key), append(specs, TensorSpec{p.DType, p.Shape})
	}
	var types []DataType
	for _, p := range w.outputs {
		result.Outputs, types = append(result.Outputs, p.key), append(types, p.DType)
	}
	result.Func, err = NewShapedFunc(specs, func(body *Graph, args []Output) ([]Output, error) {
		state, err := convertAll(part.state, body.Capture)
		if err != nil {
			return nil, err
		}
		call, err := body.AddOperation(OpSpec{
			Type: callOp, Name: "signature", Input: []Input{OutputList(append(args, state...))},
			Attrs: map[string]any{callFuncAttr: part.f, callTypesAttr: types},
		})
		for i := 0; i < len(types) && err == nil; i++ {
			err = body.setShape(call.Output(i), w.outputs[i].Shape)
		}
		return call.allOutputs(), err
	})
	return result, err
}

func tensorsOf(ports []*port) (tensors []Output) {
	for _, p := range ports {
		tensors = append(tensors, p.tensors...)
	}
	return tensors
}
