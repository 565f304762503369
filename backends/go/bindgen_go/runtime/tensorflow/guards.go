package tensorflow

// #include "glue.h"
import "C"

// Misuse that TensorFlow would answer by ending the process, or with a wrong result or a leak.

// leastRanks holds, for ops that read a dimension before they check that it exists, the rank that
// each input needs. The last entry also serves any further inputs.
var leastRanks = map[string][]int{
	"LSTMBlockCell":           {2, 2, 2, 2, 1},
	"LSTMBlockCellGrad":       {2, 2, 2, 2, 1, 1, 1, 1, 2},
	"XlaSparseGradientsStack": {2},
}

// checkRank checks one input tensor. A rank of -1 is unknown.
func (def *opDef) checkRank(input, rank int) error {
	if least := def.leastRanks[min(input, len(def.leastRanks)-1)]; rank >= 0 && rank < least {
		return invalidf("input %d has rank %d, but needs at least %d", input, rank, least)
	}
	return nil
}

func (c *call) checkRanks() error {
	for i, input := range c.inputs {
		shape, err := input.Shape()
		if err == nil {
			err = c.def.checkRank(i, len(shape))
		}
		if err != nil {
			return err
		}
	}
	return nil
}

func (p *nodePlan) checkRanks(g *Graph, def *opDef) error {
	for i, input := range p.outputs {
		if err := def.checkRank(i, g.output(input).Shape().NumDimensions()); err != nil {
			return err
		}
	}
	return nil
}

// requireValue fails for a variable without a value, which TensorFlow would read as empty.
func (c *Context) requireValue(variable *TensorHandle) error {
	if variable.hasValue.Load() {
		return nil
	}
	var answer *TensorHandle
	if err := c.Execute("VarIsInitializedOp", []Operand{variable}, nil, &answer); err != nil {
		return err
	}
	defer answer.Close()
	hasValue, err := answer.Value()
	if err == nil && hasValue != true {
		return errorf(FailedPrecondition, "ReadVariableOp: the variable has no value")
	}
	variable.hasValue.Store(err == nil)
	return err
}

// addCheckedRead does the same in the body of a function, which may be given such a variable.
// The check comes second, so that the read reports its own errors.
func (g *Graph) addCheckedRead(def *opDef, args OpSpec) (*Operation, error) {
	read, err := g.add(def, args)
	if err != nil {
		return nil, err
	}
	text, err := NewTensor("the variable has no value")
	if err != nil {
		return nil, err
	}
	defer text.Close()
	add := func(spec OpSpec) (op *Operation) {
		if spec.Name = g.freeName(args.Name + "/" + spec.Type); err == nil {
			op, err = g.AddOperation(spec)
		}
		return op
	}
	hasValue := add(OpSpec{Type: "VarIsInitializedOp", Input: args.Input, ControlDependencies: []*Operation{read}})
	message := add(OpSpec{Type: "Const", Attrs: map[string]any{"dtype": String, "value": text}})
	add(OpSpec{Type: "Assert", Input: []Input{hasValue.Output(0), OutputList{message.Output(0)}}})
	if err != nil {
		return nil, err
	}
	return read, nil
}

// checkRefReads refuses a ref that the nodes before ys read directly, since the gradients of some
// ops crash on one. Package op reads refs through an Identity, but an imported graph may not.
func (g *Graph) checkRefReads(ys []C.TF_Output) error {
	seen := map[*C.TF_Operation]bool{}
	for pending := append([]C.TF_Output{}, ys...); len(pending) > 0; {
		node := g.operation(pending[0].oper)
		if pending = pending[1:]; seen[node.c] {
			continue
		}
		seen[node.c] = true
		for i, count := 0, node.NumInputs(); i < count; i++ {
			input := Consumer{node, i}
			source := input.Producer()
			if source.DataType() > refOffset && input.DataType() < refOffset && node.Type() != "Identity" {
				return invalidf("for a gradient, %s must read the ref %s through an Identity", node.Name(), source.Op.Name())
			}
			if source.Op != nil {
				pending = append(pending, source.c())
			}
		}
	}
	return nil
}

// constValue returns the value of a valid Const, or nil. Such an op need not run, after which
// TensorFlow would keep the value for as long as the context.
func constValue(attrs []Attr) *Tensor {
	var value *Tensor
	var dtype DataType
	for _, attr := range attrs {
		switch attr.Name {
		case "value":
			value, _ = attr.Value.(*Tensor)
		case "dtype":
			dtype, _ = attr.Value.(DataType)
		}
	}
	if value.DataType() != dtype {
		return nil
	}
	return value
}
