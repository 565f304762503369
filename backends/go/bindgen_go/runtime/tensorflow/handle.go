package tensorflow

// #include "glue.h"
import "C"

import "sync/atomic"

// TensorHandle is an input or result of an eager op, on any device. It is safe for concurrent use.
type TensorHandle struct {
	life    lifetime
	c       *C.TFE_TensorHandle
	context *sharedContext // nil for a handle from NewTensorHandle, which suits any context
	claim   *claim
	size    int64 // of the data, in bytes
	dtype   DataType

	hasValue atomic.Bool // of a variable, once that is known
	variable *Variable   // that the handle is the Handle or the Ref of
}

// NewTensorHandle returns a handle that has the tensor's value, without copying a large one. Either can be closed first.
func NewTensorHandle(t *Tensor) (*TensorHandle, error) {
	if err := t.acquireData(); err != nil {
		return nil, err
	}
	t, err := t.inC()
	if err != nil {
		return nil, err
	}
	defer t.release()
	var c *C.TFE_TensorHandle
	if err := withStatus(func(status *C.TF_Status) { c = C.TFE_NewTensorHandle(t.c, status) }); err != nil {
		return nil, err
	}
	return ownHandle(c, nil, t.dtype, t.claim.weight), nil
}

func ownHandle(c *C.TFE_TensorHandle, context *sharedContext, dtype DataType, size int64) *TensorHandle {
	claim := newClaim(size)
	claim.handle, claim.context = c, context
	if context != nil {
		context.life.retain()
	}
	return &TensorHandle{life: openLifetime(), c: c, claim: claim, context: context, size: size, dtype: dtype}
}

func (h *TensorHandle) acquire() error {
	if h == nil {
		return invalidf("a TensorHandle is nil")
	}
	if !h.life.acquire() {
		if h.isRef() {
			return invalidf("this call cannot take the Ref of a variable; pass what its Read returns")
		}
		return closedError("a TensorHandle")
	}
	return nil
}

// isRef reports whether the handle stands for whatever value a variable has.
func (h *TensorHandle) isRef() bool { return h != nil && h.variable != nil && h.c == nil }

func (h *TensorHandle) release() {
	if h.life.release() {
		endClaim(&h.claim)
	}
}

// Close frees the handle without waiting for the garbage collector. It always returns nil.
func (h *TensorHandle) Close() error {
	if h != nil && h.life.close() {
		endClaim(&h.claim)
	}
	return nil
}

// use makes a C call while the handle is open.
func (h *TensorHandle) use(call func(*C.TF_Status)) error {
	if err := h.acquire(); err != nil {
		return err
	}
	defer h.release()
	return h.context.reported(withStatus(call))
}

// DataType returns the type of the elements.
func (h *TensorHandle) DataType() DataType {
	if h == nil {
		return 0
	}
	return h.dtype
}

// Shape returns the size of each dimension.
func (h *TensorHandle) Shape() (shape []int64, err error) {
	if h.isRef() && h.variable.shape.IsFullySpecified() {
		return h.variable.shape.ToSlice()
	}
	err = h.use(func(status *C.TF_Status) {
		shape = make([]int64, max(C.TFE_TensorHandleNumDims(h.c, status), 0))
		for i := range shape {
			shape[i] = int64(C.TFE_TensorHandleDim(h.c, C.int(i), status))
		}
	})
	if err != nil {
		return nil, err
	}
	return shape, nil
}

// dims is Shape as the list that rules take, for a handle that the runtime holds.
func (h *TensorHandle) dims() (any, error) {
	if known := h.claim.dims.Load(); known != nil {
		return known, nil
	}
	s := statuses.Get().(*status)
	defer statuses.Put(s)
	for sizes := make([]int64, 4); ; {
		rank := int(C.tfgo_handle_dims(h.c, cDims(sizes), C.int(len(sizes)), s.c))
		switch {
		case rank < 0:
			return nil, h.context.reported(s.take())
		case rank <= len(sizes):
			var list any = listOf(sizes[:rank])
			h.claim.dims.Store(list)
			return list, nil
		}
		sizes = make([]int64, rank)
	}
}

// share returns another handle for the tensor of one that the runtime holds.
func (h *TensorHandle) share() (*TensorHandle, error) {
	var c *C.TFE_TensorHandle
	if err := withStatus(func(status *C.TF_Status) { c = C.TFE_TensorHandleCopySharingTensor(h.c, status) }); err != nil {
		return nil, err
	}
	shared := ownHandle(c, h.context, h.dtype, h.size)
	shared.claim.owners = withShares(nil, h.claim.owners...)
	return shared, nil
}

// DeviceName returns the device of the op that produced the tensor.
func (h *TensorHandle) DeviceName() (name string, err error) {
	err = h.use(func(status *C.TF_Status) { name = C.GoString(C.TFE_TensorHandleDeviceName(h.c, status)) })
	return name, err
}

// BackingDeviceName returns the device whose memory holds the tensor.
func (h *TensorHandle) BackingDeviceName() (name string, err error) {
	err = h.use(func(status *C.TF_Status) { name = C.GoString(C.TFE_TensorHandleBackingDeviceName(h.c, status)) })
	return name, err
}

// ToTensor returns the value in host memory, without a copy if it is there already.
// Resources and variants cannot leave their context.
func (h *TensorHandle) ToTensor() (*Tensor, error) {
	if dtype := h.DataType(); dtype.isHandle() {
		return nil, dtype.checkHasValues()
	}
	if h.isRef() {
		value, err := h.variable.Read(&Context{shared: h.context})
		if err != nil {
			return nil, err
		}
		defer value.Close()
		h = value
	}
	var c *C.TF_Tensor
	if err := h.use(func(status *C.TF_Status) { c = C.TFE_TensorHandleResolve(h.c, status) }); err != nil {
		return nil, err
	}
	return adoptTensor(c), nil
}

// Value returns a copy of the tensor, as [Tensor.Decode] does.
func (h *TensorHandle) Value() (any, error) {
	t, err := h.ToTensor()
	if err != nil {
		return nil, err
	}
	defer t.Close()
	return t.Decode()
}

// CopyToDevice returns the tensor on a device of c, which may be another context than its own.
func (h *TensorHandle) CopyToDevice(c *Context, deviceName string) (*TensorHandle, error) {
	if err := checkText(deviceName); err != nil {
		return nil, err
	}
	if err := c.acquire(); err != nil {
		return nil, err
	}
	defer c.shared.release()
	if h != nil && !h.suits(c.shared) {
		return h.copyThroughHost(c, deviceName)
	}
	var copied *C.TFE_TensorHandle
	if err := h.acquire(); err != nil {
		return nil, err
	}
	defer h.release()
	err := h.use(func(status *C.TF_Status) {
		copied = C.TFE_TensorHandleCopyToDevice(h.c, c.shared.c, cString(deviceName), status)
	})
	if err != nil {
		return nil, err
	}
	result := ownHandle(copied, c.shared, h.dtype, h.size)
	result.claim.owners = withShares(nil, h.claim.owners...)
	c.tidy.add(result)
	return result, c.tape.recordCopy(h, result)
}

func (h *TensorHandle) suits(context *sharedContext) bool {
	return h.context == nil || h.context == context
}

func (h *TensorHandle) copyThroughHost(c *Context, deviceName string) (*TensorHandle, error) {
	t, err := h.ToTensor()
	if err != nil {
		return nil, err
	}
	defer t.Close()
	host, err := NewTensorHandle(t)
	if err != nil {
		return nil, err
	}
	defer host.Close()
	return host.CopyToDevice(c, deviceName)
}
