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
	return addGradients(scope, (*tf.Graph).AddGradients, y, x, dx)
}

// SparseGradients is [Gradients], except that the handle of a variable may get a sparse gradient,
// and that an x on which no y depends is no error.
func SparseGradients(scope *Scope, y []tf.Output, x []tf.Output, dx ...tf.Output) []tf.OutputGradient {
	return addGradients(scope, (*tf.Graph).AddSparseGradients, y, x, dx)
}

func addGradients[T any](scope *Scope, add func(g *tf.Graph, prefix string, y, x, dx []tf.Output) ([]T, error), y, x, dx []tf.Output) (gradients []T) {
	if scope.Err() == nil && (len(scope.controls) > 0 || scope.device != "") {
		scope.UpdateErr("Gradients", errors.New("gradients take the devices of their ops, so their scope can have no device or control dependencies"))
	}
	if scope.Err() == nil {
		nodes := scope.build.graph.Operations()
		prefix := scope.build.nodes.next(scope.prefix+"Gradients", func(prefix string) bool {
			return slices.ContainsFunc(nodes, func(node tf.Operation) bool {
				return strings.HasPrefix(node.Name()+"/", prefix+"/")
			})
		})
		var err error
		gradients, err = add(scope.build.graph, prefix, y, x, dx)
		scope.UpdateErr("Gradients", err)
	}
	if scope.Err() != nil {
		return make([]T, len(x)) // so that indexing works until the error is read
	}
	return gradients
}

// NewFunc builds a function for ops such as If, While and MapDataset, in graphs or eagerly.
//
// body is called once, with an argument for each of the parameters, and adds nodes to the scope
// that it is given. It may use tensors of the enclosing graph, or eager ones through [Capture].
func NewFunc(parameters []tf.DataType, body func(scope *Scope, args []tf.Output) []tf.Output) (*tf.Func, error) {
	return tf.NewFunc(parameters, inScope(body))
}

// NewShapedFunc is [NewFunc] for arguments whose shapes are known, at least in part.
// A call with other shapes fails.
func NewShapedFunc(parameters []tf.TensorSpec, body func(scope *Scope, args []tf.Output) []tf.Output) (*tf.Func, error) {
	return tf.NewShapedFunc(parameters, inScope(body))
}

func inScope(body func(*Scope, []tf.Output) []tf.Output) func(*tf.Graph, []tf.Output) ([]tf.Output, error) {
	if body == nil {
		return nil
	}
	return func(g *tf.Graph, args []tf.Output) ([]tf.Output, error) {
		scope := NewScopeWithGraph(g)
		results := body(scope, args)
		_, err := scope.Finalize()
		return results, err
	}
}

// WithGradient returns a function that computes what f does, but has a gradient of its own.
//
// backward gets the arguments of f, its results, and the gradient of each result. It returns the
// gradient of each argument, or a zero Output for a gradient of zero, and cannot capture anything.
func WithGradient(f *tf.Func, backward func(scope *Scope, args, results, gradients []tf.Output) []tf.Output) (*tf.Func, error) {
	if backward == nil {
		return f.WithGradient(nil)
	}
	return f.WithGradient(func(g *tf.Graph, args, results, gradients []tf.Output) ([]tf.Output, error) {
		return inScope(func(scope *Scope, _ []tf.Output) []tf.Output { return backward(scope, args, results, gradients) })(g, nil)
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

// Capture lets the body of a function use an eager tensor. The Handle of a variable gives the
// resource, and its Ref the value at this place in the body.
func Capture(scope *Scope, handle *tf.TensorHandle) tf.Output {
	if scope.Err() != nil {
		return tf.Output{}
	}
	output, err := scope.build.graph.Capture(handle)
	scope.UpdateErr("Capture", err)
	return output
}
