package op

import (
	"slices"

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

// addRefNode adds an op that takes refs, which other ops read through an Identity.
//
//go:noinline
func addRefNode(scope *Scope, opType string, attrs optionalAttr, inputs ...tf.Input) node {
	return node{scope: scope, op: scope.AddOperation(tf.OpSpec{Type: opType, Input: inputs, Attrs: attrs})}
}

//go:noinline
func addNode(scope *Scope, opType string, attrs optionalAttr, inputs ...tf.Input) node {
	for i := 0; i < len(inputs) && opType != "Identity"; i++ {
		switch input := inputs[i].(type) {
		case tf.Output:
			if isRef(input) {
				inputs[i] = read(scope, input)
			}
		case tf.OutputList:
			if slices.ContainsFunc(input, isRef) {
				values := slices.Clone(input)
				for j, output := range values {
					if isRef(output) {
						values[j] = read(scope, output)
					}
				}
				inputs[i] = values
			}
		}
	}
	return addRefNode(scope, opType, attrs, inputs...)
}

const refOffset = 100 // a ref's type is its element type plus this

func isRef(output tf.Output) bool { return output.Op != nil && output.DataType() > refOffset }

// read returns the value of a ref. The gradients of some ops crash on the ref itself.
func read(scope *Scope, ref tf.Output) tf.Output {
	node := addRefNode(scope.SubScope("read"), "Identity", nil, ref)
	return node.next()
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
