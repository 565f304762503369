package tensorflow

// #include "glue.h"
import "C"

import "fmt"

// OpSpec describes a node to add to a graph.
type OpSpec struct {
	Type                string  // the op, such as "MatMul"
	Name                string  // of the node; the default is Type
	Input               []Input // in the order of the op's definition
	Attrs               map[string]any
	ControlDependencies []*Operation // nodes that must run first
	Device              string
}

// A nodePlan is a checked OpSpec. TensorFlow cannot abandon a node that it has begun, so all that
// can fail in Go is done before.
type nodePlan struct {
	inputs   []plannedInput
	controls []*C.TF_Operation
	attrs    []plannedAttr
	encoder  attrEncoder
}

type plannedInput struct {
	outputs []C.TF_Output
	isList  bool
}

// A plannedAttr is a piece of the encoder's buffer, or a tensor, which is spared that copy.
type plannedAttr struct {
	name       string
	start, end int
	tensor     *Tensor
}

// AddOperation adds a node. See [Attr] for the types of attr values.
func (g *Graph) AddOperation(args OpSpec) (*Operation, error) {
	if args.Name == "" {
		args.Name = args.Type
	}
	if err := g.checkWith(args.Type, args.Name, args.Device); err != nil {
		return nil, err
	}
	var plan nodePlan
	defer plan.release()
	if err := plan.fill(g, args); err != nil {
		return nil, err
	}
	var c *C.TF_Operation
	err := g.change(func(status *C.TF_Status) {
		description := C.TF_NewOperation(g.c, cString(args.Type), cString(args.Name))
		if args.Device != "" {
			C.TF_SetDevice(description, cString(args.Device))
		}
		plan.describe(description, status)
		c = C.TF_FinishOperation(description, status)
	})
	if err != nil {
		return nil, err
	}
	return &Operation{c, g}, nil
}

func (p *nodePlan) fill(g *Graph, args OpSpec) (err error) {
	attrs := make([]Attr, 0, len(args.Attrs))
	for name, value := range args.Attrs {
		attrs = append(attrs, Attr{name, value})
	}
	var funcs binding
	// The type may also name a function in the graph, which TensorFlow will look up.
	if def, err := lookUpOp(args.Type); err == nil {
		if err := checkOutputCounts(def, args.Attrs); err != nil {
			return err
		}
		if def.hasFuncs {
			if funcs, err = bindFuncs(def, attrs); err != nil {
				return err
			}
			attrs = funcs.attrs
		}
	}
	p.inputs = make([]plannedInput, len(args.Input))
	for i, input := range args.Input {
		if p.inputs[i], err = g.planInput(input, funcs.captures[i]); err != nil {
			return prefixError(fmt.Sprint("input ", i), err)
		}
	}
	if p.controls, err = convertAll(args.ControlDependencies, g.ownOperation); err != nil {
		return prefixError("control dependency", err)
	}
	p.attrs = make([]plannedAttr, 0, len(attrs))
	for _, attr := range attrs {
		if err := p.addAttr(attr); err != nil {
			return attrError(attr.Name, err)
		}
	}
	return g.addFuncs(funcs.library)
}

// maxOutputs keeps a wrong count from exhausting memory.
const maxOutputs = 1 << 20

func checkOutputCount(count int64) error {
	if count < 0 || count > maxOutputs {
		return invalidf("an op cannot have %d outputs; the limit is %d", count, maxOutputs)
	}
	return nil
}

func checkOutputCounts(def *opDef, attrs map[string]any) error {
	for _, output := range def.outputs {
		if output.countAttr >= 0 {
			name := def.attrs[output.countAttr].name
			count, _ := attrs[name].(int64)
			if err := checkOutputCount(count); err != nil {
				return attrError(name, err)
			}
		}
	}
	return nil
}

func (g *Graph) planInput(input Input, captures []captured) (planned plannedInput, err error) {
	var outputs []Output
	switch input := input.(type) {
	case Output:
		outputs = []Output{input}
	case OutputList:
		outputs, planned.isList = input[:len(input):len(input)], true
	default:
		return planned, invalidf("got %T, not an Output or an OutputList", input)
	}
	for _, value := range captures {
		output := value.output
		if value.handle != nil {
			if output, err = g.Capture(value.handle); err != nil {
				return planned, err
			}
		}
		outputs = append(outputs, output)
	}
	planned.outputs, err = convertAll(outputs, g.reach)
	return planned, err
}

func (p *nodePlan) addAttr(attr Attr) error {
	if err := checkText(attr.Name); err != nil {
		return err
	}
	planned := plannedAttr{name: attr.Name, start: len(p.encoder.b)}
	if t, ok := attr.Value.(*Tensor); ok {
		if err := t.acquireData(); err != nil {
			return err
		}
		planned.tensor = t
	} else if err := p.encoder.encode(attr.Value); err != nil {
		return err
	}
	planned.end = len(p.encoder.b)
	p.attrs = append(p.attrs, planned)
	return nil
}

func (p *nodePlan) describe(description *C.TF_OperationDescription, status *C.TF_Status) {
	for _, input := range p.inputs {
		if input.isList {
			C.TF_AddInputList(description, first(input.outputs), C.int(len(input.outputs)))
		} else {
			C.TF_AddInput(description, input.outputs[0])
		}
	}
	for _, control := range p.controls {
		C.TF_AddControlInput(description, control)
	}
	for _, attr := range p.attrs {
		if attr.tensor != nil {
			C.TF_SetAttrTensor(description, cString(attr.name), attr.tensor.c, status)
		} else {
			value := p.encoder.b[attr.start:attr.end]
			C.TF_SetAttrValueProto(description, cString(attr.name), cBytes(value), C.size_t(len(value)), status)
		}
	}
}

func (p *nodePlan) release() {
	for _, attr := range p.attrs {
		if attr.tensor != nil {
			attr.tensor.release()
		}
	}
}
