package tensorflow

import (
	"bytes"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"tfsdk/tensorflow/internal/field"
	"tfsdk/tensorflow/internal/wire"
)

// overrideAttr names a gradient other than that of the node's op, as tf.custom_gradient does.
const overrideAttr = "_gradient_op_type"

const overrideRefusal = "The model gives %s a custom gradient that it did not save, or that needs a " +
	"variable or a tensor of another function."

// A savedGradient is the function that a SavedModel holds for an override. It takes the gradient of
// each output of an IdentityN, and then its captures.
type savedGradient struct {
	function string
	captures []capturedTensor
	gives    []bool // for each input of the node, whether the function gives its gradient
}

type capturedTensor struct{ function, name string }

func parseSavedGradients(metaGraph []byte) map[string]savedGradient {
	meta := wire.Parse(metaGraph)
	library := child(child(meta, field.MetaGraphDefGraphDef), field.GraphDefLibrary)
	objects := child(meta, field.MetaGraphDefObjectGraphDef)
	functions := entriesOf(objects, field.SavedObjectGraphConcreteFunctions)
	tensors := wire.Repeated(objects, field.SavedObjectGraphNodes, func(object []byte) capturedTensor {
		tensor := child(wire.Parse(object), field.SavedObjectCapturedTensor)
		return capturedTensor{textOf(tensor, field.CapturedTensorConcreteFunction), textOf(tensor, field.CapturedTensorName)}
	})
	found := map[string]savedGradient{}
	for _, entry := range wire.Repeated(library, field.FunctionDefLibraryRegisteredGradients, wire.Parse) {
		gradient := savedGradient{function: textOf(entry, field.RegisteredGradientGradientFunc)}
		saved := wire.Parse(functions[gradient.function])
		for _, object := range boundInputs(saved) {
			if object < uint64(len(tensors)) {
				gradient.captures = append(gradient.captures, tensors[object])
			}
		}
		items := child(child(saved, field.SavedConcreteFunctionOutputSignature), field.StructuredValueListValue)
		gradient.gives = wire.Repeated(items, field.TupleValueValues, func(item []byte) bool {
			return wire.Find(wire.Parse(item), field.StructuredValueNoneValue).Number == 0
		})
		found[textOf(entry, field.RegisteredGradientRegisteredOpType)] = gradient
	}
	return found
}

// withSavedGradients turns each node of a FunctionDef that has a usable saved gradient into a call
// of a function with that gradient.
func (imported *importedFuncs) withSavedGradients(name string, function []byte) []byte {
	if imported.savedGradients == nil || !bytes.Contains(function, []byte(overrideAttr)) {
		return function
	}
	fields, ops := wire.Parse(function), map[string]string{}
	for _, node := range wire.Repeated(fields, field.FunctionDefNodeDef, wire.Parse) {
		ops[textOf(node, field.NodeDefName)] = textOf(node, field.NodeDefOp)
	}
	for _, arg := range parseOpDef(wire.Find(fields, field.FunctionDefSignature).Data).inputs {
		ops[arg.name] = ""
	}
	return rewriter(field.FunctionDefNodeDef, func(node []byte) []byte {
		if call := imported.asCall(wire.Parse(node), name, ops); call != nil {
			return call
		}
		return node
	})(function)
}

// asCall returns the NodeDef that replaces a node of the function owner, or nil if none does.
func (imported *importedFuncs) asCall(node []wire.Field, owner string, ops map[string]string) []byte {
	override := entriesOf(node, field.NodeDefAttr)[overrideAttr]
	if override == nil || textOf(node, field.NodeDefOp) != "IdentityN" {
		return nil
	}
	saved := imported.savedGradients()[textOf(wire.Parse(override), field.AttrValueS)]
	inputs := wire.Repeated(node, field.NodeDefInput, func(data []byte) string { return string(data) })
	// Inputs that are only waited for come last, and must stay so.
	count := len(inputs)
	for count > 0 && strings.HasPrefix(inputs[count-1], "^") {
		count--
	}
	for i, tensor := range saved.captures {
		input := inputFor(tensor.name, ops)
		if tensor.function != owner || input == "" {
			return nil
		}
		inputs = slices.Insert(inputs, count+i, input)
	}
	backward, _ := imported.take(saved.function)
	if backward == nil || count != len(saved.gives) {
		return nil
	}
	f, types, err := saved.passThrough(backward)
	if err != nil {
		return nil
	}
	imported.defs[f.def.name] = f.def
	call := wire.AppendBytes(nil, field.NodeDefName, textOf(node, field.NodeDefName))
	call = wire.AppendBytes(call, field.NodeDefOp, callOp)
	call = wire.AppendBytes(call, field.NodeDefDevice, textOf(node, field.NodeDefDevice))
	for _, input := range inputs {
		call = wire.AppendBytes(call, field.NodeDefInput, input)
	}
	for _, attr := range []Attr{{"Tin", types}, {callTypesAttr, types[:count]}, {callFuncAttr, f}} {
		var value attrEncoder
		if value.encode(attr.Value) != nil {
			return nil
		}
		call = appendEntry(call, field.NodeDefAttr, attr.Name, value.b)
	}
	return call
}

