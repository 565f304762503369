package tensorflow

import (
	"bytes"
	"fmt"
	"slices"
	"strings"

	"tfsdk/tensorflow/internal/field"
	"tfsdk/tensorflow/internal/wire"
)

const checkpointV2 = 2

// A graphWriter builds the graph of a new SavedModel: calls of functions, variables and a saver.
// It keeps its first error.
type graphWriter struct {
	variables map[string]*Variable // by the name of the node, which is also the key in the checkpoint
	names     map[*Variable]string
	taken     map[string]bool
	library   map[string][]byte
	graph     bytes.Buffer
	err       error
}

func newGraphWriter(named map[string]*Variable) *graphWriter {
	w := &graphWriter{variables: map[string]*Variable{}, names: map[*Variable]string{}, taken: map[string]bool{}, library: map[string][]byte{}}
	// An empty graph holds this TensorFlow's version.
	_, w.err = NewGraph().WriteTo(&w.graph)
	for _, name := range sortedKeys(named) {
		if name == "" || name != plainName(name) || strings.Contains("_/-", name[:1]) {
			w.fail(invalidf("%q cannot name a model's variable", name))
		}
		w.declare(named[name], name)
	}
	return w
}

func (w *graphWriter) fail(err error) {
	if w.err == nil {
		w.err = err
	}
}

func (w *graphWriter) metaGraph(signatures map[string]FuncSignature) []byte {
	keys := sortedKeys(signatures)
	if len(keys) == 0 || keys[0] == "" || slices.ContainsFunc(keys, func(key string) bool { return strings.HasPrefix(key, internalSignatures) }) {
		w.fail(invalidf("a model needs signatures, with keys that do not start with %s", internalSignatures))
	}
	meta := wire.AppendBytes(nil, field.MetaGraphDefMetaInfoDef, wire.AppendBytes(nil, field.MetaInfoDefTags, "serve"))
	for _, key := range keys {
		meta = appendEntry(meta, field.MetaGraphDefSignatureDef, key, w.signature(key, signatures[key]))
	}
	if len(w.variables) > 0 {
		meta = w.appendSaver(meta)
	}
	var library []byte
	for _, name := range sortedKeys(w.library) {
		library = wire.AppendBytes(library, field.FunctionDefLibraryFunction, w.library[name])
	}
	return wire.AppendBytes(meta, field.MetaGraphDefGraphDef, wire.AppendBytes(w.graph.Bytes(), field.GraphDefLibrary, library))
}

func plainName(name string) string {
	return strings.Map(func(r rune) rune {
		if isInLabel(r) || strings.ContainsRune("./-", r) {
			return r
		}
		return '_'
	}, name)
}

func (w *graphWriter) free(wanted string) string {
	name := plainName(wanted)
	for number := len(w.taken); w.taken[name]; number++ {
		name = fmt.Sprint(plainName(wanted), "_", number)
	}
	return name
}

func (w *graphWriter) add(opType, wanted string, inputs []string, attrs ...Attr) string {
	name := w.free(wanted)
	w.taken[name] = true
	node := wire.AppendBytes(wire.AppendBytes(nil, field.NodeDefName, name), field.NodeDefOp, opType)
	for _, input := range inputs {
		node = wire.AppendBytes(node, field.NodeDefInput, input)
	}
	for _, attr := range attrs {
		var encoder attrEncoder
		w.fail(encoder.encode(attr.Value))
		node = appendEntry(node, field.NodeDefAttr, attr.Name, encoder.b)
	}
	w.graph.Write(wire.AppendBytes(nil, field.GraphDefNode, node))
	return name
}

// constant takes what a call that makes a tensor returns, and closes that.
func (w *graphWriter) constant(t *Tensor, err error) string {
	defer t.Close()
	w.fail(err)
	return w.add("Const", "constants/value", nil, Attr{"dtype", t.DataType()}, Attr{"value", t})
}

func (w *graphWriter) declare(v *Variable, wanted string) string {
	name := w.add("VarHandleOp", wanted, nil, Attr{"dtype", v.DataType()}, Attr{"shape", v.Shape()}, Attr{"shared_name", w.free(wanted)})
	w.variables[name], w.names[v] = v, name
	return name
}

func (w *graphWriter) capture(key string, value captured) string {
	switch h := value.handle; {
	case h != nil && h.variable != nil && w.names[h.variable] != "":
		return w.names[h.variable]
	case h != nil && h.variable != nil:
		return w.declare(h.variable, fmt.Sprint("variable_", len(w.variables)))
	case h != nil && !h.dtype.isHandle():
		return w.constant(h.ToTensor())
	}
	w.fail(errorf(Unimplemented, "the signature %q captures a %s tensor that cannot be saved: only variables and plain values can", key, value.dataType().Name()))
	return ""
}

