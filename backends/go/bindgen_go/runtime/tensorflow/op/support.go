package op

import (
	tf "tfsdk/tensorflow"
	"tfsdk/tensorflow/internal/resource"
)

// What the wrappers share. Inlining these into each of them would only slow the build.

type optionalAttr map[string]any

//go:noinline
func setAttr(name string, value any) func(optionalAttr) {
	return func(attrs optionalAttr) { attrs[name] = value }
}

//go:noinline
func (attrs optionalAttr) apply(option func(optionalAttr)) {
	if option != nil {
		option(attrs)
	}
}

func (attrs optionalAttr) nameResource(attr string) {
	if resource.NeedsName(attrs[attr], attrs[resource.NodeNameSharing]) {
		attrs[attr] = resource.NewName()
	}
}

// A node hands out the outputs of an operation in order. After an error they are zero values.
type node struct {
	scope *Scope
	op    *tf.Operation
	taken int
}

//go:noinline
func addNode(scope *Scope, opType string, attrs optionalAttr, inputs ...tf.Input) node {
	return node{scope: scope, op: scope.AddOperation(tf.OpSpec{Type: opType, Input: inputs, Attrs: attrs})}
}

//go:noinline
func (n *node) next() tf.Output {
	if n.op == nil {
		return tf.Output{}
	}
	n.taken++
	return n.op.Output(n.taken - 1)
}

//go:noinline
func (n *node) take(count int) []tf.Output {
	outputs := make([]tf.Output, count)
	for i := range outputs {
		outputs[i] = n.next()
	}
	return outputs
}

// list takes the named output, whose length an attr decides.
func (n *node) list(name string) []tf.Output {
	if n.op == nil {
		return nil
	}
	count, err := n.op.OutputListSize(name)
	if err != nil { // the official package would record a nil error too
		n.scope.UpdateErr(n.op.Type(), err)
	}
	return n.take(count)
}
