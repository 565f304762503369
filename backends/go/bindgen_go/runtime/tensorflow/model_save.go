package tensorflow

import (
	"os"
	"path/filepath"

	"tfsdk/tensorflow/internal/field"
	"tfsdk/tensorflow/internal/wire"
)

// FuncSignature is a function, with a key for each of its arguments and results.
type FuncSignature struct {
	Func            *Func
	Inputs, Outputs []string
}

// SaveModel writes functions and the variables that they capture, in place of any model in folder.
// variables, which may be nil, gives names to variables. The others are numbered.
func SaveModel(ctx *Context, folder string, signatures map[string]FuncSignature, variables map[string]*Variable) error {
	return unrecorded(ctx, func(ctx *Context) error {
		w := newGraphWriter(variables)
		meta := w.metaGraph(signatures)
		if w.err != nil {
			return w.err
		}
		return replaceModel(folder, func(stage string) error {
			prefix, err := startModel(stage, meta)
			if err != nil || len(w.variables) == 0 {
				return err
			}
			return writeCheckpoint(ctx, prefix, refsOf(w.variables))
		})
	})
}

// Save writes the model as it is now, in place of any model in folder.
func (m *SavedModel) Save(folder string) error {
	if m == nil || m.state == nil {
		return errNoModel
	}
	meta := m.metaGraph()
	return replaceModel(folder, func(stage string) error {
		prefix, err := startModel(stage, m.state.metaGraph)
		for _, name := range []string{"assets", "assets.extra", "keras_metadata.pb"} {
			if source := filepath.Join(m.state.folder, name); err == nil && exists(source) {
				err = copyTree(source, filepath.Join(stage, name))
			}
		}
		for _, name := range meta.assets() {
			if err == nil && !exists(filepath.Join(stage, "assets", name)) {
				err = errorf(NotFound, "the asset %s is gone from %s", name, m.state.folder)
			}
		}
		if err != nil || !meta.hasSaver() {
			return err
		}
		if copied := m.state.copied.Load(); copied != nil {
			return copied.runWithPrefix(meta, meta.save, prefix)
		}
		return m.saveFromSession(meta, prefix)
	})
}

func (m *SavedModel) saveFromSession(meta *metaGraph, prefix string) error {
	path, err := NewTensor(prefix)
	if err == nil {
		defer path.Close()
		_, err = m.Session.Run(map[Output]*Tensor{meta.prefix: path}, nil, []*Operation{meta.save})
	}
	return err
}

// startModel writes the graph, and returns the prefix for the variables.
func startModel(stage string, metaGraph []byte) (prefix string, err error) {
	model := wire.AppendVarint(nil, field.SavedModelSavedModelSchemaVersion, 1)
	model = wire.AppendBytes(model, field.SavedModelMetaGraphs, metaGraph)
	if err = os.WriteFile(filepath.Join(stage, "saved_model.pb"), model, 0o666); err == nil {
		err = os.Mkdir(filepath.Join(stage, "variables"), 0o777)
	}
	return filepath.Join(stage, "variables", "variables"), err
}
