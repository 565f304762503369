package kernel

// #include "glue.h"
import "C"

import (
	"reflect"
	"slices"
)

// ShapeRule gives the shape of an output while a graph is built. The zero value is unknown.
type ShapeRule struct {
	dims   []int64 // not nil for a fixed shape
	sameAs int     // one more than the index of an input
}

// FixedShape is the rule for a shape that is always the same, where -1 is an unknown size.
func FixedShape(dims ...int64) ShapeRule { return ShapeRule{dims: append([]int64{}, dims...)} }

// SameShapeAs is the rule for the shape of an input, which is counted as in the op's definition.
func SameShapeAs(input int) ShapeRule { return ShapeRule{sameAs: input + 1} }

// shapeFunction returns a callback for the op's rules. Past the last callback, shapes are unknown,
// which is never wrong.
func (d *Definition) shapeFunction() C.TF_ShapeFunction {
	registry.Lock()
	defer registry.Unlock()
	if registry.shapes == nil {
		registry.shapes = []*Definition{{}} // the one without rules
	}
	hasRule := func(output Arg) bool { return output.Shape.dims != nil || output.Shape.sameAs > 0 }
	if !slices.ContainsFunc(d.Outputs, hasRule) {
		return C.tfgo_shape_function(0)
	}
	rules := &Definition{Inputs: withoutDeclarations(d.Inputs), Outputs: withoutDeclarations(d.Outputs)}
	number := slices.IndexFunc(registry.shapes, func(other *Definition) bool { return reflect.DeepEqual(other, rules) })
	if number < 0 && len(registry.shapes) < C.TFGO_SHAPE_FUNCTIONS {
		number, registry.shapes = len(registry.shapes), append(registry.shapes, rules)
	}
	return C.tfgo_shape_function(C.int(max(number, 0)))
}

func withoutDeclarations(args []Arg) []Arg {
	args = slices.Clone(args)
	for i := range args {
		args[i].Declaration = ""
	}
	return args
}

// A span is the tensors of one input or output. It is empty where they cannot be told.
type span struct{ start, count int }

// locate divides total tensors among args. A shape function cannot read attrs, so lengths, which
// this adds to, must come from the totals: that works while only one of them is unknown.
func locate(args []Arg, total int, lengths map[string]int) []span {
	unknown, rest := map[string]int{}, total
	for _, arg := range args {
		if length, ok := lengths[arg.Length]; ok {
			rest -= length
		} else {
			unknown[arg.Length]++
		}
	}
	if len(unknown) == 1 {
		for attr, lists := range unknown {
			lengths[attr] = rest / lists
		}
	}
	// What lies before the first list of unknown length, or after the last, can still be found.
	spans := make([]span, len(args))
	for i, start := 0, 0; i < len(args); i++ {
		length, ok := lengths[args[i].Length]
		if !ok {
			break
		}
		spans[i], start = span{start, length}, start+length
	}
	for i, end := len(args)-1, total; i >= 0; i-- {
		length, ok := lengths[args[i].Length]
		if !ok {
			break
		}
		spans[i], end = span{end - length, length}, end-length
	}
	return spans
}

//export tfgoInfer
func tfgoInfer(number C.int, context *C.TF_ShapeInferenceContext, status *C.TF_Status) {
	registry.RLock()
	rules := registry.shapes[number]
	registry.RUnlock()
	if len(rules.Outputs) > 0 {
		guard(status, func() error { return inference{context, status}.apply(rules) })
	} else {
		C.TF_ShapeInferenceContextSetUnknownShape(context, status)
	}
}

type inference struct {
	context *C.TF_ShapeInferenceContext
	status  *C.TF_Status
}

func (n inference) apply(rules *Definition) error {
	outputCount := n.countOutputs()
	C.TF_ShapeInferenceContextSetUnknownShape(n.context, n.status)
	lengths := map[string]int{"": 1}
	inputCount := int(C.TF_ShapeInferenceContextNumInputs(n.context))
	locate(rules.Inputs, inputCount, lengths)
	outputs := locate(rules.Outputs, outputCount, lengths)
	inputs := locate(rules.Inputs, inputCount, lengths) // the outputs may have told another length
	for i, output := range rules.Outputs {
		for item := 0; item < outputs[i].count; item++ {
			shape := n.shape(output, item, rules.Inputs, inputs)
			if shape != nil {
				C.TF_ShapeInferenceContextSetOutput(n.context, C.int(outputs[i].start+item), shape, n.status)
				C.TF_DeleteShapeHandle(shape)
			}
		}
	}
	return takeStatus(n.status)
}

// countOutputs sets outputs until TensorFlow refuses one, since nothing else tells their number.
func (n inference) countOutputs() (count int) {
	scalar := C.TF_ShapeInferenceContextScalar(n.context)
	defer C.TF_DeleteShapeHandle(scalar)
	for ; ; count++ {
		C.TF_ShapeInferenceContextSetOutput(n.context, C.int(count), scalar, n.status)
		if takeStatus(n.status) != nil {
			return count
		}
	}
}

// shape returns a new handle for one tensor of an output, or nil if its shape is unknown.
func (n inference) shape(output Arg, item int, args []Arg, inputs []span) *C.TF_ShapeHandle {
	rule := output.Shape
	if rule.dims != nil {
		shape := C.TF_ShapeInferenceContextScalar(n.context)
		for _, size := range rule.dims {
			vector := C.TF_ShapeInferenceContextVectorFromSize(n.context, C.size_t(size))
			C.TF_ShapeInferenceContextConcatenateShapes(n.context, shape, vector, shape, n.status)
			C.TF_DeleteShapeHandle(vector)
		}
		return shape
	}
	if rule.sameAs <= 0 || inputs[rule.sameAs-1].count == 0 {
		return nil
	}
	// Lists of one length go item by item. Otherwise an input list stands for its first tensor.
	if args[rule.sameAs-1].Length != output.Length {
		item = 0
	}
	shape := C.TF_NewShapeHandle()
	C.TF_ShapeInferenceContextGetInput(n.context, C.int(inputs[rule.sameAs-1].start+item), shape, n.status)
	return shape
}
