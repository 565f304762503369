package tensorflow

// #include "glue.h"
import "C"

import (
	"io"
	"runtime"
	"strconv"
	"strings"
	"sync"
	"sync/atomic"
)

// Graph is a computation that sessions run. It is safe for concurrent use.
type Graph struct {
	c     *C.TF_Graph
	edges sync.RWMutex // TensorFlow takes no lock to read a node's edges

	funcs    sync.Map // of *funcDef by name: the Go functions that the nodes use
	imported importedFuncs
	gates    gatePool
	body     *funcBody // set when the graph is the body of a function

	weight       atomic.Int64 // of its constants, for pacing the garbage collector
	mayOverwrite atomic.Bool  // a node may write to a feed
	mayLend      atomic.Bool  // a later run may write to a fetch
}

// NewGraph returns an empty graph. If TensorFlow cannot be loaded, its methods say so.
func NewGraph() *Graph {
	if load() != nil {
		return &Graph{}
	}
	g := &Graph{c: C.TF_NewGraph()}
	C.TF_SetRequireShapeInferenceFns(g.c, false) // some ops, such as RpcServer, have none
	runtime.SetFinalizer(g, (*Graph).free)
	return g
}

func (g *Graph) free() {
	C.TF_DeleteGraph(g.c)
	reclaimed.Add(g.weight.Load())
	noteRelease(g.weight.Load())
}

// noteData counts data that the graph keeps a copy of, unless there is too little to matter.
func (g *Graph) noteData(size int64) {
	if size >= guessedSize {
		g.weight.Add(noteAllocation(size))
	}
}

// checkWith checks the graph, and names that are to be passed to C.
func (g *Graph) checkWith(names ...string) error {
	if err := load(); err != nil {
		return err
	}
	if g == nil || g.c == nil {
		return invalidf("a Graph is nil, or is not from NewGraph")
	}
	return checkText(names...)
}

// change runs a C call that adds nodes.
func (g *Graph) change(add func(*C.TF_Status)) error {
	g.edges.Lock()
	defer g.edges.Unlock()
	return withStatus(add)
}

func (g *Graph) operation(c *C.TF_Operation) *Operation {
	return g.operationFrom(C.tfgo_node_of(c))
}

func (g *Graph) operationFrom(node C.tfgo_node) *Operation {
	return &Operation{node.op, g, int32(node.output_count), DataType(node.first_type)}
}

func (g *Graph) output(c C.TF_Output) Output {
	if c.oper == nil {
		return Output{}
	}
	return Output{g.operation(c.oper), int(c.index)}
}

// ownOperation refuses another graph's node, which TensorFlow would notice only when it runs.
func (g *Graph) ownOperation(op *Operation) (*C.TF_Operation, error) {
	if !op.exists() {
		return nil, errNoOperation
	}
	if op.g != g {
		return nil, invalidf("%s belongs to another graph", op.Name())
	}
	return op.c, nil
}

func (g *Graph) ownOutput(output Output) (C.TF_Output, error) {
	if err := output.check(); err != nil {
		return C.TF_Output{}, err
	}
	_, err := g.ownOperation(output.Op)
	return output.c(), err
}

// reach is ownOutput, except that a function's body captures what is not its own.
func (g *Graph) reach(output Output) (C.TF_Output, error) {
	if g.body != nil && output.check() == nil && output.Op.g != g {
		placeholder, err := g.capture(captured{output: output})
		if err != nil {
			return C.TF_Output{}, err
		}
		output = placeholder
	}
	return g.ownOutput(output)
}

func convertAll[From, To any](values []From, convert func(From) (To, error)) ([]To, error) {
	return appendConverted(make([]To, 0, len(values)), values, convert)
}

func appendConverted[From, To any](converted []To, values []From, convert func(From) (To, error)) ([]To, error) {
	for _, value := range values {
		next, err := convert(value)
		if err != nil {
			return nil, err
		}
		converted = append(converted, next)
	}
	return converted, nil
}

// Operation returns the node with this name, or nil.
func (g *Graph) Operation(name string) *Operation {
	if g.checkWith(name) != nil {
		return nil
	}
	defer runtime.KeepAlive(g)
	if c := C.TF_GraphOperationByName(g.c, cString(name)); c != nil {
		return g.operation(c)
	}
	return nil
}

