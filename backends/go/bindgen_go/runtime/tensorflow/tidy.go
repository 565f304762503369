package tensorflow

import (
	"slices"
	"sync"
)

// A tidyScope gathers the results that [Context.Tidy] will close. Its methods accept nil.
type tidyScope struct {
	outer   *tidyScope
	mu      sync.Mutex
	handles []*TensorHandle
}

// Tidy calls work, and then closes every result of the context that work was given, except those
// passed to [Context.Keep]. A loop whose rounds are tidied needs the memory of only one round.
func (c *Context) Tidy(work func(ctx *Context) error) error {
	if err := c.acquire(); err != nil {
		return err
	}
	c.shared.release()
	if work == nil {
		return invalidf("the function is nil")
	}
	scope := &tidyScope{outer: c.tidy, handles: make([]*TensorHandle, 0, 32)}
	defer func() { closeAll(scope.take(func(*TensorHandle) bool { return true })) }()
	return work(c.derive(func(derived *Context) { derived.tidy = scope }))
}

// Keep lets handles outlast the innermost [Context.Tidy] that c belongs to.
func (c *Context) Keep(handles ...*TensorHandle) {
	if c != nil && c.tidy != nil {
		c.tidy.outer.add(c.tidy.take(func(h *TensorHandle) bool { return slices.Contains(handles, h) })...)
	}
}

func (s *tidyScope) add(handles ...*TensorHandle) {
	if s != nil {
		s.mu.Lock()
		s.handles = append(s.handles, handles...)
		s.mu.Unlock()
	}
}

func (s *tidyScope) take(isTaken func(*TensorHandle) bool) []*TensorHandle {
	s.mu.Lock()
	defer s.mu.Unlock()
	all := s.handles
	s.handles = nil
	return slices.DeleteFunc(all, func(h *TensorHandle) bool {
		if isTaken(h) {
			return false
		}
		s.handles = append(s.handles, h)
		return true
	})
}
