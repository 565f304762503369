package tensorflow

// #include "glue.h"
import "C"

import (
	"fmt"
	"reflect"
	"slices"
	"strings"
	"sync"
)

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
	status       *status
	name, device C.size_t // positions in the encoder's buffer
	conduct      conduct
	given        []Attr
	inputs       []C.tfgo_node_input
	outputs      []C.TF_Output
	controls     []*C.TF_Operation
	attrs        []C.tfgo_node_attr
	tensors      []*Tensor   // of attrs, which are spared a copy into the encoder
	encoder      attrEncoder // its buffer also holds the names
}

var plans = sync.Pool{New: func() any { return &nodePlan{status: newStatus()} }}

func (p *nodePlan) recycle() {
	for _, t := range p.tensors {
		t.release()
	}
	p.given, p.tensors, p.attrs, p.controls = emptied(p.given), emptied(p.tensors), emptied(p.attrs), nil
	p.inputs, p.outputs, p.encoder.b = p.inputs[:0], emptied(p.outputs), p.encoder.b[:0]
	plans.Put(p)
}

// AddOperation adds a node. See [Attr] for the types of attr values.
func (g *Graph) AddOperation(args OpSpec) (*Operation, error) {
	if args.Name == "" {
		args.Name = args.Type
	}
	if err := g.checkWith(args.Type, args.Name, args.Device); err != nil {
		return nil, err
	}
	def, err := lookUpOp(args.Type)
	if err != nil {
		// The type may also name a function in the graph.
		if g.funcDef(args.Type) == nil {
			return nil, err
		}
		return g.add(nil, args)
	}
	if g.body != nil && def.facts.NameAttr != "" {
		if def, args, err = withLocalResource(def, args); err != nil {
			return nil, err
		}
	}
	if def.hasRefs {
		g.mayLend.Store(true)
	}
	if def.needsCare && def.name != "Const" {
		return g.addWithCare(def, args)
	}
	return g.add(def, args)
}

// add adds just the one node. def is nil for a function.
func (g *Graph) add(def *opDef, args OpSpec) (*Operation, error) {
	p := plans.Get().(*nodePlan)
	defer p.recycle()
	p.addText(args.Type)
	p.name, p.device = p.addText(args.Name), p.addText(args.Device)
	if err := p.fill(g, def, &args); err != nil {
		return nil, err
	}
	if g.body != nil && p.conduct&isOrdered != 0 {
		return g.addInOrder(p)
	}
	return p.finish(g)
}

func (p *nodePlan) finish(g *Graph) (*Operation, error) {
	g.edges.Lock()
	defer g.edges.Unlock()
	node := C.tfgo_add_node(g.c, (*C.char)(cBytes(p.encoder.b)), p.name, p.device,
		first(p.inputs), C.int(len(p.inputs)), unchecked(first(p.outputs)),
		unchecked(first(p.controls)), C.int(len(p.controls)),
		unchecked(first(p.attrs)), C.int(len(p.attrs)), p.status.c)
	if node.op == nil {
		return nil, p.status.take()
	}
	for _, t := range p.tensors {
		g.noteData(t.claim.weight)
	}
	return g.operationFrom(node), nil
}

// addText returns the position of a C string in the encoder's buffer.
func (p *nodePlan) addText(text string) C.size_t {
	start := len(p.encoder.b)
	p.encoder.b = append(append(p.encoder.b, text...), 0)
	return C.size_t(start)
}

func (p *nodePlan) fill(g *Graph, def *opDef, args *OpSpec) (err error) {
	for name, value := range args.Attrs {
		p.given = append(p.given, Attr{name, value})
	}
	funcs := binding{attrs: p.given}
	if p.conduct = unknownConduct; def != nil {
		if err := def.checkNodeAttrs(args.Attrs); err != nil {
			return err
		}
		if def.hasFuncs && len(args.Input) == len(def.inputs) {
			length := func(index int) int {
				list, _ := args.Input[index].(OutputList)
				return len(list)
			}
			if funcs, err = bindFuncs(def, p.given, length); err != nil {
				return err
			}
			p.conduct = def.conductWith(funcs.attrs)
		} else {
			p.conduct = def.ownConduct
		}
	}
	for i, input := range args.Input {
		if err := p.addInput(g, input, funcs.capturesOf(i)); err != nil {
			return prefixError(fmt.Sprint("input ", i), err)
		}
	}
	if funcs.captures != nil {
		if err := funcs.checkSignatures(def, func(index int) []DataType { return p.typesIn(g, index) }); err != nil {
			return err
		}
	}
	if p.controls, err = convertAll(args.ControlDependencies, g.ownOperation); err != nil {
		return prefixError("control dependency", err)
	}
	for _, attr := range funcs.attrs {
		if err := p.addAttr(attr); err != nil {
			return attrError(attr.Name, err)
		}
	}
	return g.addFuncs(funcs.defs)
}

func (p *nodePlan) typesIn(g *Graph, index int) (types []DataType) {
	counts, _ := convertAll(p.inputs, func(input C.tfgo_node_input) (int32, error) { return int32(input.count), nil })
	for _, output := range part(p.outputs, counts, index) {
		types = append(types, g.output(output).DataType().withoutRef())
	}
	return types
}

func (def *opDef) checkNodeAttrs(attrs map[string]any) error {
	for name := range attrs {
		// TensorFlow would ignore it. An attr that starts with an underscore is one of its own.
		if def.attrIndex(name) < 0 && !strings.HasPrefix(name, "_") {
			return attrError(name, def.noSuchAttr(name))
		}
	}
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

func (p *nodePlan) addInput(g *Graph, input Input, captures []captured) (err error) {
	outputs, isList := input.(OutputList)
	if single, ok := input.(Output); ok {
		outputs = OutputList{single}
	} else if !isList {
		return invalidf("got %v, not an Output or an OutputList", reflect.TypeOf(input))
	}
	outputs = slices.Clip(outputs)
	for _, value := range captures {
		output := value.output
		if value.handle != nil {
			if output, err = g.captureHeld(value.handle); err != nil {
				return err
			}
		}
		outputs = append(outputs, output)
	}
	for _, output := range outputs {
		c, err := g.reach(output)
		if err != nil {
			return err
		}
		p.outputs = append(p.outputs, c)
	}
	p.inputs = append(p.inputs, C.tfgo_node_input{count: C.int(len(outputs)), is_list: C.bool(isList)})
	return nil
}

func (p *nodePlan) addAttr(attr Attr) error {
	if err := checkText(attr.Name); err != nil {
		return err
	}
	planned := C.tfgo_node_attr{name: p.addText(attr.Name)}
	planned.start = C.size_t(len(p.encoder.b))
	if t, ok := attr.Value.(*Tensor); ok {
		if err := t.acquireData(); err != nil {
			return err
		}
		t, err := t.inC()
		if err != nil {
			return err
		}
		planned.tensor, p.tensors = t.c, append(p.tensors, t)
	} else if err := p.encoder.encode(attr.Value); err != nil {
		return err
	}
	planned.end = C.size_t(len(p.encoder.b))
	p.attrs = append(p.attrs, planned)
	return nil
}
