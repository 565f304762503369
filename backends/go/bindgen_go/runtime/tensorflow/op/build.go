package op

import (
	"errors"
	"slices"
	"strings"

	tf "tfsdk/tensorflow"
)

// Const adds a constant. The value is a *tf.Tensor, or anything that tf.NewTensor takes.
func Const(scope *Scope, value any) (output tf.Output) {
	if scope.Err() != nil {
		return tf.Output{}
	}
	t, ok := value.(*tf.Tensor)
	if !ok {
		var err error
		if t, err = tf.NewTensor(value); err != nil {
			scope.UpdateErr("Const", err)
			return tf.Output{}
		}
		defer t.Close()
	}
	node := addNode(scope, "Const", optionalAttr{"dtype": t.DataType(), "value": t})
	return node.next()
}

// Gradients adds nodes that compute the derivatives of the sum of y with respect to each x.
// dx holds the incoming gradient of each y, and defaults to ones.
func Gradients(scope *Scope, y []tf.Output, x []tf.Output, dx ...tf.Output) (output []tf.Output) {
	if scope.Err() == nil && (len(scope.controls) > 0 || scope.device != "") {
		scope.UpdateErr("Gradients", errors.New("TensorFlow cannot give gradients a device or control dependencies"))
	}
	if scope.Err() == nil {
		nodes := scope.build.graph.Operations()
		prefix := scope.build.nodes.next(scope.prefix+"Gradients", func(prefix string) bool {
			return slices.ContainsFunc(nodes, func(node tf.Operation) bool {
				return strings.HasPrefix(node.Name()+"/", prefix+"/")
			})
		})
		var err error
		output, err = scope.build.graph.AddGradients(prefix, y, x, dx)
		scope.UpdateErr("Gradients", err)
	}
	if scope.Err() != nil {
		return make([]tf.Output, len(x)) // so that indexing works until the error is read
	}
	return output
}

// NewFunc builds a function for ops such as If, While and MapDataset, in graphs or eagerly.
//
// body is called once, with an argument for each of the parameters, and adds nodes to the scope
// that it is given. It may use tensors of the enclosing graph, or eager ones through [Capture].
func NewFunc(parameters []tf.DataType, body func(scope *Scope, args []tf.Output) []tf.Output) (*tf.Func, error) {
	if body == nil {
		return tf.NewFunc(parameters, nil)
	}
	return tf.NewFunc(parameters, func(g *tf.Graph, args []tf.Output) ([]tf.Output, error) {
		scope := NewScopeWithGraph(g)
		results := body(scope, args)
		_, err := scope.Finalize()
		return results, err
	})
}

// Func is [NewFunc] with the error left in scope.
func Func(scope *Scope, parameters []tf.DataType, body func(scope *Scope, args []tf.Output) []tf.Output) *tf.Func {
	if scope.Err() != nil {
		return nil
	}
	f, err := NewFunc(parameters, body)
	scope.UpdateErr("Func", err)
	return f
}

// Capture lets the body of a function use an eager tensor, such as a variable.
func Capture(scope *Scope, handle *tf.TensorHandle) tf.Output {
	if scope.Err() != nil {
		return tf.Output{}
	}
	output, err := scope.build.graph.Capture(handle)
	scope.UpdateErr("Capture", err)
	return output
}
