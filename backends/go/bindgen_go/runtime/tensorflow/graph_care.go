package tensorflow

// #include "glue.h"
import "C"

import (
	"bytes"
	"maps"
	"slices"

	"tfsdk/tensorflow/internal/resource"
)

func attrList(attrs map[string]any) (list []Attr) {
	for name, value := range attrs {
		list = append(list, Attr{name, value})
	}
	return list
}

// withLocalResource makes a node in the body of a function create its resource anew in each call,
// unless the caller named it.
func withLocalResource(def *opDef, args OpSpec) (*opDef, OpSpec, error) {
	facts := def.facts
	if name, _ := args.Attrs[facts.NameAttr].(string); !resource.IsNewName(name) {
		return def, args, nil
	}
	if facts.Twin == "" && facts.AnonymousName == "" {
		return nil, args, errorf(Unimplemented, "%s cannot make a resource of its own in each call of a function; "+
			"make it outside the function and capture it, or set its %s to share one between the calls", def.name, facts.NameAttr)
	}
	def, attrs, err := def.unshared(attrList(args.Attrs))
	if err != nil {
		return nil, args, err
	}
	args.Type, args.Attrs = def.name, map[string]any{}
	for _, attr := range attrs {
		args.Attrs[attr.Name] = attr.Value
	}
	return def, args, nil
}

// addWithCare adds a node whose facts ask for more than that.
func (g *Graph) addWithCare(def *opDef, args OpSpec) (*Operation, error) {
	inputs, isWellFormed := def.graphInputs(args.Input)
	// Such a node fails, and must leave no others behind.
	if !isWellFormed || g.Operation(args.Name) != nil {
		return g.add(def, args)
	}
	m, facts := g.machineFor(&args), def.facts
	if def.isCall && g.body != nil {
		if code := def.inlinable(attrList(args.Attrs)); code != nil && len(code.results) > 0 {
			return g.addInline(m, code, inputs[0].([]any), args)
		}
	}
	if lowering := def.lowering(attrList(args.Attrs), flattened(inputs)); lowering != nil && args.Attrs[loweringAttr] == nil {
		args.Attrs = maps.Clone(args.Attrs)
		for _, attr := range lowering {
			args.Attrs[attr.Name] = attr.Value
		}
	}
	if facts.GraphGuard != "" {
		if err := def.runGuard(m, facts.GraphGuard, attrList(args.Attrs), func(index int) any { return inputs[index] }); err != nil {
			return nil, err
		}
		args.ControlDependencies = append(slices.Clip(args.ControlDependencies), m.checks...)
	}
	args.Input = slices.Clone(args.Input)
	for _, index := range facts.CopiedInputs {
		g.mayOverwrite.Store(true) // the copy can be fed
		copies, err := convertAll(itemsOf[Output](flattened(inputs[index:index+1])), m.copyOf)
		if err != nil {
			return nil, err
		}
		if args.Input[index] = OutputList(copies); !def.inputs[index].isList() {
			args.Input[index] = copies[0]
		}
	}
	if facts.CopiedOutputs != nil {
		return g.addLending(m, def, args)
	}
	op, err := g.add(def, args)
	// A session reports a missing value itself. The check comes second, so that the op does so too.
	for i := 0; i < len(facts.NeedsValue) && g.body != nil && err == nil; i++ {
		err = m.requireValue(inputs[facts.NeedsValue[i]].(Output))
	}
	if err != nil {
		return nil, err
	}
	return op, nil
}

// graphInputs returns the inputs of a node as the values that rules take.
func (def *opDef) graphInputs(inputs []Input) (values []any, isWellFormed bool) {
	if len(inputs) != len(def.inputs) {
		return nil, false
	}
	for i, input := range inputs {
		list, isList := input.(OutputList)
		if !isList {
			single, _ := input.(Output)
			list = OutputList{single}
		}
		if isList != def.inputs[i].isList() || slices.ContainsFunc(list, func(it Output) bool { return it.check() != nil }) {
			return nil, false
		}
		values = append(values, argumentOf(&def.inputs[i], list))
	}
	return values, true
}