func (w *graphWriter) define(def *funcDef) {
	if w.library[def.name] == nil {
		message, err := serializeFunc(def.native.c)
		w.library[def.name] = message
		w.fail(err)
		for _, callee := range def.callees {
			w.define(callee)
		}
	}
}

func (w *graphWriter) signature(key string, s FuncSignature) []byte {
	if s.Func == nil || s.Func.source == nil {
		w.fail(invalidf("the signature %q needs a function from NewFunc", key))
		return nil
	}
	body := s.Func.source.body
	types := func(keys []string, specs []TensorSpec) (types []DataType) {
		distinct := map[string]bool{}
		for _, key := range keys {
			distinct[key] = true
		}
		if len(keys) != len(specs) || len(distinct) != len(specs) {
			w.fail(invalidf("the signature %q needs a different key for each input, and for each output", key))
		}
		for _, spec := range specs {
			if types = append(types, spec.DataType); spec.DataType.isHandle() {
				w.fail(invalidf("the signature %q takes or gives a handle", key))
			}
		}
		return types
	}
	inputTypes, outputTypes := types(s.Inputs, body.takes), types(s.Outputs, body.specs)
	if w.define(s.Func.def); w.err != nil {
		return nil
	}
	definition := wire.AppendBytes(nil, field.SignatureDefMethodName, "tensorflow/serving/predict")
	describe := func(number int, key, tensor string, spec TensorSpec) {
		info := wire.AppendVarint(wire.AppendBytes(nil, field.TensorInfoName, tensor), field.TensorInfoDtype, int64(spec.DataType))
		definition = appendEntry(definition, number, key, appendShape(info, field.TensorInfoTensorShape, spec.Shape))
	}
	var inputs []string
	for i, spec := range body.takes {
		inputs = append(inputs, w.add("Placeholder", "inputs/"+key+"/"+s.Inputs[i], nil, Attr{"dtype", spec.DataType}, Attr{"shape", spec.Shape}))
		describe(field.SignatureDefInputs, s.Inputs[i], inputs[i]+":0", spec)
	}
	for _, value := range body.captures {
		inputs, inputTypes = append(inputs, w.capture(key, value)), append(inputTypes, value.dataType())
	}
	call := w.add(callOp, "calls/"+key, inputs, Attr{"Tin", inputTypes}, Attr{callTypesAttr, outputTypes}, Attr{callFuncAttr, s.Func})
	for i, spec := range body.specs {
		describe(field.SignatureDefOutputs, s.Outputs[i], fmt.Sprint(call, ":", i), spec)
	}
	return definition
}

// appendSaver adds the saver's nodes, and describes them in a MetaGraphDef.
func (w *graphWriter) appendSaver(meta []byte) []byte {
	names := sortedKeys(w.variables)
	types, _ := convertAll(names, func(name string) (DataType, error) { return w.variables[name].DataType(), nil })
	prefix := w.constant(NewTensor(""))
	which := []string{prefix, w.constant(NewTensor(names)), w.constant(NewTensor(make([]string, len(names))))}
	saved := w.add("RestoreV2", "save/values", which, Attr{"dtypes", types})
	var assignments []string
	var listed []byte
	for i, name := range names {
		read := w.add("ReadVariableOp", name+"/read", []string{name}, Attr{"dtype", types[i]})
		assignment := w.add("AssignVariableOp", name+"/assign", []string{name, fmt.Sprint(saved, ":", i)}, Attr{"dtype", types[i]})
		which, assignments = append(which, read), append(assignments, "^"+assignment)
		variable := wire.AppendBytes(nil, field.VariableDefVariableName, name+":0")
		variable = wire.AppendBytes(variable, field.VariableDefInitializerName, assignment)
		variable = wire.AppendBytes(variable, field.VariableDefSnapshotName, read+":0")
		variable = wire.AppendVarint(wire.AppendVarint(variable, field.VariableDefIsResource, 1), field.VariableDefTrainable, 1)
		listed = wire.AppendBytes(listed, field.BytesListValue, variable)
	}
	write := w.add("SaveV2", "save/write", which, Attr{"dtypes", types})
	done := w.add("Identity", "save/done", []string{prefix, "^" + write}, Attr{"T", String})
	saver := wire.AppendBytes(nil, field.SaverDefFilenameTensorName, prefix+":0")
	saver = wire.AppendBytes(saver, field.SaverDefSaveTensorName, done+":0")
	saver = wire.AppendBytes(saver, field.SaverDefRestoreOpName, w.add("NoOp", "save/restore", assignments))
	meta = wire.AppendBytes(meta, field.MetaGraphDefSaverDef, wire.AppendVarint(saver, field.SaverDefVersion, checkpointV2))
	for _, key := range []string{"trainable_variables", "variables"} {
		meta = appendEntry(meta, field.MetaGraphDefCollectionDef, key, wire.AppendBytes(nil, field.CollectionDefBytesList, listed))
	}
	return meta
}
