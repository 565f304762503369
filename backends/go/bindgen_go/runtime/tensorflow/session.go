package tensorflow

// #include "glue.h"
import "C"

import (
	"runtime"
	"sync"
)

// Session runs a graph and holds the values of its variables. It is safe for concurrent use.
type Session struct {
	c     *C.TF_Session
	graph *Graph

	mu      sync.Mutex
	isOpen  bool
	callers sync.WaitGroup
	strays  sync.WaitGroup // steps whose callers have stopped waiting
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
	err := withStatus(func(status *C.TF_Status) {
		C.TF_SetConfig(options, cBytes(o.Config), C.size_t(len(o.Config)), status)
	})
	if err != nil {
		return nil, err
	}
	s := &Session{graph: graph, isOpen: true}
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
	if s == nil {
		return invalidf("a Session is nil")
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

// Close waits for the calls in progress and frees the session. A second Close does nothing.
func (s *Session) Close() error {
	if s == nil {
		return nil
	}
	s.mu.Lock()
	wasOpen := s.isOpen
	s.isOpen = false
	s.mu.Unlock()
	if !wasOpen {
		return nil
	}
	s.callers.Wait()
	// This cancels the stray steps.
	err := withStatus(func(status *C.TF_Status) { C.TF_CloseSession(s.c, status) })
	s.strays.Wait()
	if err := withStatus(func(status *C.TF_Status) { C.TF_DeleteSession(s.c, status) }); err != nil {
		return err
	}
	return err
}
