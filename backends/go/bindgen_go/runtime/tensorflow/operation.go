package tensorflow

// #include "glue.h"
import "C"

import "runtime"

// Operation is a node of a graph. The methods of a nil Operation, which is what a failed
// build leaves, return zero values or errors.
type Operation struct {
	c         *C.TF_Operation
	g         *Graph
	outputs   int32
	firstType DataType // of the first output, which spares most nodes a call into C
}

var errNoOperation = invalidf("an Operation is nil, as happens after an error in building the graph")

func (op *Operation) exists() bool { return op != nil && op.c != nil }

// checkWith checks the operation and the name of one of its members.
func (op *Operation) checkWith(name string) error {
	if !op.exists() {
		return errNoOperation
	}
	return checkText(name)
}

func (op *Operation) text(get func() *C.char) string {
	if !op.exists() {
		return ""
	}
	defer runtime.KeepAlive(op)
	return C.GoString(get())
}

// Name returns the name of the node.
func (op *Operation) Name() string {
	return op.text(func() *C.char { return C.TF_OperationName(op.c) })
}

// Type returns the name of the op that the node runs.
func (op *Operation) Type() string {
	return op.text(func() *C.char { return C.TF_OperationOpType(op.c) })
}

// Device returns the device that was asked for, or "".
func (op *Operation) Device() string {
	return op.text(func() *C.char { return C.TF_OperationDevice(op.c) })
}

// NumInputs returns the number of input tensors.
func (op *Operation) NumInputs() int {
	if !op.exists() {
		return 0
	}
	defer runtime.KeepAlive(op)
	return int(C.TF_OperationNumInputs(op.c))
}

// NumOutputs returns the number of output tensors.
func (op *Operation) NumOutputs() int {
	if op == nil {
		return 0
	}
	return int(op.outputs)
}

// Output returns the output tensor with this index.
func (op *Operation) Output(i int) Output { return Output{op, i} }

func (op *Operation) allOutputs() []Output {
	outputs := make([]Output, op.NumOutputs())
	for i := range outputs {
		outputs[i] = op.Output(i)
	}
	return outputs
}

func (op *Operation) allInputs() []Output {
	inputs := make([]Output, op.NumInputs())
	for i := range inputs {
		inputs[i] = Consumer{op, i}.Producer()
	}
	return inputs
}

func (op *Operation) controlInputs() []*C.TF_Operation {
	op.g.edges.RLock()
	defer op.g.edges.RUnlock()
	controls := make([]*C.TF_Operation, C.TF_OperationNumControlInputs(op.c))
	C.TF_OperationGetControlInputs(op.c, first(controls), C.int(len(controls)))
	return controls
}

// OutputListSize returns the number of tensors in the named output.
func (op *Operation) OutputListSize(output string) (size int, err error) {
	if err := op.checkWith(output); err != nil {
		return 0, err
	}
	defer runtime.KeepAlive(op)
	err = withStatus(func(status *C.TF_Status) {
		size = int(C.TF_OperationOutputListLength(op.c, cString(output), status))
	})
	return max(size, 0), err
}

// Input is an input of an operation: an [Output] or an [OutputList].
type Input interface{ isInput() }

// Output is one tensor that an operation produces.
type Output struct {
	Op    *Operation
	Index int
}

// OutputList is the value of an input that takes a list of tensors.
type OutputList []Output

func (Output) isInput() {}

func (OutputList) isInput() {}

func (p Output) check() error {
	if !p.Op.exists() {
		return errNoOperation
	}
	if p.Index < 0 || p.Index >= p.Op.NumOutputs() {
		return errorf(OutOfRange, "%s has no output %d", p.Op.Name(), p.Index)
	}
	return nil
}

func (p Output) c() C.TF_Output { return C.TF_Output{oper: p.Op.c, index: C.int(p.Index)} }

// DataType returns the type of the tensor, or 0 if there is no such output.
func (p Output) DataType() DataType {
	if p.check() != nil {
		return 0
	}
	if p.Index == 0 {
		return p.Op.firstType
	}
	defer runtime.KeepAlive(p.Op)
	return DataType(C.TF_OperationOutputType(p.c()))
}

// Shape returns what is known of the tensor's shape: nothing, if there is no such output.
func (p Output) Shape() (shape Shape) {
	if p.check() != nil {
		return Shape{}
	}
	defer runtime.KeepAlive(p.Op)
	err := withStatus(func(status *C.TF_Status) {
		if rank := C.TF_GraphGetTensorNumDims(p.Op.g.c, p.c(), status); rank >= 0 {
			shape.dims = make([]int64, rank)
			C.TF_GraphGetTensorShape(p.Op.g.c, p.c(), cDims(shape.dims), rank, status)
		}
	})
	if err != nil {
		return Shape{}
	}
	return shape
}

// Consumers returns the inputs that this output feeds.
func (p Output) Consumers() []Consumer {
	if p.check() != nil {
		return nil
	}
	g := p.Op.g
	g.edges.RLock()
	defer g.edges.RUnlock()
	inputs := make([]C.TF_Input, C.TF_OperationOutputNumConsumers(p.c()))
	C.TF_OperationOutputConsumers(p.c(), first(inputs), C.int(len(inputs)))
	var consumers []Consumer
	for _, input := range inputs {
		consumers = append(consumers, Consumer{g.operation(input.oper), int(input.index)})
	}
	return consumers
}

// Consumer is one input tensor of an operation.
type Consumer struct {
	Op    *Operation
	Index int
}

func (p Consumer) exists() bool { return p.Index >= 0 && p.Index < p.Op.NumInputs() }

func (p Consumer) c() C.TF_Input { return C.TF_Input{oper: p.Op.c, index: C.int(p.Index)} }

// DataType returns the type of the input, or 0 if there is no such input.
func (p Consumer) DataType() DataType {
	if !p.exists() {
		return 0
	}
	defer runtime.KeepAlive(p.Op)
	return DataType(C.TF_OperationInputType(p.c()))
}

// Producer returns the output that feeds this input, or a zero Output if there is no such input.
func (p Consumer) Producer() Output {
	if !p.exists() {
		return Output{}
	}
	p.Op.g.edges.RLock()
	defer p.Op.g.edges.RUnlock()
	return p.Op.g.output(C.TF_OperationInput(p.c()))
}
