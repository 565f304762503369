package tensorflow

// #include "glue.h"
import "C"

import (
	"context"
	"errors"
	"runtime"
	"strings"
	"sync/atomic"
)

// Context runs ops eagerly, and holds their resources and functions. It is safe for concurrent use.
type Context struct {
	shared    *sharedContext
	device    string
	stop      context.Context // nil unless it can be done
	tape      *Tape           // the innermost one
	tidy      *tidyScope
	takesHeld bool // ops accept a closed handle that the runtime still holds
}

// A sharedContext outlives Close while it has handles, since those point into it.
type sharedContext struct {
	life        lifetime
	c           *C.TFE_Context
	id          uint64 // never used again, as an address may be
	isAsync     bool
	config      string
	deviceCount int
	functions   *functionTable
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
	config := withProcessOptions(options.Config)
	err := withStatus(func(status *C.TF_Status) {
		C.TFE_ContextOptionsSetConfig(c, cBytes(config), C.size_t(len(config)), status)
	})
	if err != nil {
		return nil, err
	}
	shared := &sharedContext{life: openLifetime(), id: contextCount.Add(1), isAsync: options.Async, config: string(config)}
	if err := withStatus(func(status *C.TF_Status) { shared.c = C.TFE_NewContext(c, status) }); err != nil {
		return nil, err
	}
	shared.functions = newFunctionTable(shared.c)
	runtime.SetFinalizer(shared, (*sharedContext).free)
	notePressure(sessionWeight)
	ctx := &Context{shared: shared}
	devices, err := ctx.ListDevices()
	if shared.deviceCount = len(devices); err != nil {
		return nil, err
	}
	return ctx, nil
}

// derive returns the same context with other settings. Closing either closes both.
func (c *Context) derive(change func(*Context)) *Context {
	if c == nil {
		return nil
	}
	derived := *c
	change(&derived)
	return &derived
}

// WithDevice returns the same context, set to run ops on a device such as "/device:GPU:0".
// Closing either closes both.
func (c *Context) WithDevice(device string) *Context {
	return c.derive(func(derived *Context) { derived.device = device })
}

// WithContext returns the same context, set to stop when stop is done. An op that waits or loops
// then fails with the cause, as does any op that has not begun.
func (c *Context) WithContext(stop context.Context) *Context {
	if stop != nil && stop.Done() == nil {
		stop = nil
	}
	return c.derive(func(derived *Context) { derived.stop = stop })
}

// untidy returns a context whose results the runtime closes itself.
func (c *Context) untidy() *Context {
	if c == nil || c.tidy == nil {
		return c
	}
	return c.derive(func(derived *Context) { derived.tidy = nil })
}

// aside returns a context for ops that the runtime adds to a call, and that no tape should see.
func (c *Context) aside() *Context {
	return &Context{shared: c.shared, device: c.device, takesHeld: true}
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
	s.functions.close()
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
	pending := s.wait()
	C.TFE_ExecutorClearError(executor)
	if pending != nil && !strings.Contains(pending.Error(), err.Error()) {
		return errors.Join(err, pending)
	}
	return err
}

// wait returns when an asynchronous context has run its ops.
func (s *sharedContext) wait() error {
	executor := C.TFE_ContextGetExecutorForThread(s.c)
	defer C.TFE_DeleteExecutor(executor)
	return withStatus(func(status *C.TF_Status) { C.TFE_ExecutorWaitForAllPendingNodes(executor, status) })
}