// addInline adds the body of a called function to that of its caller. A gradient can then use the
// values inside it, which it could not compute again if they were random.
func (g *Graph) addInline(m *graphMachine, code *funcCode, arguments []any, call OpSpec) (*Operation, error) {
	arguments = withCaptures(call.Attrs[callFuncAttr], arguments)
	if err := code.checkCall(promisedBy(attrList(call.Attrs)), len(arguments), func(i int) DataType { return dataTypeOfTensor(arguments[i]) }); err != nil {
		return nil, err
	}
	results, err := newReplay(m, code, func(i int) (any, error) { return m.output(arguments[i]) }).runAll()
	if err != nil {
		return nil, err
	}
	return m.addPassing(call.Name, itemsOf[Output](results))
}

// addPassing adds a node with these outputs, which stands for all that the machine has added.
func (m *graphMachine) addPassing(name string, outputs []Output) (*Operation, error) {
	return m.add("", OpSpec{Type: "IdentityN", Name: name, Input: []Input{OutputList(outputs)}, ControlDependencies: m.stateful})
}

// addLending returns a node that passes on copies of the op's outputs, so that whatever waits for
// the node also waits for those.
func (g *Graph) addLending(m *graphMachine, def *opDef, args OpSpec) (*Operation, error) {
	lender := args
	lender.Name = g.freeName(args.Name + "/lent")
	op, err := g.add(def, lender)
	if err != nil {
		return nil, err
	}
	outputs := op.allOutputs()
	for i := range outputs {
		// Lists make positions uncertain, and a needless copy does no harm.
		if def.hasLists || slices.Contains(def.facts.CopiedOutputs, i) {
			if outputs[i], err = m.copyOf(outputs[i]); err != nil {
				return nil, err
			}
		}
	}
	return m.addPassing(args.Name, outputs)
}

func (m *graphMachine) copyOf(source Output) (Output, error) {
	if source.DataType().isHandle() {
		return source, nil
	}
	op, err := m.add("copy", OpSpec{Type: "DeepCopy", Input: []Input{source}})
	return op.Output(0), err
}

// requireValue guards a function, which may be given a variable that TensorFlow would read as empty.
func (m *graphMachine) requireValue(variable Output) error {
	if variable.isAssigned() {
		return nil
	}
	hasValue, err := applyOne(m, "VarIsInitializedOp", variable)
	if err != nil {
		return err
	}
	if variable.Op.g == m.g {
		m.g.body.assigned.Store(variable.c(), true)
	}
	return m.check(hasValue, noValue)
}

// noteImport notes the size of a serialized graph, and what its nodes and functions may write to.
func (g *Graph) noteImport(def []byte) {
	g.noteData(int64(len(def)))
	g.mayLend.Store(true)
	if slices.ContainsFunc(overwritingOps(), func(name string) bool { return bytes.Contains(def, []byte(name)) }) {
		g.mayOverwrite.Store(true)
	}
}

// copyOverwritten gives imported nodes copies of the inputs that they write to.
func (g *Graph) copyOverwritten(imported []Operation) error {
	for i := range imported {
		op := &imported[i]
		def, err := lookUpOp(op.Type())
		if err != nil || def.hasLists {
			continue
		}
		for _, index := range def.facts.CopiedInputs {
			source := Consumer{op, index}.Producer()
			if source.Op.Type() == "DeepCopy" && len(source.Consumers()) == 1 {
				continue
			}
			copied, err := g.machineFor(&OpSpec{Name: op.Name(), Device: op.Device()}).copyOf(source)
			if err == nil {
				err = g.change(func(status *C.TF_Status) { C.TF_UpdateEdge(g.c, copied.c(), Consumer{op, index}.c(), status) })
			}
			if err != nil {
				return err
			}
		}
	}
	return nil
}
