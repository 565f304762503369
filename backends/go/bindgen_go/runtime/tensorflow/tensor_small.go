package tensorflow

// #include "glue.h"
import "C"

import (
	"unsafe"

	"tfsdk/tensorflow/internal/dims"
)

// Programs for the official package never close a result. Up to this size, a copy that the collector
// frees by itself is quicker than a finalizer.
const smallResult = 512

// adoptResult takes over a tensor that a session fetched.
func adoptResult(c *C.TF_Tensor, layout *C.tfgo_layout) *Tensor {
	dtype, shape := DataType(layout.dtype), shapeOfLayout(c, layout)
	size := dims.Count(shape) * dtype.size()
	if size > smallResult || layout.data == nil || dtype == String || dtype.element() == nil {
		return adoptShaped(c, layout, shape)
	}
	words := make([]uint64, (size+7)/8) // aligned for every element type
	t := &Tensor{life: openLifetime(), data: (*struct{})(unsafe.Pointer(&words[0])), dtype: dtype, shape: shape}
	copy(t.bytes(), unsafe.Slice((*byte)(layout.data), size))
	C.TF_DeleteTensor(c)
	return t
}

// inC turns the caller's use of t into that of a tensor that C can take. After an error it has none.
func (t *Tensor) inC() (*Tensor, error) {
	if t.c != nil {
		return t, nil
	}
	defer t.release()
	return t.usedClone()
}

// usedClone returns a copy that lasts until the caller releases it.
func (t *Tensor) usedClone() (*Tensor, error) {
	copied, err := t.clone()
	if err == nil {
		copied.life.retain()
		copied.Close()
	}
	return copied, err
}
