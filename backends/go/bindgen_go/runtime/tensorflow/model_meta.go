package tensorflow

import (
	"encoding/binary"
	"strings"

	"tfsdk/tensorflow/internal/field"
	"tfsdk/tensorflow/internal/wire"
)

// A metaGraph says how a model's state is set up, saved and restored. TensorFlow's loader has used
// these names, so the graph has them.
type metaGraph struct {
	graph  *Graph
	fields []wire.Field

	// A model without variables has none of these.
	prefix        Output
	save, restore *Operation
}

func (m *SavedModel) metaGraph() *metaGraph {
	meta := &metaGraph{graph: m.Graph, fields: wire.Parse(m.state.metaGraph)}
	if saver := child(meta.fields, field.MetaGraphDefSaverDef); saver != nil {
		meta.prefix, _ = m.Graph.Output(textOf(saver, field.SaverDefFilenameTensorName))
		meta.save = meta.node(textOf(saver, field.SaverDefSaveTensorName))
		meta.restore = meta.node(textOf(saver, field.SaverDefRestoreOpName))
	}
	return meta
}

func (meta *metaGraph) hasSaver() bool { return meta.prefix.Op != nil }

func (meta *metaGraph) node(tensorName string) *Operation {
	name, _, _ := strings.Cut(tensorName, ":")
	return meta.graph.Operation(name)
}

// collection reads any kind of list, since all have their items in the same field.
func (meta *metaGraph) collection(key string, kind int) [][]byte {
	list := child(wire.Parse(entriesOf(meta.fields, field.MetaGraphDefCollectionDef)[key]), kind)
	return wire.Repeated(list, field.BytesListValue, func(item []byte) []byte { return item })
}

// setUp returns the node that fills tables after the restore, or nil.
func (meta *metaGraph) setUp() *Operation {
	step := entriesOf(meta.fields, field.MetaGraphDefSignatureDef)["__saved_model_init_op"]
	for _, info := range entriesOf(wire.Parse(step), field.SignatureDefOutputs) {
		return meta.node(textOf(wire.Parse(info), field.TensorInfoName))
	}
	for _, key := range []string{"saved_model_main_op", "legacy_init_op"} {
		if names := meta.collection(key, field.CollectionDefNodeList); names != nil {
			return meta.node(string(names[0]))
		}
	}
	return nil
}

// assets maps the name of each tensor that takes a path to its file's name under "assets".
func (meta *metaGraph) assets() map[string]string {
	files := wire.Repeated(meta.fields, field.MetaGraphDefAssetFileDef, wire.Parse)
	if files == nil {
		for _, item := range meta.collection("saved_model_assets", field.CollectionDefAnyList) {
			files = append(files, child(wire.Parse(item), field.PackedValue))
		}
	}
	assets := map[string]string{}
	for _, file := range files {
		assets[textOf(child(file, field.AssetFileDefTensorInfo), field.TensorInfoName)] = textOf(file, field.AssetFileDefFilename)
	}
	return assets
}

// trainable returns the names of the nodes of trainable variables.
func (meta *metaGraph) trainable() map[string]bool {
	names := map[string]bool{}
	for _, item := range meta.collection("trainable_variables", field.CollectionDefBytesList) {
		names[meta.node(textOf(wire.Parse(item), field.VariableDefVariableName)).Name()] = true
	}
	// Variables may share a name, so only a function's captures tie nodes to objects.
	objects := child(meta.fields, field.MetaGraphDefObjectGraphDef)
	isTrainable := wire.Repeated(objects, field.SavedObjectGraphNodes, func(object []byte) bool {
		return wire.Find(child(wire.Parse(object), field.SavedObjectVariable), field.SavedVariableTrainable).Value != 0
	})
	functions := entriesOf(objects, field.SavedObjectGraphConcreteFunctions)
	for _, call := range meta.graph.Operations() {
		if !strings.HasSuffix(call.Type(), "PartitionedCall") {
			continue
		}
		name := textOf(child(wire.Parse(call.rawAttrs()["f"]), field.AttrValueFunc), field.NameAttrListName)
		captures, inputs := boundInputs(wire.Parse(functions[name])), call.allInputs()
		for i, object := range captures {
			if place := len(inputs) - len(captures) + i; place >= 0 && object < uint64(len(isTrainable)) && isTrainable[object] {
				names[inputs[place].Op.Name()] = true
			}
		}
	}
	return names
}

// boundInputs returns the numbers of the objects that a SavedConcreteFunction has captured.
func boundInputs(function []wire.Field) (objects []uint64) {
	for packed := wire.Find(function, field.SavedConcreteFunctionBoundInputs).Data; len(packed) > 0; {
		object, size := binary.Uvarint(packed)
		objects, packed = append(objects, object), packed[size:]
	}
	return objects
}
