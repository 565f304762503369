package tensorflow

// #include "glue.h"
import "C"

import (
	"io"
	"slices"
	"strings"
	"unsafe"

	"tfsdk/tensorflow/internal/dims"
	"tfsdk/tensorflow/internal/tstring"
)

// Tensor is an array in host memory. It is safe for concurrent use, Reshape aside.
type Tensor struct {
	life  lifetime
	c     *C.TF_Tensor // nil, as is claim, for a small result in Go's own memory
	data  *struct{}    // of no type, so that reflection never reads it or compares its address
	dtype DataType
	shape []int64
	claim *claim
}

// allocateTensor returns a tensor whose numbers are unset, or whose strings are empty.
func allocateTensor(dtype DataType, shape []int64) (*Tensor, error) {
	if err := dtype.checkHasValues(); err != nil {
		return nil, err
	}
	if err := checkDims(shape, 0); err != nil {
		return nil, err
	}
	if err := load(); err != nil {
		return nil, err
	}
	size := dims.Count(shape) * dtype.size()
	c := C.tfgo_allocate(C.TF_DataType(dtype), cDims(shape), C.int(len(shape)), C.size_t(size))
	if c == nil {
		return nil, errorf(ResourceExhausted, "cannot allocate a tensor of %d bytes", size)
	}
	return ownTensor(c, C.TF_TensorData(c), dtype, append([]int64(nil), shape...)), nil
}

// adoptTensor takes over a tensor that TensorFlow made.
func adoptTensor(c *C.TF_Tensor) *Tensor {
	layout := C.tfgo_layout_of(c)
	return adoptShaped(c, &layout, shapeOfLayout(c, &layout))
}

func shapeOfLayout(c *C.TF_Tensor, layout *C.tfgo_layout) (shape []int64) {
	if layout.rank > 0 {
		shape = make([]int64, layout.rank)
	}
	for i := range shape {
		if i < len(layout.dims) {
			shape[i] = int64(layout.dims[i])
		} else {
			shape[i] = int64(C.TF_Dim(c, C.int(i)))
		}
	}
	return shape
}

func adoptShaped(c *C.TF_Tensor, layout *C.tfgo_layout, shape []int64) *Tensor {
	t := ownTensor(c, layout.data, DataType(layout.dtype), shape)
	if t.dtype == String && t.data != nil {
		t.noteText()
	}
	return t
}

func ownTensor(c *C.TF_Tensor, data unsafe.Pointer, dtype DataType, shape []int64) *Tensor {
	claim := newClaim(dims.Count(shape) * dtype.size())
	claim.tensor = c
	return &Tensor{life: openLifetime(), c: c, claim: claim, data: (*struct{})(data), dtype: dtype, shape: shape}
}

func (t *Tensor) noteText() { t.claim.weight += noteAllocation(int64(tstring.TextSize(t.strings()))) }

func (t *Tensor) acquire() error {
	if t == nil {
		return invalidf("a Tensor is nil")
	}
	if !t.life.acquire() {
		return closedError("a Tensor")
	}
	return nil
}

// acquireData is acquire for callers that read the elements.
func (t *Tensor) acquireData() error {
	if err := t.acquire(); err != nil {
		return err
	}
	err := t.dtype.checkHasValues()
	if err == nil && t.data == nil && t.count() > 0 {
		err = errorf(FailedPrecondition, "the tensor is not initialized")
	}
	if err != nil {
		t.release()
	}
	return err
}

func (t *Tensor) release() {
	if t.life.release() && t.claim != nil {
		endClaim(&t.claim)
	}
}

// Close frees the tensor without waiting for the garbage collector. It always returns nil.
func (t *Tensor) Close() error {
	if t != nil && t.life.close() && t.claim != nil {
		endClaim(&t.claim)
	}
	return nil
}

// DataType returns the type of the elements.
func (t *Tensor) DataType() DataType {
	if t == nil {
		return 0
	}
	return t.dtype
}

// Shape returns the size of each dimension.
func (t *Tensor) Shape() []int64 {
	if t == nil {
		return nil
	}
	return slices.Clone(t.shape)
}

// Reshape gives the tensor another shape with as many elements.
func (t *Tensor) Reshape(newShape []int64) error {
	if err := t.acquireData(); err != nil {
		return err
	}
	defer t.release()
	if err := checkDims(newShape, 0); err != nil {
		return err
	}
	if dims.Count(newShape) != t.count() {
		return invalidf("cannot reshape %v to %v: the numbers of elements differ", t.shape, newShape)
	}
	t.shape = append([]int64(nil), newShape...)
	if t.c != nil {
		C.TF_SetShape(t.c, cDims(t.shape), C.int(len(t.shape)))
	}
	return nil
}

func (t *Tensor) count() int64 { return dims.Count(t.shape) }

func (t *Tensor) bytes() []byte {
	return unsafe.Slice((*byte)(unsafe.Pointer(t.data)), t.count()*t.dtype.size())
}

var errStringsAsBytes = invalidf("a string tensor has no form as plain bytes")

// ReadTensor reads a tensor in the form that [Tensor.WriteContentsTo] writes.
func ReadTensor(dataType DataType, shape []int64, r io.Reader) (*Tensor, error) {
	if dataType == String {
		return nil, errStringsAsBytes
	}
	if r == nil {
		return nil, invalidf("the reader is nil")
	}
	t, err := allocateTensor(dataType, shape)
	if err != nil {
		return nil, err
	}
	content := t.bytes()
	if _, err := io.ReadFull(r, content); err != nil {
		t.Close()
		return nil, err
	}
	if dataType == Bool {
		for i, b := range content {
			content[i] = min(b, 1)
		}
	}
	return t, nil
}

// WriteContentsTo writes the elements in row-major order and the machine's byte order, without
// the type and shape. It does not take strings.
func (t *Tensor) WriteContentsTo(w io.Writer) (int64, error) {
	if w == nil {
		return 0, invalidf("the writer is nil")
	}
	if err := t.acquireData(); err != nil {
		return 0, err
	}
	defer t.release()
	if t.dtype == String {
		return 0, errStringsAsBytes
	}
	n, err := w.Write(t.bytes())
	return int64(n), err
}

func (t *Tensor) strings() []tstring.String {
	return unsafe.Slice((*tstring.String)(unsafe.Pointer(t.data)), t.count())
}

// setStrings fills a new string tensor, or closes it.
func (t *Tensor) setStrings(values []string) (*Tensor, error) {
	if !tstring.Fill(t.strings(), values) {
		t.Close()
		return nil, errorf(ResourceExhausted, "cannot allocate the text of %d strings", len(values))
	}
	t.noteText()
	return t, nil
}

// getStrings copies every string into values. They share one allocation.
func (t *Tensor) getStrings(values []string) {
	elements := t.strings()
	var text strings.Builder
	text.Grow(tstring.TextSize(elements))
	for i := range elements {
		start := text.Len()
		text.Write(elements[i].Bytes())
		values[i] = text.String()[start:]
	}
}

func (t *Tensor) hasElements() bool { return t.data != nil && t.dtype.element() != nil }

// clone copies an open tensor that has elements.
func (t *Tensor) clone() (*Tensor, error) {
	copied, err := allocateTensor(t.dtype, t.shape)
	if err != nil {
		return nil, err
	}
	if t.dtype == String {
		values := make([]string, t.count())
		t.getStrings(values)
		return copied.setStrings(values)
	}
	copy(copied.bytes(), t.bytes())
	return copied, nil
}
