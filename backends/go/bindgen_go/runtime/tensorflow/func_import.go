package tensorflow

// #include "glue.h"
import "C"

import (
	"encoding/hex"
	"hash/fnv"
	"runtime"
	"slices"
	"strings"
	"sync"

	"tfsdk/tensorflow/internal/field"
	"tfsdk/tensorflow/internal/wire"
)

// Two models may give one name to different functions, so those that are taken out of an imported
// graph get a digest of their content added to their names.
type importedFuncs struct {
	mu       sync.Mutex
	count    C.int             // of the graph's functions, when messages was filled
	messages map[string][]byte // the FunctionDefs that are not yet in defs
	defs     map[string]*funcDef

	savedGradients func() map[string]savedGradient // by override; nil unless the graph is a model's
}

// function returns one of the graph's functions, in a form that any graph or context can take.
func (g *Graph) function(name string) (*Func, error) {
	if def := g.funcDef(name); def != nil {
		return def.asFunc(), nil
	}
	return nil, errorf(NotFound, "the graph has no function %q that can be used on its own", name)
}

// funcDef returns nil for a function that is missing, or that calls itself.
func (g *Graph) funcDef(name string) *funcDef {
	if def, ok := g.funcs.Load(name); ok {
		return def.(*funcDef)
	}
	imported := &g.imported
	imported.mu.Lock()
	defer imported.mu.Unlock()
	if _, ok := imported.defs[name]; !ok && imported.messages[name] == nil && g.listFuncs() != nil {
		return nil
	}
	def, _ := imported.take(name)
	return def
}

func (g *Graph) listFuncs() error {
	defer runtime.KeepAlive(g)
	imported := &g.imported
	functions := make([]*C.TF_Function, C.TF_GraphNumFunctions(g.c))
	if len(functions) == int(imported.count) {
		return nil
	}
	if imported.defs == nil {
		imported.messages, imported.defs = map[string][]byte{}, map[string]*funcDef{}
	}
	err := withStatus(func(status *C.TF_Status) {
		imported.count = C.TF_GraphGetFunctions(g.c, first(functions), C.int(len(functions)), status)
	})
	for _, c := range functions[:imported.count] {
		if name := C.GoString(C.TF_FunctionName(c)); err == nil && imported.defs[name] == nil {
			imported.messages[name], err = serializeFunc(c)
		}
		C.TF_DeleteFunction(c)
	}
	return err
}

func (imported *importedFuncs) take(name string) (_ *funcDef, exists bool) {
	message := imported.messages[name]
	if def, ok := imported.defs[name]; ok || message == nil {
		return def, ok
	}
	imported.defs[name] = nil
	delete(imported.messages, name)
	var callees []*funcDef
	isWhole := true
	message = renameCallees(imported.withSavedGradients(name, message), func(name string) string {
		callee, exists := imported.take(name)
		if callee == nil {
			isWhole = isWhole && !exists
			return name
		}
		if !slices.Contains(callees, callee) {
			callees = append(callees, callee)
		}
		return callee.name
	})
	if !strings.HasPrefix(name, ownFuncPrefix) {
		digest := fnv.New128a()
		digest.Write(message)
		// A message that comes again is merged into the first, so this replaces the name.
		renamed := wire.AppendBytes(nil, field.OpDefName, name+"_"+hex.EncodeToString(digest.Sum(nil)))
		message = wire.AppendBytes(message, field.FunctionDefSignature, renamed)
	}
	var c *C.TF_Function
	if isWhole && withStatus(func(status *C.TF_Status) {
		c = C.TF_FunctionImportFunctionDef(cBytes(message), C.size_t(len(message)), status)
	}) == nil {
		imported.defs[name], _ = adoptFunc(c, callees)
	}
	return imported.defs[name], true
}

// renameCallees rewrites the name of each op and function that the nodes of a FunctionDef mention.
func renameCallees(function []byte, rename func(string) string) []byte {
	name := func(data []byte) []byte { return []byte(rename(string(data))) }
	reference := rewriter(field.NameAttrListName, name)
	value := func(data []byte) []byte {
		data = rewriter(field.AttrValueFunc, reference)(data)
		return rewriter(field.AttrValueList, rewriter(field.ListValueFunc, reference))(data)
	}
	return rewriter(field.FunctionDefNodeDef, func(node []byte) []byte {
		node = rewriter(field.NodeDefOp, name)(node)
		return rewriter(field.NodeDefAttr, rewriter(field.AttrEntryValue, value))(node)
	})(function)
}

// rewriter returns what changes each string or message with this number inside a message.
// A field that change makes nil is left out.
func rewriter(number int, change func([]byte) []byte) func([]byte) []byte {
	return func(message []byte) []byte {
		fields := wire.Parse(message)
		if wire.Find(fields, number).Number == 0 {
			return message
		}
		changed := make([]byte, 0, len(message))
		for _, f := range fields {
			if f.Number != number {
				changed = append(changed, f.Whole...)
			} else if data := change(f.Data); data != nil {
				changed = wire.AppendBytes(changed, number, data)
			}
		}
		return changed
	}
}