// freeName returns base, with a number if a node has that name.
func (g *Graph) freeName(base string) string {
	name := base
	for number := 1; g.Operation(name) != nil; number++ {
		name = base + "_" + strconv.Itoa(number)
	}
	return name
}

// Output returns the tensor with a name such as "node:1", or "node" for the first output.
func (g *Graph) Output(name string) (Output, error) {
	node, suffix, hasIndex := strings.Cut(name, ":")
	index, err := strconv.Atoi(suffix)
	output := g.Operation(node).Output(index)
	if (hasIndex && err != nil) || output.check() != nil {
		return Output{}, errorf(NotFound, "the graph has no tensor %q", name)
	}
	return output, nil
}

// Operations returns every node.
func (g *Graph) Operations() (operations []Operation) {
	if g.checkWith() != nil {
		return nil
	}
	defer runtime.KeepAlive(g)
	var position C.size_t
	for c := C.TF_GraphNextOperation(g.c, &position); c != nil; c = C.TF_GraphNextOperation(g.c, &position) {
		if op := g.operation(c); !g.gates.isUsed.Load() || !strings.HasPrefix(op.Name(), gatePrefix) {
			operations = append(operations, *op)
		}
	}
	return operations
}

// WriteTo writes the graph as a serialized GraphDef.
func (g *Graph) WriteTo(w io.Writer) (int64, error) {
	if err := g.checkWith(); err != nil {
		return 0, err
	}
	if w == nil {
		return 0, invalidf("the writer is nil")
	}
	defer runtime.KeepAlive(g)
	def, err := readBuffer(func(buffer *C.TF_Buffer, status *C.TF_Status) {
		C.TF_GraphToGraphDef(g.c, buffer, status)
	})
	if err != nil {
		return 0, err
	}
	if g.gates.isUsed.Load() {
		def = withoutGates(def)
	}
	n, err := w.Write(def)
	return int64(n), err
}

// GraphImportOptions says how to add a GraphDef to a graph.
type GraphImportOptions struct {
	Prefix string // goes before each imported name
	Device string // for nodes that name none

	mappings []inputMapping
}

type inputMapping struct {
	name        string
	index       int
	replacement Output
}

// AddInputMapping makes imported nodes read dst where they read the output src:srcIndex.
func (o *GraphImportOptions) AddInputMapping(src string, srcIndex int, dst Output) {
	o.mappings = append(o.mappings[:len(o.mappings):len(o.mappings)], inputMapping{src, srcIndex, dst})
}

// Import adds the nodes of a serialized GraphDef, with prefix before their names.
func (g *Graph) Import(def []byte, prefix string) error {
	return g.ImportWithOptions(def, GraphImportOptions{Prefix: prefix})
}

// ImportWithOptions adds the nodes of a serialized GraphDef.
func (g *Graph) ImportWithOptions(def []byte, options GraphImportOptions) error {
	if err := g.checkWith(options.Prefix, options.Device); err != nil {
		return err
	}
	c := C.TF_NewImportGraphDefOptions()
	defer C.TF_DeleteImportGraphDefOptions(c)
	C.TF_ImportGraphDefOptionsSetPrefix(c, cString(options.Prefix))
	C.TF_ImportGraphDefOptionsSetDefaultDevice(c, cString(options.Device))
	for _, mapping := range options.mappings {
		if checkText(mapping.name) != nil || mapping.index < 0 || int(C.int(mapping.index)) != mapping.index {
			return invalidf("cannot map the input %q with index %d", mapping.name, mapping.index)
		}
		replacement, err := g.reach(mapping.replacement)
		if err != nil {
			return prefixError("the replacement for "+mapping.name, err)
		}
		C.TF_ImportGraphDefOptionsAddInputMapping(c, cString(mapping.name), C.int(mapping.index), replacement)
	}
	g.noteImport(def)
	buffer := newBuffer(def)
	defer C.TF_DeleteBuffer(buffer)
	var earlier int
	if g.mayOverwrite.Load() {
		earlier = len(g.Operations())
	}
	err := g.change(func(status *C.TF_Status) { C.TF_GraphImportGraphDef(g.c, buffer, c, status) })
	if err != nil || !g.mayOverwrite.Load() {
		return err
	}
	return g.copyOverwritten(g.Operations()[earlier:])
}