// inputFor spells a tensor such as "mul:0" as a node of the function takes it, or gives "".
// ops has the op of each node, and "" for each argument.
func inputFor(tensor string, ops map[string]string) string {
	node, number, _ := strings.Cut(tensor, ":")
	if op, ok := ops[node]; ok && op == "" {
		return node
	}
	index, _ := strconv.Atoi(number)
	def, err := lookUpOp(ops[node])
	switch {
	case err != nil || index < 0:
	case len(def.outputs) == 1:
		return fmt.Sprintf("%s:%s:%d", node, def.outputs[0].name, index)
	case index < len(def.outputs) && !slices.ContainsFunc(def.outputs, func(arg argDef) bool { return arg.isList() }):
		return fmt.Sprintf("%s:%s:0", node, def.outputs[index].name)
	}
	return ""
}

// passThrough returns a function that takes the node's inputs and then the captures, which have
// these types. It gives the inputs back, and has the saved gradient.
func (saved savedGradient) passThrough(backward *funcDef) (_ *Func, types []DataType, err error) {
	code, err := backward.code()
	if err != nil {
		return nil, nil, err
	}
	var given []int
	for i, gives := range saved.gives {
		if gives {
			given = append(given, i)
		}
	}
	count := len(saved.gives)
	types = slices.Clone(code.types[:len(code.signature.inputs)])
	if len(types) != count+len(saved.captures) || len(code.results) != len(given) {
		return nil, nil, invalidf("the saved gradient does not fit its node")
	}
	f, err := NewFunc(types, func(_ *Graph, args []Output) ([]Output, error) { return args[:count], nil })
	if err != nil {
		return nil, nil, err
	}
	f, err = f.WithGradient(func(body *Graph, args, _, seeds []Output) ([]Output, error) {
		results, err := body.addCall(backward.asFunc(), append(slices.Clip(seeds), args[count:]...))
		gradients := make([]Output, len(args))
		for i, result := range results {
			gradients[given[i]] = result
		}
		return gradients, err
	})
	if err != nil {
		return nil, nil, err
	}
	// A gradient of zeros would still be carried back through the ops that the saved one replaces.
	outer, err := NewFunc(types, func(body *Graph, args []Output) ([]Output, error) {
		args, m := slices.Clone(args), newGraphMachine(body, "")
		for i := range args {
			if !slices.Contains(given, i) {
				stopped, err := applyOne(m, "StopGradient", args[i])
				if err != nil {
					return nil, err
				}
				args[i] = stopped.(Output)
			}
		}
		return body.addCall(f, args)
	})
	return outer, types, err
}

// addRefusing adds a node whose gradient is not known, with others that refuse one.
func (p *funcParser) addRefusing(e *entry) (err error) {
	add := func(op string, inputs []int32, attrs ...Attr) []int32 {
		added := entry{name: fmt.Sprint(e.name, "/_", len(p.entries)), inputs: inputs, attrs: attrs}
		if err == nil {
			added.def, err = lookUpOp(op)
		}
		if err == nil {
			err = p.add(&added)
		}
		return added.outputs
	}
	var guards []int32
	for i, number := range e.inputs {
		if dtype := p.types[number]; dtype.carriesGradient() && !dtype.isHandle() {
			guard := add("PreventGradient", []int32{number}, Attr{"T", dtype}, Attr{"message", fmt.Sprintf(overrideRefusal, e.name)})
			guards = append(guards, guard...)
			copy(e.inputs[i:], guard)
		}
	}
	if err == nil {
		err = p.add(e)
	}
	if err != nil || guards == nil || !e.def.facts.StopsGradient {
		return err
	}
	// No gradient passes this op, so an optional leads from its outputs to the guards.
	parts := append(slices.Clone(e.outputs), guards...)
	types, _ := convertAll(parts, func(number int32) (DataType, error) { return p.types[number], nil })
	whole := add("OptionalFromValue", parts, Attr{"Toutput_types", types})
	rest := add("OptionalGetValue", whole, Attr{"output_types", types}, Attr{"output_shapes", make([]Shape, len(types))})
	for i := 0; i < len(e.def.outputs) && err == nil; i++ {
		count := len(e.outputNumbers(i))
		p.tensors[e.name+":"+e.def.outputs[i].name], rest = rest[:count], rest[count:]
	}
	return err
}
