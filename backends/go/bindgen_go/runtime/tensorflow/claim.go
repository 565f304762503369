package tensorflow

// #include "glue.h"
import "C"

import (
	"runtime"
	"sync"
	"sync/atomic"
	"unsafe"
)

// A claim owns the C object of one Tensor or TensorHandle, which alone points to it, and frees that
// when both are garbage. Setting a finalizer is slow, so claims that were closed are used again.
type claim struct {
	tensor  *C.TF_Tensor
	handle  *C.TFE_TensorHandle
	context *sharedContext
	weight  int64

	owners []*owner      // of what a resource or variant may refer to
	dims   atomic.Value  // of a handle, once a rule has asked
	id     atomic.Uint64 // by which tapes know a handle; 0 until one watches it
}

var claims sync.Pool

func makeClaim() *claim {
	c := new(claim)
	runtime.SetFinalizer(c, func(c *claim) {
		reclaimed.Add(c.weight)
		c.free()
	})
	return c
}

func newClaim(size int64) *claim {
	c, ok := claims.Get().(*claim)
	if !ok {
		c = makeClaim()
	}
	c.weight = noteAllocation(size)
	return c
}

func (c *claim) free() {
	if c.tensor != nil {
		C.TF_DeleteTensor(c.tensor)
	}
	if c.handle != nil {
		C.tfgo_delete_handle(C.tfgo_unchecked(unsafe.Pointer(c.handle)))
	}
	releaseOwners(c.owners)
	noteRelease(c.weight)
	if c.context != nil {
		c.context.release()
	}
}

// endClaim frees the object now, and takes the claim from its holder.
func endClaim(held **claim) {
	c := *held
	c.free()
	*held, *c = nil, claim{}
	claims.Put(c)
}
