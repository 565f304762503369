package tensorflow

import (
	"slices"
	"strconv"
	"strings"
	"sync"
	"unicode"
)

// A graphMachine adds nodes to a graph, under a prefix.
type graphMachine struct {
	placement
	g        *Graph
	prefix   string
	onDevice string
	controls []*Operation // that every node waits for

	forward *Operation // whose gradient is being added, or nil

	named     map[string]int
	constants map[string]Output
	checks    []*Operation
	stateful  []*Operation
}

func newGraphMachine(g *Graph, prefix string) *graphMachine {
	m := &graphMachine{g: g, prefix: prefix, named: map[string]int{}, constants: map[string]Output{}}
	m.placement = placement{&m.onDevice}
	return m
}

// machineFor returns a machine for the nodes that the runtime adds on behalf of another.
func (g *Graph) machineFor(user *OpSpec) *graphMachine {
	m := newGraphMachine(g, user.Name+"/")
	m.onDevice, m.controls = user.Device, slices.Clip(user.ControlDependencies)
	return m
}

func (m *graphMachine) add(label string, spec OpSpec) (*Operation, error) {
	for spec.Name == "" || m.g.Operation(spec.Name) != nil {
		if spec.Name = m.prefix + label; m.named[label] > 0 {
			spec.Name += "_" + strconv.Itoa(m.named[label])
		}
		m.named[label]++
	}
	spec.Device, spec.ControlDependencies = m.onDevice, append(spec.ControlDependencies, m.controls...)
	return m.g.AddOperation(spec)
}

// output lets a function that a rule traces use eager tensors.
func (m *graphMachine) output(tensor any) (Output, error) {
	if h, ok := tensor.(*TensorHandle); ok {
		return m.g.captureHeld(h)
	}
	output, _ := tensor.(Output)
	return output, output.check()
}

func (m *graphMachine) apply(def *opDef, inputs []any, attrs []Attr) (_ []any, err error) {
	spec := OpSpec{Type: def.name, Attrs: make(map[string]any, len(attrs))}
	for _, attr := range attrs {
		spec.Attrs[attr.Name] = attr.Value
	}
	spec.Input, err = convertAll(inputs, func(input any) (Input, error) {
		if list, isList := input.([]any); isList {
			outputs, err := convertAll(list, m.output)
			return OutputList(outputs), err
		}
		return m.output(input)
	})
	if err != nil {
		return nil, prefixError(def.name, err)
	}
	isOrdered := def.conductWith(attrs)&isOrdered != 0
	if isOrdered && m.forward != nil {
		// What the forward node waits for may be the assignment of a variable.
		for _, control := range m.forward.controlInputs() {
			spec.ControlDependencies = append(spec.ControlDependencies, m.g.operation(control))
		}
	}
	op, err := m.add(def.name, spec)
	if err != nil {
		return nil, err
	}
	if isOrdered {
		m.stateful = append(m.stateful, op)
	}
	rest, outputs := op.allOutputs(), make([]any, len(def.outputs))
	for i := range outputs {
		arg, count := &def.outputs[i], 1
		if def.isLoop() {
			count = len(inputs[len(inputs)-1].([]any)) // the node also returns the captures
		} else if arg.isList() {
			if count, err = op.OutputListSize(arg.name); err != nil {
				return nil, err
			}
		}
		outputs[i], rest = argumentOf(arg, rest[:count]), rest[count:]
	}
	return outputs, nil
}

func (m *graphMachine) constant(value any, dtype DataType) (any, error) {
	key := string(appendPlain([]byte{byte(dtype)}, value)) + m.onDevice
	if output, ok := m.constants[key]; ok {
		return output, nil
	}
	t, err := tensorFromPlain(value, dtype)
	if err != nil {
		return nil, err
	}
	defer t.Close()
	op, err := m.add("Const", OpSpec{Type: "Const", Attrs: map[string]any{"dtype": dtype, "value": t}})
	if err != nil {
		return nil, err
	}
	m.constants[key] = op.Output(0)
	return op.Output(0), nil
}

// An accelerator may have no kernel for a string constant, so a check has its message in its name.
const checkMarker = "sdk_check_"

var checkMessages sync.Map // by the label that they were shortened to

func isInLabel(r rune) bool {
	return r <= unicode.MaxASCII && (unicode.IsLetter(r) || unicode.IsDigit(r))
}

func (m *graphMachine) check(condition any, message string) error {
	holds, err := m.output(condition)
	if err != nil {
		return err
	}
	label := strings.Join(strings.FieldsFunc(message, func(r rune) bool { return !isInLabel(r) }), "_")
	checkMessages.Store(label, message)
	op, err := m.add(checkMarker+label+"/Assert", OpSpec{Type: "Assert", Input: []Input{holds, OutputList{holds}}})
	m.checks = append(m.checks, op)
	return err
}

// explainCheck puts the message of a check that failed before TensorFlow's.
func explainCheck(failure string) string {
	if _, rest, ok := strings.Cut(failure, checkMarker); ok && strings.Contains(failure, "assertion failed") {
		label, _, _ := strings.Cut(rest, "/")
		if message, ok := checkMessages.Load(label); ok {
			return message.(string) + ": " + failure
		}
	}
	return failure
}
