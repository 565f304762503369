package tensorflow

import (
	"runtime"
	"runtime/metrics"
	"sync"
	"sync/atomic"
	"time"
)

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

// The garbage collector cannot see tensor data, so a loop that drops large tensors would exhaust
// memory before it ran. These pace it by that data as it paces itself by the Go heap.
var (
	nativeBytes    atomic.Int64
	nativeHeadroom atomic.Int64 // what nativeBytes may reach, beyond minimumHeadroom
	collecting     sync.Mutex
)

const (
	minimumHeadroom = 64 << 20
	objectOverhead  = 512 // about what TensorFlow spends on a tensor besides its data
)

// noteAllocation returns the number of bytes to pass to noteRelease.
func noteAllocation(size int64) int64 {
	size += objectOverhead
	// A single allocation that is over the limit is no sign of garbage.
	if nativeBytes.Add(size)-size > nativeHeadroom.Load()+minimumHeadroom {
		collect()
	}
	return size
}

func noteRelease(size int64) { nativeBytes.Add(-size) }

func collect() {
	collecting.Lock()
	defer collecting.Unlock()
	if nativeBytes.Load() <= nativeHeadroom.Load()+minimumHeadroom {
		return
	}
	// Finalizers run in batches, in no set order, so the first batch is done once a second starts.
	collectAndFinalize()
	collectAndFinalize()
	heap := []metrics.Sample{{Name: "/gc/heap/live:bytes"}}
	metrics.Read(heap)
	nativeHeadroom.Store(2*nativeBytes.Load() + int64(heap[0].Value.Uint64()))
}

func collectAndFinalize() {
	done := make(chan struct{})
	runtime.SetFinalizer(&struct{ _ *int }{}, func(any) { close(done) })
	runtime.GC()
	select {
	case <-done:
	case <-time.After(time.Second): // some other finalizer is stuck
	}
}
