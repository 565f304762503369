package tensorflow

// #include "glue.h"
import "C"

import (
	"runtime"
	"slices"
	"sync"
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
	st.mayBeLent = g.mayLend.Load()
	return nil
}

// copyFeeds replaces the fed tensors by copies that last as long as the step.
func (st *step) copyFeeds() error {
	for i, t := range st.fed {
		if !t.hasElements() {
			continue
		}
		copied, err := t.usedClone()
		if err != nil {
			return err
		}
		t.release()
		st.fed[i], st.values[i] = copied, copied.c
	}
	return nil
}

// unshare replaces each fetched tensor that may be the very memory of a ref variable or a table.
func unshare(fetched []*Tensor) (err error) {
	for i, t := range fetched {
		if t.c != nil && t.hasElements() && C.TF_TensorMaybeMove(t.c) == nil {
			fetched[i], err = t.clone()
			if t.Close(); err != nil {
				return err
			}
		}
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

// begin checks the feeds' shapes, which TensorFlow does not, and counts the step as running.
func (s *Session) begin(st *step) error {
	s.mu.Lock()
	defer s.mu.Unlock()
	if !s.isOpen {
		return closedError("a Session")
	}
	for i, t := range st.fed {
		shape, ok := s.shapes[st.feeds[i]]
		if !ok {
			shape = s.graph.output(st.feeds[i]).Shape()
			s.shapes[st.feeds[i]] = shape
		}
		if !shape.accepts(t.shape) {
			return invalidf("cannot feed a tensor of shape %v to %v", MakeShape(t.shape...), s.graph.output(st.feeds[i]))
		}
	}
	s.running = append(s.running, st)
	return nil
}

// end reports whether the session is still open.
func (s *Session) end(st *step) bool {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.running = slices.DeleteFunc(s.running, func(other *step) bool { return other == st })
	s.ended.Broadcast()
	return s.isOpen
}

// run ends the step. options is a serialized RunOptions, and handle that of a partial run or nil.
func (s *Session) run(st *step, runOptions []byte, handle *C.char) ([]*Tensor, error) {
	defer st.recycle()
	if s.graph.mayOverwrite.Load() && s.survey(st).conduct&overwrites != 0 {
		if err := st.copyFeeds(); err != nil {
			return nil, err
		}
	}
	var options *C.TF_Buffer
	if runOptions != nil {
		options = newBuffer(runOptions)
		defer C.TF_DeleteBuffer(options)
	}
	if err := s.begin(st); err != nil {
		return nil, err
	}
	code := C.tfgo_run(s.c, options, handle,
		unchecked(first(st.feeds)), unchecked(first(st.values)), C.int(len(st.feeds)),
		unchecked(first(st.fetches)), unchecked(first(st.results)), unchecked(first(st.layouts)),
		C.int(len(st.fetches)), unchecked(first(st.targets)), C.int(len(st.targets)), st.status.c)
	if isOpen := s.end(st); Code(code) != OK {
		err := st.status.take()
		if !isOpen {
			err = errorf(Code(code), "a Session was %w: %v", ErrClosed, err)
		}
		return nil, err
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
