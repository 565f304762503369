package tensorflow

// #include "glue.h"
import "C"

import (
	"errors"
	"fmt"
	"path/filepath"
	"regexp"
	"strings"
	"sync"
	"sync/atomic"
	"unsafe"

	"tfsdk/tensorflow/internal/field"
	"tfsdk/tensorflow/internal/wire"
)

// SavedModel is a loaded model, with its variables restored. It is safe for concurrent use.
type SavedModel struct {
	Session    *Session
	Graph      *Graph
	Signatures map[string]Signature
	state      *modelState
}

type modelState struct {
	folder    string
	metaGraph []byte // kept, since the folder may change before the next save
	wirings   map[string]*wiring

	copying sync.Mutex
	copied  atomic.Pointer[eagerCopy] // once set, it holds the state in place of the session
}

const internalSignatures = "__saved_model_" // starts the keys of the loader's own steps

var errNoModel = invalidf("the SavedModel is not from LoadSavedModel")

// LoadSavedModel loads the graph that has exactly these tags, usually "serve", from a model's folder.
func LoadSavedModel(exportDir string, tags []string, options *SessionOptions) (*SavedModel, error) {
	if err := checkText(append([]string{exportDir}, tags...)...); err != nil {
		return nil, err
	}
	folder, err := filepath.Abs(exportDir)
	if err != nil {
		return nil, err
	}
	cTags := make([]*C.char, len(tags))
	for i, tag := range tags {
		cTags[i] = C.CString(tag)
		defer C.free(unsafe.Pointer(cTags[i]))
	}
	graph, state := NewGraph(), &modelState{folder: folder, wirings: map[string]*wiring{}}
	session, err := options.open(graph, func(options *C.TF_SessionOptions, status *C.TF_Status) (c *C.TF_Session) {
		state.metaGraph, _ = readBuffer(func(buffer *C.TF_Buffer, _ *C.TF_Status) {
			c = C.TF_LoadSessionFromSavedModel(options, nil, cString(exportDir), first(cTags), C.int(len(cTags)), graph.c, buffer, status)
		})
		return c
	})
	if err != nil {
		return nil, explain(err, "cannot load %s", exportDir)
	}
	graph.noteImport(state.metaGraph)
	// The graph must not lead back to itself through the state, or it would never be freed.
	metaGraph := state.metaGraph
	graph.imported.savedGradients = sync.OnceValue(func() map[string]savedGradient { return parseSavedGradients(metaGraph) })
	model := &SavedModel{session, graph, map[string]Signature{}, state}
	for key, definition := range entriesOf(wire.Parse(state.metaGraph), field.MetaGraphDefSignatureDef) {
		if !strings.HasPrefix(key, internalSignatures) {
			state.wirings[key], model.Signatures[key] = wireSignature(graph, key, wire.Parse(definition))
		}
	}
	return model, nil
}

// Close frees the model without waiting for the garbage collector. Variables that the caller still
// holds stay usable.
func (m *SavedModel) Close() error {
	if m == nil || m.state == nil {
		return nil
	}
	m.state.copying.Lock()
	defer m.state.copying.Unlock()
	m.state.copied.Store(nil)
	return m.Session.Close()
}

const lostVariable = "The model does not restore its variable %s. If it is a Keras 3 model that " +
	"tf.saved_model.save wrote, export it again with model.export(folder)."

// explain says where err arose, and gives its likely cause where TensorFlow's words would mislead.
func explain(err error, format string, args ...any) error {
	var failure *Error
	if errors.As(err, &failure) {
		if found := regexp.MustCompile(`Op type not registered '([^']*)'`).FindStringSubmatch(failure.Message); found != nil {
			err = errorf(failure.Code, "The model uses the op %s, which TensorFlow %s does not have. If it is a custom op, "+
				"call LoadLibrary before loading the model. Otherwise use a later TensorFlow.", found[1], Version())
		} else if found := regexp.MustCompile(`Could not find variable (\S+)\. `).FindStringSubmatch(failure.Message); found != nil {
			err = errorf(failure.Code, lostVariable, found[1])
		}
	}
	return prefixError(fmt.Sprintf(format, args...), err)
}
