package tensorflow

import "sync/atomic"

// A lifetime keeps a C object alive until it is closed and its last user is done, so that Close
// can race with any call. The zero value is closed.
type lifetime struct {
	_     [0]atomic.Int64 // aligns state, which is plain so that setting up needs no atomic store
	state int64
}

const (
	isOpen  = 1
	oneUser = 2
)

func openLifetime() lifetime { return lifetime{state: isOpen} }

// acquire adds a user, unless the object is closed.
func (l *lifetime) acquire() bool { return l.acquireIf(isOpen) }

// acquireHeld also takes an object that is closed but still has a user.
func (l *lifetime) acquireHeld() bool { return l.acquireIf(-1) }

func (l *lifetime) acquireIf(mask int64) bool {
	for {
		state := atomic.LoadInt64(&l.state)
		if state&mask == 0 {
			return false
		}
		if atomic.CompareAndSwapInt64(&l.state, state, state+oneUser) {
			return true
		}
	}
}

// retain adds a user on behalf of a current one.
func (l *lifetime) retain() { atomic.AddInt64(&l.state, oneUser) }

// release and close report whether the caller must now free the object.
func (l *lifetime) release() bool { return atomic.AddInt64(&l.state, -oneUser) == 0 }

func (l *lifetime) close() bool {
	for {
		state := atomic.LoadInt64(&l.state)
		if state&isOpen == 0 {
			return false
		}
		if atomic.CompareAndSwapInt64(&l.state, state, state-isOpen) {
			return state == isOpen
		}
	}
}
