package kernel

// #include "glue.h"
import "C"

import (
	"reflect"

	tf "tfsdk/tensorflow"
	"tfsdk/tensorflow/internal/wire"
)

// Node gives generated code the attrs of the node that a kernel is being created for.
type Node struct {
	// A stand-in with the node's attrs, since an Operation can decode every kind of them.
	attrs *tf.Operation
}

// Fields of GraphDef, NodeDef and an entry of its attrs.
const (
	graphNode  = 1
	nodeName   = 1
	nodeOp     = 2
	nodeAttr   = 5
	entryKey   = 1
	entryValue = 2

	anyAttrPrefix = "_go_" // every op takes attrs whose names start with an underscore
)

func newNode(fields []wire.Field) (*Node, error) {
	standIn := wire.AppendBytes(wire.AppendBytes(nil, nodeName, "node"), nodeOp, "NoOp")
	for _, entry := range wire.Repeated(fields, nodeAttr, wire.Parse) {
		renamed := wire.AppendBytes(nil, entryKey, anyAttrPrefix+text(entry, entryKey))
		renamed = wire.AppendBytes(renamed, entryValue, wire.Find(entry, entryValue).Data)
		standIn = wire.AppendBytes(standIn, nodeAttr, renamed)
	}
	graph := tf.NewGraph()
	err := graph.Import(wire.AppendBytes(nil, graphNode, standIn), "")
	return &Node{graph.Operation("node")}, err
}

func text(fields []wire.Field, number int) string { return string(wire.Find(fields, number).Data) }

// Attr returns an attr that the op's definition gives the type T.
func Attr[T tf.AttrValue](node *Node, name string) T {
	value, err := node.attrs.Attr(anyAttrPrefix + name)
	if err != nil {
		panic(err)
	}
	// The stand-in does not know the kind of an empty list.
	if list := reflect.ValueOf(value); list.Kind() == reflect.Slice && list.Len() == 0 {
		return *new(T)
	}
	return value.(T)
}

//export tfgoCreate
func tfgoCreate(device C.int, definition *C.TF_Buffer, status *C.TF_Status) (lent C.uintptr_t) {
	guard(status, func() error {
		fields := wire.Parse(bytesOf(definition))
		node, err := newNode(fields)
		if err != nil {
			return err
		}
		create, err := findFactory(text(fields, nodeOp), int(device), node)
		if err != nil {
			return err
		}
		instance, err := create(node)
		if err != nil {
			return err
		}
		if instance.State == nil {
			return invalidf("the function that creates the kernel returned nil")
		}
		lent = lend(instance)
		return nil
	})
	return lent
}
