package tensorflow

// #include "glue.h"
import "C"

import (
	"runtime"
	"slices"
	"strconv"
	"strings"
)

// OutputGradient is a [Gradient] in a graph. Values is a zero Output where there is none, and
// Indices unless the gradient is sparse.
type OutputGradient struct{ Values, Indices Output }

// AddGradients adds nodes that compute the derivatives of the sum of y with respect to each x.
// dx holds the incoming gradient of each y, or is empty for ones. An empty prefix picks a free one.
//
// It is an error if no y depends on an x. An x gets a zero Output if every path from it passes an
// op that has no gradient by nature, such as StopGradient.
func (g *Graph) AddGradients(prefix string, y []Output, x []Output, dx []Output) ([]Output, error) {
	gradients, err := g.addGradients(prefix, y, x, dx, false)
	if err != nil {
		return nil, err
	}
	return convertAll(gradients, func(gradient OutputGradient) (Output, error) { return gradient.Values, nil })
}

// AddSparseGradients is [Graph.AddGradients], except that the handle of a variable may get a sparse
// gradient, and that an x on which no y depends is no error.
func (g *Graph) AddSparseGradients(prefix string, y []Output, x []Output, dx []Output) ([]OutputGradient, error) {
	return g.addGradients(prefix, y, x, dx, true)
}

func (g *Graph) addGradients(prefix string, y, x, dx []Output, mayBeSparse bool) (_ []OutputGradient, err error) {
	if err := g.checkWith(prefix); err != nil {
		return nil, err
	}
	if len(y) == 0 || len(x) == 0 || (len(dx) != 0 && len(dx) != len(y)) {
		return nil, invalidf("gradients need a y, an x, and no dx or one for each y; got %d, %d and %d", len(y), len(x), len(dx))
	}
	all, err := convertAll(append(append(slices.Clip(y), x...), dx...), func(output Output) (Output, error) {
		c, err := g.reach(output)
		return g.output(c), err
	})
	if err == nil {
		prefix, err = g.gradientPrefix(prefix)
	}
	if err != nil {
		return nil, err
	}
	y, x, dx = all[:len(y)], all[len(y):][:len(x)], all[len(y)+len(x):]
	past := graphHistory{g: g, firsts: map[*C.TF_Operation]int32{}}
	yNumbers, err := convertAll(y, past.number)
	if err != nil {
		return nil, err
	}
	for _, source := range x {
		if _, isReached := past.firsts[source.Op.c]; !isReached && !mayBeSparse {
			return nil, invalidf("no y depends on %s, so it has no gradient", source.Op.Name())
		}
	}
	xNumbers, err := convertAll(x, past.number)
	if err != nil {
		return nil, err
	}
	m := newGraphMachine(g, prefix+"/")
	seeds, err := seedsFor(m, listOf(y), listOf(dx))
	if err != nil {
		return nil, err
	}
	w := walk{history: &past.history, m: m, value: func(number int32) (any, error) { return past.outputs[number], nil }}
	w.begin = func(e *entry) { m.forward = e.node }
	found, err := w.run(yNumbers, seeds, xNumbers)
	gradients := make([]OutputGradient, len(found))
	for i := 0; i < len(found) && err == nil; i++ {
		gradients[i], err = m.exportGradient(found[i], mayBeSparse && x[i].DataType() == Resource)
	}
	return gradients, err
}

// gradientPrefix checks that no node has the prefix, or finds one that none has.
func (g *Graph) gradientPrefix(prefix string) (string, error) {
	taken := map[string]bool{}
	for _, op := range g.Operations() {
		name := op.Name()
		if prefix != "" && strings.HasPrefix(name+"/", prefix+"/") {
			return "", invalidf("the prefix %q is taken by the node %s", prefix, name)
		}
		top, _, _ := strings.Cut(name, "/")
		taken[top] = true
	}
	if prefix != "" {
		return prefix, nil
	}
	prefix = "gradients"
	for number := 1; taken[prefix]; number++ {
		prefix = "gradients_" + strconv.Itoa(number)
	}
	return prefix, nil
}

func (m *graphMachine) exportGradient(gradient any, mayBeSparse bool) (_ OutputGradient, err error) {
	if !mayBeSparse {
		gradient, err = dense(m, gradient)
	}
	if gradient == nil || err != nil {
		return OutputGradient{}, err
	}
	parts := append(itemsOf[Output](flattened([]any{gradient})), Output{})
	// An update that uses one gradient must wait until the others have read their variables again.
	if mustWait := m.g.body == nil && m.stateful != nil; mustWait || !strings.HasPrefix(parts[0].Op.Name(), m.prefix) {
		spec := OpSpec{Type: "Identity", Input: []Input{parts[0]}, ControlDependencies: slices.Clip(m.stateful)}
		op, err := m.add(spec.Type, spec)
		return OutputGradient{op.Output(0), parts[1]}, err
	}
	return OutputGradient{parts[0], parts[1]}, nil
}

// A graphHistory lists the nodes of a graph that some outputs depend on.
type graphHistory struct {
	history
	g       *Graph
	outputs []Output                  // by number
	firsts  map[*C.TF_Operation]int32 // the number of each node's first output
}

// number adds the output's node, after all that it depends on. A cycle, which only the nodes of a
// lowered loop can form, ends where it began.
func (h *graphHistory) number(output Output) (int32, error) {
	op := output.Op
	if start, ok := h.firsts[op.c]; ok {
		return start + int32(output.Index), nil
	}
	e, start := entry{node: op, device: op.Device()}, int32(len(h.outputs))
	h.firsts[op.c] = start
	for _, output := range op.allOutputs() {
		e.outputs = append(e.outputs, int32(len(h.outputs)))
		h.outputs, h.types = append(h.outputs, output), append(h.types, output.DataType().withoutRef())
	}
	inputs := op.allInputs()
	var err error
	if e.inputs, err = convertAll(inputs, h.number); err != nil {
		return 0, err
	}
	if err := h.describe(&e, inputs); err != nil {
		return 0, err
	}
	h.entries = append(h.entries, e)
	return start + int32(output.Index), nil
}

func (h *graphHistory) describe(e *entry, inputs []Output) (err error) {
	op := e.node
	defer runtime.KeepAlive(op)
	if e.def, err = lookUpOp(op.Type()); err != nil {
		// The type of a node can also name a function.
		e.attrs, e.node = []Attr{{callFuncAttr, decodeFunc(NamedFunc(op.Type()).reference, h.g.funcDef)}}, nil
		e.def, err = lookUpOp(callOp)
		return err
	}
	if e.def.hasFuncs && !e.hasOwnGradient() {
		e.isStale = func() bool {
			return slices.ContainsFunc(inputs, func(input Output) bool { return h.g.isChangedAfter(op, input) })
		}
	}
	if !e.def.hasLists {
		return nil
	}
	return withStatus(func(status *C.TF_Status) {
		for _, arg := range e.def.inputs {
			e.counts = append(e.counts, int32(C.TF_OperationInputListLength(op.c, cString(arg.name), status)))
		}
		for _, arg := range e.def.outputs {
			e.counts = append(e.counts, int32(C.TF_OperationOutputListLength(op.c, cString(arg.name), status)))
		}
	})
}
