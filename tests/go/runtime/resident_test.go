//go:build linux && !race

package runtime_test

import (
	"fmt"
	"os"
	"runtime"
	"testing"
	"time"
)

func residentMiB() int {
	var size, resident int
	must(fmt.Sscan(string(must(os.ReadFile("/proc/self/statm"))), &size, &resident))
	return resident * os.Getpagesize() >> 20
}

// staysFlat runs step for a quarter of the rounds to settle, and then watches the rest.
func staysFlat(t *testing.T, rounds, allowedMiB int, step func()) {
	settled, peak := 0, 0
	for i := 0; i < rounds; i++ {
		if step(); i%(rounds/100) == 0 {
			peak = max(peak, residentMiB())
		}
		if i == rounds/4 {
			settled = peak
		}
	}
	if t.Logf("%d MiB, then %d MiB", settled, peak); peak-settled > allowedMiB {
		t.Fail()
	}
	runtime.GC()
	time.Sleep(10 * time.Millisecond)
}
