package tensorflow

import (
	"runtime"
	"runtime/metrics"
	"sync"
	"sync/atomic"
	"time"
)

// The garbage collector cannot see tensor data, so a loop that drops large tensors would exhaust
// memory before it ran. These pace it by that data, as it paces itself by the Go heap.
var (
	nativeBytes atomic.Int64
	pressure    atomic.Int64 // that no collection has dealt with
	collections atomic.Int64
	reclaimed   atomic.Int64 // by finalizers, in the current collection
	headroom    atomic.Int64 // what nativeBytes may reach, beyond minimumHeadroom
	collecting  sync.Mutex
)

const (
	minimumHeadroom = 16 << 20
	objectOverhead  = 1 << 10 // about what TensorFlow spends on a tensor besides its data

	// Guesses at what cannot be measured. Threads and kernels count as memory here.
	guessedSize    = 32 << 10
	resourceWeight = 1 << 20
	functionWeight = 256 << 10
	sessionWeight  = 4 << 20
)

// noteAllocation returns the number of bytes to pass to noteRelease.
func noteAllocation(size int64) int64 {
	size += objectOverhead
	// This allocation is left out, since it cannot be garbage yet.
	pace(nativeBytes.Add(size) - size + pressure.Load())
	return size
}

// notePressure brings the next collection nearer, for memory that may soon be garbage but whose
// release cannot be followed.
func notePressure(size int64) { pace(pressure.Add(size) - size + nativeBytes.Load()) }

func pace(held int64) {
	switch allowed := headroom.Load() + minimumHeadroom; {
	case held <= allowed:
	case collecting.TryLock():
		go collect()
	case held > 2*allowed:
		// The program outruns the collection, so it must wait for it.
		collecting.Lock()
		defer collecting.Unlock()
	}
}

func noteRelease(size int64) { nativeBytes.Add(-size) }

func collect() {
	defer collecting.Unlock()
	reclaimed.Store(0)
	noted := pressure.Load()
	defer pressure.Add(-noted)
	collections.Add(1)
	before := nativeBytes.Load()
	// Finalizers run in batches, in no set order, so the first batch is done once a second starts.
	collectAndFinalize()
	collectAndFinalize()
	// Dropped tensors leave room that the next ones fill, but dropped resources leave it scattered.
	if noted > minimumHeadroom/2 {
		returnFreeMemory()
	}
	// What the program allocates meanwhile is no survivor, or the limit would feed on itself.
	survivors := max(before-reclaimed.Load(), 0)
	heap := []metrics.Sample{{Name: "/gc/heap/live:bytes"}}
	metrics.Read(heap)
	// A collection takes time in proportion to the Go heap, so a large one makes them rarer.
	headroom.Store(survivors*2 + int64(heap[0].Value.Uint64()))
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
