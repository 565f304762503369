package tensorflow

import (
	"fmt"
	"sync/atomic"

	"tfsdk/tensorflow/internal/field"
	"tfsdk/tensorflow/internal/wire"
)

// Signature is one computation that a model offers.
type Signature struct {
	Inputs, Outputs map[string]TensorInfo
	MethodName      string
}

// TensorInfo describes an input or output of a signature.
type TensorInfo struct {
	Name       string // of the form "node:index", for a dense tensor; see [Graph.Output]
	DType      DataType
	Shape      Shape // as if it were dense
	Layout     Layout
	RaggedRank int  // how many dimensions of a ragged tensor vary in size
	HasDefault bool // a call may leave this input out
}

// Layout tells dense, sparse and ragged tensors apart.
type Layout int

// The layouts.
const (
	DenseLayout Layout = iota
	SparseLayout
	RaggedLayout
	OtherLayout // a composite tensor that no call can take or return
)

var layoutNames = map[Layout]string{DenseLayout: "dense", SparseLayout: "sparse", RaggedLayout: "ragged", OtherLayout: "composite"}

// Values of TypeSpecProto.type_spec_class.
const (
	sparseSpec = 1
	raggedSpec = 3
)

func (info TensorInfo) describe() string {
	text := info.DType.Name() + " " + info.Shape.String()
	if info.Shape.dims == nil {
		text = info.DType.Name() + " of any shape"
	}
	if info.RaggedRank > 1 {
		text += fmt.Sprint(" of ragged rank ", info.RaggedRank)
	}
	if info.Layout != DenseLayout {
		text = layoutNames[info.Layout] + " " + text
	}
	return text
}

func portSubject(noun, key, signature string) string {
	return fmt.Sprintf("the %s %q of the signature %q", noun, key, signature)
}

// A port is an input or output, with the tensors of the graph that stand for it.
type port struct {
	TensorInfo
	key, subject string
	tensors      []Output
	stored       []byte // an input's default as a TensorProto, where the graph does not hold it
}

// A wiring is a signature that is ready to be called.
type wiring struct {
	key             string
	inputs, outputs []*port     // sorted by key
	err             error       // why it cannot be called
	isQuick         atomic.Bool // the last call was too short to gain from other threads
}

func child(fields []wire.Field, number int) []wire.Field {
	return wire.Parse(wire.Find(fields, number).Data)
}

func textOf(fields []wire.Field, number int) string { return string(wire.Find(fields, number).Data) }

func wireSignature(graph *Graph, key string, definition []wire.Field) (*wiring, Signature) {
	w := &wiring{key: key}
	stored := entriesOf(definition, field.SignatureDefDefaults)
	read := func(noun string, number int) (ports []*port, infos map[string]TensorInfo) {
		entries := entriesOf(definition, number)
		infos = make(map[string]TensorInfo, len(entries))
		for _, name := range sortedKeys(entries) {
			p := &port{key: name, subject: portSubject(noun, name, key)}
			if err := p.connect(graph, wire.Parse(entries[name])); err != nil {
				w.err = err
			} else if noun == "input" {
				p.stored = stored[name]
				p.HasDefault = p.stored != nil || holdValues(p.tensors)
			}
			ports, infos[name] = append(ports, p), p.TensorInfo
		}
		return ports, infos
	}
	signature := Signature{MethodName: textOf(definition, field.SignatureDefMethodName)}
	w.inputs, signature.Inputs = read("input", field.SignatureDefInputs)
	w.outputs, signature.Outputs = read("output", field.SignatureDefOutputs)
	return w, signature
}

func holdValues(tensors []Output) bool {
	for _, tensor := range tensors {
		if op := tensor.Op.Type(); op != "PlaceholderWithDefault" && op != "Const" {
			return false
		}
	}
	return true
}

func (p *port) connect(graph *Graph, info []wire.Field) error {
	names := p.decode(info)
	if p.Layout == OtherLayout {
		return errorf(Unimplemented, "%s is a composite tensor that is neither sparse nor ragged", p.subject)
	}
	tensors, err := convertAll(names, graph.Output)
	if err != nil {
		return prefixError(p.subject, err)
	}
	p.tensors = tensors
	return nil
}

// decode fills in the TensorInfo, and returns the names of the tensors.
func (p *port) decode(info []wire.Field) []string {
	p.Name = textOf(info, field.TensorInfoName)
	p.DType = DataType(wire.Find(info, field.TensorInfoDtype).Value).withoutRef()
	p.Shape = decodeShape(wire.Find(info, field.TensorInfoTensorShape).Data)
	if coo := child(info, field.TensorInfoCooSparse); coo != nil {
		p.Layout = SparseLayout
		return []string{
			textOf(coo, field.CooSparseIndicesTensorName),
			textOf(coo, field.CooSparseValuesTensorName),
			textOf(coo, field.CooSparseDenseShapeTensorName),
		}
	}
	composite := child(info, field.TensorInfoCompositeTensor)
	if composite == nil {
		return []string{p.Name}
	}
	names := wire.Repeated(composite, field.CompositeTensorComponents, func(part []byte) string {
		return textOf(wire.Parse(part), field.TensorInfoName)
	})
	spec := child(composite, field.CompositeTensorTypeSpec)
	tuple := child(child(spec, field.TypeSpecProtoTypeState), field.StructuredValueTupleValue)
	state := wire.Repeated(tuple, field.TupleValueValues, wire.Parse)
	switch kind := wire.Find(spec, field.TypeSpecProtoTypeSpecClass).Value; {
	case len(state) >= 2 && kind == sparseSpec && len(names) == 3:
		p.Layout = SparseLayout
	case len(state) >= 2 && kind == raggedSpec && len(names) >= 2:
		p.Layout, p.RaggedRank = RaggedLayout, len(names)-1
	default:
		p.Layout = OtherLayout
		return nil
	}
	p.Shape = decodeShape(wire.Find(state[0], field.StructuredValueTensorShapeValue).Data)
	p.DType = DataType(wire.Find(state[1], field.StructuredValueTensorDtypeValue).Value)
	return names
}

func (p *port) storedDefault() (*Tensor, error) {
	value, err := rawAttr(wire.AppendBytes(nil, field.AttrValueTensor, p.stored)).decode(attrType{kind: tensorKind}, nil)
	t, _ := value.(*Tensor)
	return t, err
}
