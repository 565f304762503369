package kernel

// #include "glue.h"
import "C"

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	tf "tfsdk/tensorflow"
	"tfsdk/tensorflow/internal/wire"
)

// Definition declares an op. Leave it to bindgen, which checks the declarations: TensorFlow ends
// the process on a bad one.
type Definition struct {
	Name            string
	Inputs, Outputs []Arg
	Attrs           []string
	IsStateful      bool
}

// Arg declares an input or output.
type Arg struct {
	Declaration string    // such as "x: N * T"
	Length      string    // the attr that gives the length of a list
	Shape       ShapeRule // of an output
}

// Fields of OpDef, ArgDef and AttrDef, and of the AttrValue that lists allowed types.
const (
	opInput  = 2
	opOutput = 3
	opAttr   = 4

	memberName   = 1
	argType      = 3
	argTypeAttr  = 4
	argCountAttr = 5
	argTypesAttr = 6
	argIsRef     = 16
	attrKind     = 2
	attrAllowed  = 7

	valueList = 1
	listTypes = 6
)

// lookUp returns the OpDef that TensorFlow has for the op.
func (d *Definition) lookUp() (fields []wire.Field, err error) {
	graph, buffer := C.TF_NewGraph(), C.TF_NewBuffer()
	defer C.TF_DeleteGraph(graph)
	defer C.TF_DeleteBuffer(buffer)
	err = withStatus(func(status *C.TF_Status) { C.TF_GraphGetOpDef(graph, cString(d.Name), buffer, status) })
	return wire.Parse(bytesOf(buffer)), err
}

// ensure defines the op unless TensorFlow has it, and returns its OpDef.
func (d *Definition) ensure() ([]wire.Field, error) {
	fields, err := d.lookUp()
	if errors.Is(err, tf.NotFound) {
		if err := d.define(); err != nil {
			return nil, err
		}
		return d.lookUp()
	}
	if theirs, ours := signatureOf(fields), d.signature(); err == nil && theirs != ours {
		return nil, errorf(tf.AlreadyExists, "TensorFlow already has another op %s: it is %s, not %s", d.Name, theirs, ours)
	}
	return fields, err
}

func (d *Definition) define() error {
	builder := C.TF_NewOpDefinitionBuilder(cString(d.Name))
	for _, input := range d.Inputs {
		C.TF_OpDefinitionBuilderAddInput(builder, cString(input.Declaration))
	}
	for _, output := range d.Outputs {
		C.TF_OpDefinitionBuilderAddOutput(builder, cString(output.Declaration))
	}
	for _, attr := range d.Attrs {
		C.TF_OpDefinitionBuilderAddAttr(builder, cString(attr))
	}
	if d.IsStateful { // one build of TensorFlow takes false for true
		C.TF_OpDefinitionBuilderSetIsStateful(builder, true)
	}
	C.TF_OpDefinitionBuilderSetShapeInferenceFunction(builder, d.shapeFunction())
	return withStatus(func(status *C.TF_Status) { C.TF_RegisterOpDefinition(builder, status) })
}

// A signature has all that a kernel's interface depends on, save the kinds of attrs.
func signature(inputs, outputs, attrs []string) string {
	slices.Sort(attrs)
	return fmt.Sprintf("[%s](%s) -> (%s)", strings.Join(attrs, ", "), strings.Join(inputs, ", "), strings.Join(outputs, ", "))
}

func (d *Definition) signature() string {
	declarations := func(args []Arg) (texts []string) {
		for _, arg := range args {
			texts = append(texts, arg.Declaration)
		}
		return texts
	}
	attrs := make([]string, len(d.Attrs))
	for i, attr := range d.Attrs {
		attrs[i], _, _ = strings.Cut(attr, ":")
	}
	return signature(declarations(d.Inputs), declarations(d.Outputs), attrs)
}

func signatureOf(op []wire.Field) string {
	name := func(attr []byte) string { return text(wire.Parse(attr), memberName) }
	return signature(wire.Repeated(op, opInput, declare), wire.Repeated(op, opOutput, declare), wire.Repeated(op, opAttr, name))
}

func declare(argDef []byte) string {
	arg := wire.Parse(argDef)
	element := text(arg, argTypeAttr) + text(arg, argTypesAttr)
	if element == "" {
		element = tf.DataType(wire.Find(arg, argType).Value).Name()
	}
	if count := text(arg, argCountAttr); count != "" {
		element = count + " * " + element
	}
	if wire.Find(arg, argIsRef).Value != 0 {
		element = "Ref(" + element + ")"
	}
	return text(arg, memberName) + ": " + element
}

// allowedTypes returns the types that an AttrDef or a kernel's constraint lists, a byte for each.
func allowedTypes(fields []wire.Field, number int) []byte {
	list := wire.Find(wire.Parse(wire.Find(fields, number).Data), valueList)
	return wire.Find(wire.Parse(list.Data), listTypes).Data
}

// checkConstraint refuses a constraint that no node of the op could meet.
func checkConstraint(op []wire.Field, name string, dtype tf.DataType) error {
	for _, attr := range wire.Repeated(op, opAttr, wire.Parse) {
		if text(attr, memberName) != name || text(attr, attrKind) != "type" {
			continue
		}
		allowed := allowedTypes(attr, attrAllowed)
		isKnown := tf.TypeOf(dtype, nil) != nil || dtype == tf.Resource || dtype == tf.Variant
		if !isKnown || (len(allowed) > 0 && !slices.Contains(allowed, byte(dtype))) {
			return invalidf("the attr %s of %s cannot be %s", name, text(op, memberName), dtype.Name())
		}
		return nil
	}
	return invalidf("%s has no type attr %q", text(op, memberName), name)
}
