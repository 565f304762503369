package kernel

// #include "glue.h"
import "C"

import (
	"slices"
	"sync"
	"unsafe"

	tf "tfsdk/tensorflow"
	"tfsdk/tensorflow/internal/dims"
	"tfsdk/tensorflow/internal/tstring"
)

// Context is one run of a kernel. It is safe for concurrent use, and fails once Compute returns.
//
// Its indexes count tensors, so a list takes up as many as it is long.
type Context struct {
	mu              sync.Mutex
	isOpen          bool // until Compute returns
	frame           *C.tfgo_frame
	inputs, outputs int
	strings         map[int][][]byte // by output: what Allocate gave out, to be copied at the end
	shapes          [4]int64         // spares most runs an allocation for the shapes of inputs
	shapesUsed      int
}

// lock checks that the kernel is running. After nil the caller must unlock c.mu.
func (c *Context) lock() error {
	if c != nil {
		if c.mu.Lock(); c.isOpen {
			return nil
		}
		c.mu.Unlock()
	}
	return errorf(tf.FailedPrecondition, "a kernel.Context was used outside its call of Compute")
}

func (c *Context) slots() []C.tfgo_slot { return unsafe.Slice(c.frame.slots, c.inputs+c.outputs) }

func checkIndex(what string, index, count int) error {
	if index < 0 || index >= count {
		// Not OutOfRange, which a dataset would take for the end of its data.
		return invalidf("there is no %s %d: the op has %d", what, index, count)
	}
	return nil
}

// lockOutput is lock for callers that need an output.
func (c *Context) lockOutput(index int) (*C.tfgo_slot, error) {
	if err := c.lock(); err != nil {
		return nil, err
	}
	if err := checkIndex("output", index, c.outputs); err != nil {
		c.mu.Unlock()
		return nil, err
	}
	return &c.slots()[c.inputs+index], nil
}

// NumInputs returns the number of input tensors.
func (c *Context) NumInputs() int {
	if c == nil {
		return 0
	}
	return c.inputs
}

// NumOutputs returns the number of output tensors.
func (c *Context) NumOutputs() int {
	if c == nil {
		return 0
	}
	return c.outputs
}

// StepID returns the number of the step that runs the kernel, or 0 once Compute has returned.
func (c *Context) StepID() int64 {
	if c.lock() != nil {
		return 0
	}
	defer c.mu.Unlock()
	return int64(C.TF_StepId(c.frame.context))
}

// Input returns an input without copying it.
func (c *Context) Input(index int) (Tensor[Any], error) {
	if err := c.lock(); err != nil {
		return Tensor[Any]{}, err
	}
	defer c.mu.Unlock()
	if err := checkIndex("input", index, c.inputs); err != nil {
		return Tensor[Any]{}, err
	}
	shape, content := c.input(index)
	return Tensor[Any]{Shape: shape, untyped: content, input: index + 1}, nil
}

func (c *Context) input(index int) (shape []int64, content elements) {
	slot := &c.slots()[index]
	if end := c.shapesUsed + int(slot.rank); end <= len(c.shapes) {
		shape, c.shapesUsed = c.shapes[c.shapesUsed:end:end], end
	} else {
		shape = make([]int64, slot.rank)
	}
	for i := range shape {
		shape[i] = dimOf(slot, i)
	}
	content = elements{tf.DataType(slot.dtype), slot.data, int(dims.Count(shape))}
	if content.dtype == tf.String {
		texts := make([][]byte, content.count)
		for i, strings := 0, stringsOf(slot, len(texts)); i < len(texts); i++ {
			texts[i] = strings[i].Bytes()
		}
		content.data = unsafe.Pointer(unsafe.SliceData(texts))
	}
	return shape, content
}

func dimOf(slot *C.tfgo_slot, index int) int64 {
	if index < len(slot.dims) {
		return int64(slot.dims[index])
	}
	return int64(C.TF_Dim(slot.tensor, C.int(index)))
}

func stringsOf(slot *C.tfgo_slot, count int) []tstring.String {
	return unsafe.Slice((*tstring.String)(slot.data), count)
}

// holds reports whether the slot's tensor is at this address and has this shape.
func holds(slot *C.tfgo_slot, data unsafe.Pointer, shape []int64) bool {
	for i := 0; i < len(shape) && i < int(slot.rank); i++ {
		if shape[i] != dimOf(slot, i) {
			return false
		}
	}
	return len(shape) == int(slot.rank) && (slot.data == data || slices.Contains(shape, 0))
}

// OutputDataType returns the type that an output must have.
func (c *Context) OutputDataType(index int) (tf.DataType, error) {
	slot, err := c.lockOutput(index)
	if err != nil {
		return 0, err
	}
	defer c.mu.Unlock()
	return tf.DataType(slot.dtype), nil
}
