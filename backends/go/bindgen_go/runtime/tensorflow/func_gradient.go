package tensorflow

import "slices"

// gradientAttr holds, on a node that calls a function, the function that gives its gradient.
const gradientAttr = "_bindgen_gradient"

// WithGradient returns a function that computes what f does, but has the gradient that build adds
// to its body. Package op has a handier form.
//
// build gets the arguments of f, its results, and the gradient of each result. It returns the
// gradient of each argument, or a zero Output for a gradient of zero, and cannot capture anything.
func (f *Func) WithGradient(build func(body *Graph, args, results, gradients []Output) ([]Output, error)) (*Func, error) {
	if f == nil || f.source == nil || build == nil {
		return nil, invalidf("WithGradient needs a Func from NewFunc, and a function that builds its gradient")
	}
	var parameters []TensorSpec
	for _, parameter := range f.source.body.parameters {
		parameters = append(parameters, TensorSpec{DataType: f.source.output(parameter).DataType()})
	}
	count, results := len(parameters), f.source.body.specs
	specs := append(append(slices.Clip(parameters), results...), results...)
	backward, err := NewShapedFunc(specs, func(g *Graph, all []Output) ([]Output, error) {
		args, rest := all[:count:count], all[count:]
		gradients, err := build(g, args, slices.Clip(rest[:len(results)]), rest[len(results):])
		if err != nil {
			return nil, err
		}
		return completeGradients(g, args, gradients)
	})
	if err != nil {
		return nil, err
	}
	if len(backward.source.body.captures) > 0 {
		return nil, invalidf("the gradient of a function cannot capture values; make them parameters of the function")
	}
	return NewShapedFunc(parameters, func(g *Graph, args []Output) ([]Output, error) {
		return g.addCall(f, args, Attr{gradientAttr, backward})
	})
}

// addCall adds the one call of a body.
func (g *Graph) addCall(f *Func, args []Output, more ...Attr) ([]Output, error) {
	attrs := map[string]any{callFuncAttr: f}
	for _, attr := range more {
		attrs[attr.Name] = attr.Value
	}
	op, err := g.AddOperation(OpSpec{Type: callOp, Input: []Input{OutputList(args)}, Attrs: attrs})
	return op.allOutputs(), err
}

func completeGradients(g *Graph, args, gradients []Output) ([]Output, error) {
	if len(gradients) != len(args) {
		return nil, invalidf("the function has %d arguments, but got %d gradients", len(args), len(gradients))
	}
	gradients, m := slices.Clone(gradients), newGraphMachine(g, "zero/")
	for i, arg := range args {
		switch given := gradients[i]; {
		case given.Op == nil && (arg.DataType() == Resource || !arg.DataType().carriesGradient()):
			gradients[i] = arg // it only keeps the place
		case given.Op == nil:
			zeros, err := applyOne(m, "ZerosLike", arg)
			if err != nil {
				return nil, err
			}
			gradients[i] = zeros.(Output)
		case given.DataType() != arg.DataType() && arg.DataType() != Resource:
			return nil, invalidf("argument %d is of type %s, but its gradient is of type %s", i, arg.DataType(), given.DataType())
		}
	}
	return gradients, nil
}

// throughCall returns the gradients of the arguments of a call. Unlike a rule, it can leave out
// those that are not wanted, and the ops that lead only to them.
func (w *walk) throughCall(e *entry, isWanted []bool) ([]any, error) {
	seeds, _ := convertAll(e.outputs, w.gradient)
	if backward, _ := e.attr(gradientAttr); backward != nil {
		return w.throughCustom(e, backward, seeds, isWanted)
	}
	f, err := e.attr(callFuncAttr)
	if err != nil {
		return nil, err
	}
	args, err := convertAll(e.inputs, w.value)
	if err != nil {
		return nil, err
	}
	return pullBack(w.m, f, args, seeds, isWanted)
}

func (w *walk) throughCustom(e *entry, backward any, seeds []any, isWanted []bool) ([]any, error) {
	code, err := codeOf(backward)
	if err != nil {
		return nil, err
	}
	count := len(code.results)
	if slices.Contains(isWanted[count:], true) {
		return nil, errorf(Unimplemented, "a function with a gradient of its own gives none for a value that it captured; make that a parameter")
	}
	numbers := append(slices.Clip(e.inputs[:count]), e.outputs...)
	gradients, err := newReplay(w.m, code, func(i int) (any, error) {
		if i < len(numbers) {
			return w.value(numbers[i])
		}
		if seed := seeds[i-len(numbers)]; seed != nil {
			return dense(w.m, seed)
		}
		result, err := w.value(e.outputs[i-len(numbers)])
		if err != nil {
			return nil, err
		}
		return applyOne(w.m, "ZerosLike", result)
	}).runAll()
	for i, number := range code.results {
		if err == nil && code.types[number] == Resource {
			gradients[i] = nil
		}
	}
	return append(gradients, make([]any, len(e.inputs)-count)...), err
}

func (e *entry) hasOwnGradient() bool {
	backward, _ := e.attr(gradientAttr)
	return backward != nil
}
