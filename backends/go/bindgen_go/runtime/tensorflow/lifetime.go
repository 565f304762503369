package tensorflow

import "sync/atomic"

// A lifetime keeps a C object alive until it is closed and its last user is done, so that Close
// can race with any call. The zero value is closed.
type lifetime struct{ state atomic.Int64 }

const (
	isOpen  = 1
	oneUser = 2
)

func (l *lifetime) open() { l.state.Store(isOpen) }

// acquire adds a user, unless the object is closed.
func (l *lifetime) acquire() bool {
	for {
		state := l.state.Load()
		if state&isOpen == 0 {
			return false
		}
		if l.state.CompareAndSwap(state, state+oneUser) {
			return true
		}
	}
}

// retain adds a user on behalf of a current one.
func (l *lifetime) retain() { l.state.Add(oneUser) }

// release and close report whether the caller must now free the object.
func (l *lifetime) release() bool { return l.state.Add(-oneUser) == 0 }

func (l *lifetime) close() bool {
	for {
		state := l.state.Load()
		if state&isOpen == 0 {
			return false
		}
		if l.state.CompareAndSwap(state, state-isOpen) {
			return state == isOpen
		}
	}
}
