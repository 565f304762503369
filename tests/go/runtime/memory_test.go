//go:build linux && !race

package runtime_test

import (
	"fmt"
	"os"
	"runtime"
	"strings"
	"testing"
	"time"

	tf "tfsdk/tensorflow"
	"tfsdk/tensorflow/eager"
	"tfsdk/tensorflow/op"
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

// One leaked allocation of 32 bytes in each call would pass the bound.
func TestAMillionEagerCallsLeaveMemoryFlat(t *testing.T) {
	ctx := newContext(t)
	x, text := handle([]float32{1, 2, 3, 4}), handle(strings.Repeat("long", 20))
	staysFlat(t, 100_000, 8, func() {
		for i := 0; i < 5; i++ {
			must(eager.AddV2(ctx, x, x)).Close()
		}
		parts := must(eager.Unpack(ctx, x, 4))
		for _, part := range parts {
			part.Close()
		}
		joined := must(eager.StringJoin(ctx, handles{text, text}, eager.StringJoinSeparator("-")))
		value(joined, nil)
		joined.Close()
		if errOf(eager.AddV2(ctx, x, text)) == nil || errOf(eager.Unpack(ctx, x, 3)) == nil || errOf(eager.AddN(ctx, handles{x, parts[0]})) == nil {
			t.Fatal("a bad call did not fail")
		}
	})
}

func TestTheCollectorFreesWhatIsDropped(t *testing.T) {
	ctx := newContext(t)
	x, large, text := handle(float32(1)), handle(make([]float32, 1<<18)), strings.Repeat("x", 1<<20)
	longText := handle(text)
	s := op.NewScope()
	fetched := op.RandomUniform(s, op.Const(s, []int32{1 << 18}), tf.Float)
	session := newSession(t, s)
	for name, step := range map[string]func(){
		"small handles": func() {
			for i := 0; i < 1500; i++ {
				must(eager.Neg(ctx, x))
			}
		},
		"large handles":  func() { must(eager.Neg(ctx, large)) },
		"string inputs":  func() { handle(text) },
		"string results": func() { must(eager.StringJoin(ctx, handles{longText, longText})) },
		"fetches":        func() { must(session.Run(nil, outputs{fetched}, nil)) },
		"variables": func() {
			variable := must(eager.VarHandleOp(ctx, tf.Float, tf.Shape{}))
			check(eager.AssignVariableOp(ctx, variable, must(eager.Neg(ctx, large))))
		},
	} {
		// Each would leak about 600 MiB. The bound leaves room for what malloc keeps for each thread.
		t.Run(name, func(t *testing.T) { staysFlat(t, 800, 250, step) })
	}
}
