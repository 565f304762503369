package tensorflow

// #include "glue.h"
import "C"

import (
	"unsafe"

	"tfsdk/tensorflow/internal/wire"
)

// SavedModel is a loaded model, with its variables restored.
type SavedModel struct {
	Session    *Session
	Graph      *Graph
	Signatures map[string]Signature
}

// Signature is one computation that a model offers.
type Signature struct {
	Inputs, Outputs map[string]TensorInfo
	MethodName      string
}

// TensorInfo describes an input or output of a signature.
type TensorInfo struct {
	Name  string // of the form "node:index"; see [Graph.Output]
	DType DataType
	Shape Shape
}

// Fields of MetaGraphDef, SignatureDef and TensorInfo.
const (
	metaGraphSignatures = 5

	signatureInputs  = 1
	signatureOutputs = 2
	signatureMethod  = 3

	infoName  = 1
	infoType  = 2
	infoShape = 3
)

// LoadSavedModel loads the graph that has these tags, usually "serve", from a model's folder.
func LoadSavedModel(exportDir string, tags []string, options *SessionOptions) (*SavedModel, error) {
	if len(tags) == 0 {
		return nil, invalidf("a SavedModel needs at least one tag, such as \"serve\"")
	}
	if err := checkText(append([]string{exportDir}, tags...)...); err != nil {
		return nil, err
	}
	cTags := make([]*C.char, len(tags))
	for i, tag := range tags {
		cTags[i] = C.CString(tag)
		defer C.free(unsafe.Pointer(cTags[i]))
	}
	graph := NewGraph()
	var metaGraph []byte
	session, err := options.open(graph, func(options *C.TF_SessionOptions, status *C.TF_Status) (c *C.TF_Session) {
		metaGraph, _ = readBuffer(func(buffer *C.TF_Buffer, _ *C.TF_Status) {
			c = C.TF_LoadSessionFromSavedModel(options, nil, cString(exportDir), &cTags[0], C.int(len(cTags)), graph.c, buffer, status)
		})
		return c
	})
	if err != nil {
		return nil, err
	}
	graph.noteImport(metaGraph)
	return &SavedModel{session, graph, wire.ParseMap(wire.Parse(metaGraph), metaGraphSignatures, decodeSignature)}, nil
}

func decodeSignature(fields []wire.Field) Signature {
	return Signature{
		Inputs:     wire.ParseMap(fields, signatureInputs, decodeTensorInfo),
		Outputs:    wire.ParseMap(fields, signatureOutputs, decodeTensorInfo),
		MethodName: string(wire.Find(fields, signatureMethod).Data),
	}
}

func decodeTensorInfo(fields []wire.Field) TensorInfo {
	return TensorInfo{
		Name:  string(wire.Find(fields, infoName).Data),
		DType: DataType(wire.Find(fields, infoType).Value),
		Shape: decodeShape(wire.Find(fields, infoShape).Data),
	}
}
