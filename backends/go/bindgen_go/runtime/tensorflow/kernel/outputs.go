package kernel

// #include "glue.h"
import "C"

import (
	"slices"
	"unsafe"

	tf "tfsdk/tensorflow"
	"tfsdk/tensorflow/internal/dims"
	"tfsdk/tensorflow/internal/tstring"
)

// Allocate sets an output to zeros of this shape, and returns it for the kernel to fill in.
// Returning that tensor from Compute costs no copy, except of strings or of up to 256 bytes.
func Allocate[T Element](c *Context, index int, shape ...int64) (t Tensor[T], err error) {
	slot, err := c.lockOutput(index)
	if err != nil {
		return t, err
	}
	defer c.mu.Unlock()
	own := DataTypeFor[T]()
	if dtype := tf.DataType(slot.dtype); !canHold(own, dtype) {
		return t, mismatch[T](dtype)
	}
	content, err := c.allocate(slot, index, shape)
	if err != nil {
		return t, err
	}
	if content.dtype == tf.String {
		if c.strings == nil {
			c.strings = map[int][][]byte{}
		}
		c.strings[index] = make([][]byte, content.count)
		content.data = unsafe.Pointer(unsafe.SliceData(c.strings[index]))
	} else if own == 0 {
		clear(content.bytes())
	}
	t.fill(own, slices.Clone(shape), content, 0)
	clear(t.Data)
	return t, nil
}

func (c *Context) allocate(slot *C.tfgo_slot, index int, shape []int64) (elements, error) {
	dtype := tf.DataType(slot.dtype)
	if isSet(slot) {
		return elements{}, alreadySet(index)
	}
	if dtype == tf.Resource || dtype == tf.Variant {
		return elements{}, invalidf("output %d is of type %s, so it can only be an input as it came", index, dtype.Name())
	}
	if err := dims.Check(shape, 0); err != nil {
		return elements{}, invalidf("output %d: %v", index, err)
	}
	count := dims.Count(shape)
	if fitsStage(slot, len(shape), count) {
		// Copying a few values afterwards is far quicker than a call into C now.
		slot.is_staged, slot.data, slot.rank = true, unsafe.Pointer(&slot.stage), C.int(len(shape))
		for i, size := range shape {
			slot.dims[i] = C.int64_t(size)
		}
	} else if !C.tfgo_allocate_output(c.address(), C.int(index), (*C.int64_t)(unsafe.SliceData(shape)), C.int(len(shape))) {
		return elements{}, takeStatus(c.frame.status)
	}
	return elements{dtype, slot.data, int(count)}, nil
}

func fitsStage(slot *C.tfgo_slot, rank int, count int64) bool {
	const room = int64(unsafe.Sizeof(slot.stage))
	dtype := tf.DataType(slot.dtype)
	if rank > len(slot.dims) || count == 0 || count > room || dtype == tf.String {
		return false
	}
	return count*int64(tf.TypeOf(dtype, nil).Size()) <= room
}

func isSet(slot *C.tfgo_slot) bool { return slot.tensor != nil || bool(slot.is_staged) }

func (c *Context) address() C.uintptr_t { return C.uintptr_t(uintptr(unsafe.Pointer(c.frame))) }

// TensorFlow ends the process when an output is set twice.
func alreadySet(index int) error {
	return errorf(tf.FailedPrecondition, "output %d is already set to another tensor", index)
}

// SetOutput sets an output, as returning the tensor from Compute does. Compute then returns a zero
// Tensor in its place. An input is passed on without a copy, unless it holds strings.
func (c *Context) SetOutput(index int, t Tensor[Any]) error {
	slot, err := c.lockOutput(index)
	if err != nil {
		return err
	}
	defer c.mu.Unlock()
	return c.set(slot, index, t.Shape, t.untyped, t.input)
}

// set takes the fields of a Tensor.
func (c *Context) set(slot *C.tfgo_slot, index int, shape []int64, content elements, source int) error {
	wanted := tf.DataType(slot.dtype)
	if content.data == nil && len(shape) == 0 {
		return nil // a zero Tensor sets nothing
	}
	if isSet(slot) {
		// Returning the tensor from Allocate sets nothing again.
		data := content.data
		if texts, ok := c.strings[index]; ok && data == unsafe.Pointer(unsafe.SliceData(texts)) {
			data = slot.data
		}
		if !holds(slot, data, shape) || dims.Count(shape) != int64(content.count) {
			return alreadySet(index)
		}
		return nil
	}
	if content.dtype != wanted {
		return invalidf("output %d is of type %s, but must be of type %s", index, content.dtype.Name(), wanted.Name())
	}
	if err := dims.Check(shape, 0); err != nil || dims.Count(shape) != int64(content.count) {
		return invalidf("output %d has %d elements, which do not fit the shape %v", index, content.count, shape)
	}
	if source > 0 && source <= c.inputs && wanted != tf.String {
		if input := &c.slots()[source-1]; input.dtype == slot.dtype && holds(input, content.data, shape) {
			if !C.tfgo_forward_input(c.address(), C.int(index), C.int(source-1)) {
				return takeStatus(c.frame.status)
			}
			return nil
		}
	}
	output, err := c.allocate(slot, index, shape)
	if err != nil {
		return err
	}
	if wanted == tf.String {
		return fillStrings(slot, content.strings())
	}
	copy(output.bytes(), content.bytes())
	return nil
}

func fillStrings(slot *C.tfgo_slot, texts [][]byte) error {
	if !tstring.Fill(stringsOf(slot, len(texts)), texts) {
		return errorf(tf.ResourceExhausted, "cannot allocate the text of %d strings", len(texts))
	}
	return nil
}

// complete checks that every output is set, and copies the strings from Allocate.
func (c *Context) complete() error {
	for index := range c.slots()[c.inputs:] {
		slot := &c.slots()[c.inputs+index]
		if !isSet(slot) {
			return errorf(tf.Internal, "the kernel did not set output %d", index)
		}
		if texts, ok := c.strings[index]; ok {
			if err := fillStrings(slot, texts); err != nil {
				return err
			}
		}
	}
	return nil
}
