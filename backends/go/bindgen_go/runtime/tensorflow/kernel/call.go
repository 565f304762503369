package kernel

// #include "glue.h"
import "C"

import (
	"io"
	"log"
	"runtime"
	"runtime/cgo"
	"unsafe"
)

// Instance is the kernel of one node. It is for generated code, as is the rest of this file.
type Instance struct {
	State   any // closed with the node, if it has a Close method
	Compute func(*Call) error
}

// Call hands out the inputs of one run in order, and then takes its outputs in order.
type Call struct {
	Context
	taken, given int
	err          error // the first from taking an output
}

// seal ends the use of the context by the kernel, which leaves the frame to this thread.
func (c *Call) seal() {
	if c.isOpen {
		c.mu.Lock()
		c.isOpen = false
		c.mu.Unlock()
	}
}

// Next returns the next input.
func Next[T Element](c *Call) (t Tensor[T]) {
	// Registering has compared the op's definition, so only handwritten code can fail these.
	if err := checkIndex("input", c.taken, c.inputs); err != nil {
		panic(err)
	}
	shape, content := c.input(c.taken)
	c.taken++
	own := DataTypeFor[T]()
	if !canHold(own, content.dtype) {
		panic(mismatch[T](content.dtype))
	}
	t.fill(own, shape, content, c.taken)
	return t
}

// NextList returns the next input, which is a list.
func NextList[T Element](c *Call, length int) []Tensor[T] {
	list := make([]Tensor[T], length)
	for i := range list {
		list[i] = Next[T](c)
	}
	return list
}

// Put sets the next output.
func Put[T Element](c *Call, t Tensor[T]) {
	c.seal()
	if c.err == nil {
		c.err = checkIndex("output", c.given, c.outputs)
	}
	if c.err == nil {
		c.err = c.set(&c.slots()[c.inputs+c.given], c.given, t.Shape, t.elements(), t.input)
	}
	c.given++
}

// PutList sets the next output, which is a list. A nil list sets nothing.
func PutList[T Element](c *Call, list []Tensor[T], length int) {
	if list != nil && len(list) != length && c.err == nil {
		c.err = invalidf("the list that starts at output %d has %d tensors, but must have %d", c.given, len(list), length)
	}
	end := c.given + length
	for _, t := range list {
		Put(c, t)
	}
	c.given = end
}

// A lentInstance stays alive and in place while TensorFlow has its address.
type lentInstance struct {
	Instance
	pinner runtime.Pinner
	handle cgo.Handle
}

func lend(instance Instance) C.uintptr_t {
	lent := &lentInstance{Instance: instance}
	lent.pinner.Pin(lent)
	lent.handle = cgo.NewHandle(lent)
	return C.uintptr_t(uintptr(unsafe.Pointer(lent)))
}

//export tfgoCompute
func tfgoCompute(instance unsafe.Pointer, frame *C.tfgo_frame) {
	// Each run has its own, so that a Context that was kept fails and never reaches a later run.
	c := new(Call)
	c.frame, c.isOpen, c.inputs, c.outputs = frame, true, int(frame.input_count), int(frame.output_count)
	guard(frame.status, func() error {
		defer c.seal()
		if err := (*lentInstance)(instance).Compute(c); err != nil {
			return err
		}
		if c.seal(); c.err != nil {
			return c.err
		}
		return c.complete()
	})
}

//export tfgoDelete
func tfgoDelete(instance unsafe.Pointer) {
	lent := (*lentInstance)(instance)
	defer lent.handle.Delete()
	defer lent.pinner.Unpin()
	err := withStatus(func(status *C.TF_Status) {
		guard(status, func() error {
			switch state := lent.State.(type) {
			case io.Closer:
				return state.Close()
			case interface{ Close() }:
				state.Close()
			}
			return nil
		})
	})
	if err != nil {
		log.Printf("closing a kernel: %v", err) // TensorFlow takes no error from a destructor
	}
}
