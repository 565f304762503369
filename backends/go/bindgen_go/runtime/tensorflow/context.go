package tensorflow

// #include "glue.h"
import "C"

import (
	"errors"
	"runtime"
	"strings"
	"sync/atomic"
)

// Context runs ops eagerly, and holds their resources and functions. It is safe for concurrent use.
type Context struct {
	shared *sharedContext
	device string
}

// A sharedContext outlives Close while it has handles, since those point into it.
type sharedContext struct {
	life    lifetime
	c       *C.TFE_Context
	id      uint64 // never used again, as an address may be
	isAsync bool
}

var contextCount atomic.Uint64

// ContextOptions configures a context. A nil pointer gives the defaults.
type ContextOptions struct {
	Config []byte // a serialized ConfigProto
	// Async lets an op return before it has run. Its error then comes from a later call, and the
	// ops that were waiting behind it fail too.
	Async bool
}

// NewContext returns a context.
func NewContext(options *ContextOptions) (*Context, error) {
	if err := load(); err != nil {
		return nil, err
	}
	if options == nil {
		options = &ContextOptions{}
	}
	c := C.TFE_NewContextOptions()
	defer C.TFE_DeleteContextOptions(c)
	C.TFE_ContextOptionsSetAsync(c, C.uchar(bit(options.Async)))
	err := withStatus(func(status *C.TF_Status) {
		C.TFE_ContextOptionsSetConfig(c, cBytes(options.Config), C.size_t(len(options.Config)), status)
	})
	if err != nil {
		return nil, err
	}
	shared := &sharedContext{life: openLifetime(), id: contextCount.Add(1), isAsync: options.Async}
	if err := withStatus(func(status *C.TF_Status) { shared.c = C.TFE_NewContext(c, status) }); err != nil {
		return nil, err
	}
	runtime.SetFinalizer(shared, (*sharedContext).free)
	return &Context{shared: shared}, nil
}

// WithDevice returns the same context, set to run ops on a device such as "/device:GPU:0".
// Closing either closes both.
func (c *Context) WithDevice(device string) *Context {
	if c == nil {
		return nil
	}
	return &Context{c.shared, device}
}

func (c *Context) acquire() error {
	if c == nil || c.shared == nil {
		return invalidf("a Context is nil, or is not from NewContext")
	}
	if !c.shared.life.acquire() {
		return closedError("a Context")
	}
	return nil
}

func (s *sharedContext) release() {
	if s.life.release() {
		s.free()
	}
}

func (s *sharedContext) free() {
	runtime.SetFinalizer(s, nil)
	C.TFE_DeleteContext(s.c)
}

// Close stops the context from running ops. Its handles can still be read, and its memory is freed
// with the last of them. Close always returns nil.
func (c *Context) Close() error {
	if c != nil && c.shared != nil && c.shared.life.close() {
		c.shared.free()
	}
	return nil
}

// ListDevices returns the devices that the context can use.
func (c *Context) ListDevices() ([]Device, error) {
	if err := c.acquire(); err != nil {
		return nil, err
	}
	defer c.shared.release()
	return listDevices(func(status *C.TF_Status) *C.TF_DeviceList { return C.TFE_ContextListDevices(c.shared.c, status) })
}

// reported passes err on. An asynchronous context would repeat it for ever unless told to go on.
func (s *sharedContext) reported(err error) error {
	if err == nil || s == nil || !s.isAsync {
		return err
	}
	executor := C.TFE_ContextGetExecutorForThread(s.c)
	defer C.TFE_DeleteExecutor(executor)
	// A handle can fail before the executor has noted the error.
	pending := withStatus(func(status *C.TF_Status) { C.TFE_ExecutorWaitForAllPendingNodes(executor, status) })
	C.TFE_ExecutorClearError(executor)
	if pending != nil && !strings.Contains(pending.Error(), err.Error()) {
		return errors.Join(err, pending)
	}
	return err
}

func (s *sharedContext) addFuncs(library []*funcDef) error {
	defer runtime.KeepAlive(library)
	for _, def := range library {
		if C.TFE_ContextHasFunction(s.c, cString(def.name)) != 0 {
			continue
		}
		if err := withStatus(func(status *C.TF_Status) { C.TFE_ContextAddFunction(s.c, def.c, status) }); err != nil {
			return err
		}
	}
	return nil
}
