package tensorflow

// #include "glue.h"
import "C"

import (
	"runtime"
	"slices"
	"sync"
)

// Session runs a graph and holds the values of its variables. It is safe for concurrent use.
type Session struct {
	c     *C.TF_Session
	graph *Graph

	mu      *sync.Mutex // apart, since ended must not point back into what has a finalizer
	isOpen  bool
	callers sync.WaitGroup
	running []*step
	ended   *sync.Cond            // of one of those
	shapes  map[C.TF_Output]Shape // of the tensors that have been fed
	surveys sync.Map              // of *survey by the feeds, fetches and targets
}

// SessionOptions configures a session. A nil pointer gives the defaults.
type SessionOptions struct {
	Target string // the address of a TensorFlow server, or "" for this process
	Config []byte // a serialized ConfigProto
}

// open makes a session for graph with the given C call.
func (o *SessionOptions) open(graph *Graph, create func(*C.TF_SessionOptions, *C.TF_Status) *C.TF_Session) (*Session, error) {
	if o == nil {
		o = &SessionOptions{}
	}
	if err := graph.checkWith(o.Target); err != nil {
		return nil, err
	}
	options := C.TF_NewSessionOptions()
	defer C.TF_DeleteSessionOptions(options)
	C.TF_SetTarget(options, cString(o.Target))
	config := withProcessOptions(o.Config)
	err := withStatus(func(status *C.TF_Status) {
		C.TF_SetConfig(options, cBytes(config), C.size_t(len(config)), status)
	})
	if err != nil {
		return nil, err
	}
	s := &Session{graph: graph, isOpen: true, shapes: map[C.TF_Output]Shape{}}
	s.mu = new(sync.Mutex)
	s.ended = sync.NewCond(s.mu)
	notePressure(sessionWeight)
	if err := withStatus(func(status *C.TF_Status) { s.c = create(options, status) }); err != nil {
		return nil, err
	}
	runtime.SetFinalizer(s, (*Session).Close)
	return s, nil
}

// NewSession returns a session that runs graph, including nodes that are added later.
func NewSession(graph *Graph, options *SessionOptions) (*Session, error) {
	return options.open(graph, func(options *C.TF_SessionOptions, status *C.TF_Status) *C.TF_Session {
		return C.TF_NewSession(graph.c, options, status)
	})
}

// enter keeps the session open until the caller calls s.callers.Done.
func (s *Session) enter() error {
	if s == nil || s.mu == nil {
		return invalidf("a Session is nil, or is not from NewSession")
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	if !s.isOpen {
		return closedError("a Session")
	}
	s.callers.Add(1)
	return nil
}

// ListDevices returns the devices that the session can use.
func (s *Session) ListDevices() ([]Device, error) {
	if err := s.enter(); err != nil {
		return nil, err
	}
	defer s.callers.Done()
	return listDevices(func(status *C.TF_Status) *C.TF_DeviceList { return C.TF_SessionListDevices(s.c, status) })
}

// Close frees the session. The runs in progress finish first, except that one which may wait without
// end, as for a queue, is cancelled. A second Close does nothing.
func (s *Session) Close() error {
	if s == nil || s.mu == nil {
		return nil
	}
	s.mu.Lock()
	wasOpen := s.isOpen
	s.isOpen = false
	for slices.ContainsFunc(s.running, func(st *step) bool { return s.survey(st).conduct&waits == 0 }) {
		s.ended.Wait()
	}
	s.mu.Unlock()
	if !wasOpen {
		return nil
	}
	err := withStatus(func(status *C.TF_Status) { C.TF_CloseSession(s.c, status) })
	s.callers.Wait()
	if err := withStatus(func(status *C.TF_Status) { C.TF_DeleteSession(s.c, status) }); err != nil {
		return err
	}
	return err
}
