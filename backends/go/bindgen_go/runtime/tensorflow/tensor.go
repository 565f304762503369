package tensorflow

// #include "glue.h"
import "C"

import (
	"io"
	"runtime"
	"slices"
	"unsafe"
)

// Tensor is an array in host memory. It is safe for concurrent use, Reshape aside.
type Tensor struct {
	life   lifetime
	c      *C.TF_Tensor
	data   *struct{} // of no type, so that reflection never reads it or compares its address
	dtype  DataType
	shape  []int64
	weight int64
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
	size := countElements(shape) * dtype.size()
	c := C.tfgo_allocate(C.TF_DataType(dtype), cDims(shape), C.int(len(shape)), C.size_t(size))
	if c == nil {
		return nil, errorf(ResourceExhausted, "cannot allocate a tensor of %d bytes", size)
	}
	return ownTensor(c, dtype, append([]int64(nil), shape...)), nil
}

// adoptTensor takes over a tensor that TensorFlow made.
func adoptTensor(c *C.TF_Tensor) *Tensor {
	var shape []int64
	for i, rank := C.int(0), C.TF_NumDims(c); i < rank; i++ {
		shape = append(shape, int64(C.TF_Dim(c, i)))
	}
	t := ownTensor(c, DataType(C.TF_TensorType(c)), shape)
	if t.dtype == String && t.data != nil {
		t.noteText(textSize(t.stringViews()))
	}
	return t
}

func ownTensor(c *C.TF_Tensor, dtype DataType, shape []int64) *Tensor {
	t := &Tensor{c: c, data: (*struct{})(C.TF_TensorData(c)), dtype: dtype, shape: shape}
	t.weight = noteAllocation(t.count() * dtype.size())
	t.life.open()
	runtime.SetFinalizer(t, func(t *Tensor) {
		reclaimed.Add(t.weight)
		t.free()
	})
	return t
}

func (t *Tensor) noteText(size int) { t.weight += noteAllocation(int64(size)) }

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
	if t.life.release() {
		t.free()
	}
}

func (t *Tensor) free() {
	runtime.SetFinalizer(t, nil)
	C.TF_DeleteTensor(t.c)
	noteRelease(t.weight)
}

// Close frees the tensor without waiting for the garbage collector. It always returns nil.
func (t *Tensor) Close() error {
	if t != nil && t.life.close() {
		t.free()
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
	if countElements(newShape) != t.count() {
		return invalidf("cannot reshape %v to %v: the numbers of elements differ", t.shape, newShape)
	}
	t.shape = append([]int64(nil), newShape...)
	C.TF_SetShape(t.c, cDims(t.shape), C.int(len(t.shape)))
	return nil
}

func (t *Tensor) count() int64 { return countElements(t.shape) }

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

func (t *Tensor) strings() *C.TF_TString { return (*C.TF_TString)(unsafe.Pointer(t.data)) }

// setStrings fills a new string tensor.
func (t *Tensor) setStrings(values []string) {
	sizes := make([]C.size_t, len(values))
	total := 0
	for i, value := range values {
		sizes[i] = C.size_t(len(value))
		total += len(value)
	}
	text := make([]byte, 0, total)
	for _, value := range values {
		text = append(text, value...)
	}
	C.tfgo_set_strings(t.strings(), C.size_t(len(values)), (*C.char)(unsafe.Pointer(first(text))), first(sizes))
	t.noteText(total)
}

func (t *Tensor) stringViews() []C.TF_StringView {
	views := make([]C.TF_StringView, t.count())
	C.tfgo_view_strings(t.strings(), C.size_t(len(views)), first(views))
	return views
}

func textSize(views []C.TF_StringView) (total int) {
	for _, view := range views {
		total += int(view.len)
	}
	return total
}

// getStrings copies every string into values. They share one allocation.
func (t *Tensor) getStrings(values []string) {
	views := t.stringViews()
	text := make([]byte, textSize(views))
	for i, view := range views {
		n := copy(text, unsafe.Slice((*byte)(unsafe.Pointer(view.data)), view.len))
		values[i] = unsafe.String(first(text[:n]), n)
		text = text[n:]
	}
}
