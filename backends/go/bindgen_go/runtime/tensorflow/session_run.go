package tensorflow

// #include "glue.h"
import "C"

import (
	"context"
	"runtime"
	"sync"
	"time"

	"tfsdk/tensorflow/internal/wire"
)

// A step holds the checked arguments of one run, and keeps the fed tensors alive.
type step struct {
	status         *status
	feeds, fetches []C.TF_Output
	targets        []*C.TF_Operation
	fed            []*Tensor
	values         []*C.TF_Tensor
	results        []*C.TF_Tensor
	layouts        []C.tfgo_layout
	mayBeLent      bool // of the results
}

var steps = sync.Pool{New: func() any { return &step{status: newStatus()} }}

func (st *step) fill(g *Graph, feeds map[Output]*Tensor, fetches []Output, targets []*Operation) (err error) {
	st.results, st.layouts = resized(st.results, len(fetches)), resized(st.layouts, len(fetches))
	if st.fetches, err = appendConverted(st.fetches, fetches, g.ownOutput); err != nil {
		return prefixError("fetch", err)
	}
	if st.targets, err = appendConverted(st.targets, targets, g.ownOperation); err != nil {
		return prefixError("target", err)
	}
	for output, t := range feeds {
		feed, err := g.ownOutput(output)
		if err == nil {
			err = t.acquire()
		}
		if err == nil {
			t, err = t.inC()
		}
		if err != nil {
			return prefixError("feed", err)
		}
		st.feeds, st.fed, st.values = append(st.feeds, feed), append(st.fed, t), append(st.values, t.c)
	}
	if st.mayBeLent = g.mayLend.Load(); g.mayOverwrite.Load() {
		return st.copyFeeds()
	}
	return nil
}

func (st *step) recycle() {
	for _, t := range st.fed {
		t.release()
	}
	st.feeds, st.fetches, st.targets = emptied(st.feeds), emptied(st.fetches), emptied(st.targets)
	st.fed, st.values, st.results = emptied(st.fed), emptied(st.values), emptied(st.results)
	st.layouts = emptied(st.layouts)
	steps.Put(st)
}

// run ends the step. The handle is that of a partial run, or nil.
func (s *Session) run(st *step, options *C.TF_Buffer, handle *C.char) ([]*Tensor, error) {
	defer st.recycle()
	code := C.tfgo_run(s.c, options, handle,
		unchecked(first(st.feeds)), unchecked(first(st.values)), C.int(len(st.feeds)),
		unchecked(first(st.fetches)), unchecked(first(st.results)), unchecked(first(st.layouts)),
		C.int(len(st.fetches)), unchecked(first(st.targets)), C.int(len(st.targets)), st.status.c)
	if Code(code) != OK {
		return nil, st.status.take()
	}
	fetched := make([]*Tensor, len(st.results))
	for i, c := range st.results {
		fetched[i] = adoptResult(c, &st.layouts[i])
	}
	if st.mayBeLent {
		if err := unshare(fetched); err != nil {
			return nil, err
		}
	}
	return fetched, nil
}

// withStep calls run while the session is open. It must end the step.
func (s *Session) withStep(feeds map[Output]*Tensor, fetches []Output, targets []*Operation, run func(*step) ([]*Tensor, error)) ([]*Tensor, error) {
	if err := s.enter(); err != nil {
		return nil, err
	}
	defer s.callers.Done()
	st := steps.Get().(*step)
	if err := st.fill(s.graph, feeds, fetches, targets); err != nil {
		st.recycle()
		return nil, err
	}
	return run(st)
}

// Run computes fetches and runs targets, with feeds in place of the outputs that they name.
// It returns a tensor for each fetch.
func (s *Session) Run(feeds map[Output]*Tensor, fetches []Output, targets []*Operation) ([]*Tensor, error) {
	return s.withStep(feeds, fetches, targets, func(st *step) ([]*Tensor, error) { return s.run(st, nil, nil) })
}

const runOptionsTimeout = 2 // the field, in milliseconds

// RunContext is Run under a context.
//
// At the deadline TensorFlow stops the step, once the ops in progress allow it. TensorFlow has no
// way to cancel a single step, so after a cancellation RunContext returns at once, and the step
// goes on until it ends, its deadline passes or the session closes.
func (s *Session) RunContext(ctx context.Context, feeds map[Output]*Tensor, fetches []Output, targets []*Operation) ([]*Tensor, error) {
	if ctx == nil {
		return nil, invalidf("the context is nil")
	}
	if ctx.Err() != nil {
		return nil, contextError(ctx)
	}
	var options []byte
	if deadline, ok := ctx.Deadline(); ok {
		options = wire.AppendVarint(nil, runOptionsTimeout, max(time.Until(deadline).Milliseconds(), 0)+1)
	}
	return s.withStep(feeds, fetches, targets, func(st *step) ([]*Tensor, error) {
		var results []*Tensor
		var err error
		done := make(chan struct{})
		s.strays.Add(1)
		go func() {
			defer s.strays.Done()
			defer close(done)
			buffer := newBuffer(options)
			defer C.TF_DeleteBuffer(buffer)
			results, err = s.run(st, buffer, nil)
		}()
		select {
		case <-done:
		case <-ctx.Done():
			if ctx.Err() == context.Canceled {
				return nil, contextError(ctx)
			}
			<-done
		}
		return results, err
	})
}

func contextError(ctx context.Context) error {
	code := Canceled
	if ctx.Err() == context.DeadlineExceeded {
		code = DeadlineExceeded
	}
	return errorf(code, "%w", context.Cause(ctx))
}

// PartialRun is one step of a graph that is fed and fetched over several calls.
type PartialRun struct {
	session *Session
	handle  *C.char
}

// NewPartialRun starts a step. It must be told all that the calls of Run will feed, fetch and run.
func (s *Session) NewPartialRun(feeds, fetches []Output, targets []*Operation) (*PartialRun, error) {
	var handle *C.char
	_, err := s.withStep(nil, fetches, targets, func(st *step) (_ []*Tensor, err error) {
		defer st.recycle()
		if st.feeds, err = convertAll(feeds, s.graph.ownOutput); err != nil {
			return nil, prefixError("feed", err)
		}
		return nil, withStatus(func(status *C.TF_Status) {
			C.TF_SessionPRunSetup(s.c, first(st.feeds), C.int(len(st.feeds)), first(st.fetches), C.int(len(st.fetches)),
				first(st.targets), C.int(len(st.targets)), &handle, status)
		})
	})
	if err != nil {
		return nil, err
	}
	run := &PartialRun{s, handle}
	runtime.SetFinalizer(run, func(run *PartialRun) { C.TF_DeletePRunHandle(run.handle) })
	return run, nil
}

// Run continues the step, as [Session.Run] would.
func (pr *PartialRun) Run(feeds map[Output]*Tensor, fetches []Output, targets []*Operation) ([]*Tensor, error) {
	if pr == nil {
		return nil, invalidf("a PartialRun is nil")
	}
	defer runtime.KeepAlive(pr)
	return pr.session.withStep(feeds, fetches, targets, func(st *step) ([]*Tensor, error) {
		return pr.session.run(st, nil, pr.handle)
	})
}
