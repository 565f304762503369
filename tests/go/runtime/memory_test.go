//go:build linux && !race

package runtime_test

import (
	"bytes"
	"os"
	"runtime"
	"strings"
	"syscall"
	"testing"

	tf "tfsdk/tensorflow"
	"tfsdk/tensorflow/eager"
	"tfsdk/tensorflow/op"
)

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

func TestAnEagerCallAllocatesOnlyItsResult(t *testing.T) {
	ctx, x := newContext(t), handle(float32(1))
	equal(t, testing.AllocsPerRun(1000, func() { must(eager.AddV2(ctx, x, x)).Close() }), 1.0)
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

// A graph has no Close, and these make too little garbage in Go to start a collection.
func TestTheCollectorFreesDroppedGraphs(t *testing.T) {
	large := tensor(make([]float32, 1<<18))
	build := func() *tf.Graph {
		s := op.NewScope()
		op.Const(s, large)
		return must(s.Finalize())
	}
	var def bytes.Buffer
	must(build().WriteTo(&def))
	// Each would leak 300 MiB.
	staysFlat(t, 400, 120, func() { build() })
	staysFlat(t, 400, 120, func() {
		g := tf.NewGraph()
		check(g.Import(def.Bytes(), ""))
		check(must(tf.NewSession(g, nil)).Close())
	})
}

func TestResourcesDieWithTheirHandles(t *testing.T) {
	ctx := newContext(t)
	large, key := handle(make([]float32, 1<<18)), handle(int64(1))
	for name, create := range map[string]func(*tf.TensorHandle) *tf.TensorHandle{
		"tables": func(content *tf.TensorHandle) *tf.TensorHandle {
			table := must(eager.MutableHashTableOfTensorsV2(ctx, tf.Int64, tf.Float, eager.MutableHashTableOfTensorsV2ValueShape(tf.MakeShape(1<<18))))
			check(eager.LookupTableInsertV2(ctx, table, key, content))
			return table
		},
		"queues": func(content *tf.TensorHandle) *tf.TensorHandle {
			queue := must(eager.FIFOQueueV2(ctx, types{tf.Float}))
			check(eager.QueueEnqueueV2(ctx, queue, handles{content}))
			return queue
		},
	} {
		// Each would leak 150 MiB.
		t.Run(name, func(t *testing.T) {
			staysFlat(t, 200, 30, func() {
				content := must(eager.Neg(ctx, large))
				create(content).Close()
				content.Close()
			})
		})
	}
}

// Each would keep over 200 MiB, and the iterators five threads each.
func TestWhatHoldsAResourceOrFunctionFreesIt(t *testing.T) {
	ctx, data := newContext(t), make([]int64, 1<<17)
	zero, large := handle(int32(0)), handle(data)
	fresh := func() *tf.TensorHandle { return must(eager.Neg(ctx, large)) }
	lookUp := func(parameters types) *tf.Func {
		data[0]++
		return must(op.NewFunc(parameters, func(s *op.Scope, args outputs) outputs {
			return outputs{op.GatherV2(s, op.Const(s, data), args[0], op.Const(s, int32(0)))}
		}))
	}
	count := func(s *op.Scope, _ outputs) outputs {
		return outputs{op.RangeDataset(s, op.Const(s, int64(0)), op.Const(s, int64(2)), op.Const(s, int64(1)), oneInt, oneShape)}
	}
	counter := must(op.NewFunc(nil, count))
	numbers := must(counter.Call(ctx))[0]
	for name, step := range map[string]func(){
		"variables whose values are closed": func() {
			value := fresh()
			must(tf.NewVariable(ctx, value))
			value.Close()
		},
		"queues that passed through an op": func() {
			check(eager.QueueEnqueueV2(ctx, must(eager.Identity(ctx, must(eager.FIFOQueueV2(ctx, oneInt)))), handles{fresh()}))
		},
		"tensor arrays": func() {
			array, flow, err := eager.TensorArrayV3(ctx, handle(int32(1)), tf.Int64)
			must(eager.TensorArrayWriteV3(ctx, must(array, err), zero, fresh(), flow))
		},
		"iterators": func() {
			must(eager.IteratorGetNext(ctx, must(eager.OneShotIterator(ctx, counter, nil, nil)), oneInt, oneShape))
			if threads := len(must(os.ReadDir("/proc/self/task"))); threads > 400+8*runtime.NumCPU() {
				t.Fatalf("there are %d threads", threads)
			}
		},
		"called functions": func() { must(lookUp(types{tf.Int32}).Call(ctx, zero)) },
		"mapped functions": func() { drain(ctx, must(eager.MapDataset(ctx, numbers, nil, lookUp(oneInt), nil, nil))) },
		"attrs": func() {
			data[0]++
			must(eager.HostConst(ctx, must(tf.FromSlice(data)), tf.Int64)).Close()
		},
		"tapes": func() {
			x := must(eager.Cast(ctx, large, tf.Double))
			must(eager.Square(must(tf.NewTape(ctx, x)).Context(), x)).Close()
			x.Close()
		},
	} {
		rounds := 400
		if strings.HasSuffix(name, "functions") {
			rounds = 100 // each is slow, and has several copies of its data
		}
		t.Run(name, func(t *testing.T) { staysFlat(t, rounds, 150, step) })
	}
}

func TestTheCollectorFreesDroppedSessions(t *testing.T) {
	s := op.NewScope()
	size := op.Const(s, []int32{10 << 20})
	fill := op.AssignVariableOp(s, op.VarHandleOp(s, tf.Float, tf.Shape{}), op.Fill(s, size, op.Const(s, float32(1))))
	g := must(s.Finalize())
	// It would leak 3 GiB.
	staysFlat(t, 100, 400, func() { run(must(tf.NewSession(g, nil)), fill) })
}

// Each value would stay, for 300 MiB or more.
func TestTheConstOpKeepsNoValues(t *testing.T) {
	ctx, data := newContext(t), make([]int64, 1<<17)
	fails(t, errOf(eager.ConstOp(ctx, tensor(data), tf.Float)), tf.InvalidArgument, "")
	staysFlat(t, 400, 30, func() {
		data[0]++
		given := must(tf.FromSlice(data))
		result := must(eager.ConstOp(ctx, given, tf.Int64))
		given.Close()
		equal(t, value(eager.Max(ctx, result, handle(int32(0)))), data[0])
		result.Close()
	})
}

// Every result is kept, so a second copy would raise the peak even if it were dropped at once.
func TestALargeArrayIsCopiedOnce(t *testing.T) {
	const size = 64 << 20
	ctx, flat := newContext(t), bytes.Repeat([]byte{1}, size)
	text, rows := string(flat), [][]byte{flat[:size/2], flat[size/2:]}
	must(eager.Identity(ctx, handle(flat[:1])))
	var kept []any
	copies := func(want int, act func() any) any {
		t.Helper()
		var before, after syscall.Rusage
		check(syscall.Getrusage(syscall.RUSAGE_SELF, &before))
		kept = append(kept, act())
		check(syscall.Getrusage(syscall.RUSAGE_SELF, &after))
		equal(t, int((after.Maxrss-before.Maxrss)<<10+size/2)/size, want)
		return kept[len(kept)-1]
	}
	x := copies(1, func() any { return must(tf.FromSlice(flat)) }).(*tf.Tensor)
	nested := copies(1, func() any { return tensor(rows) }).(*tf.Tensor)
	long := copies(1, func() any { return tensor(text) }).(*tf.Tensor)
	copies(0, func() any { return must(must(eager.Identity(ctx, handle(x))).ToTensor()) })
	copies(1, func() any { return must(tf.ToSlice[byte](x)) })
	copies(0, func() any { return must(tf.AppendTo(flat[:0], x)) })
	copies(1, nested.Value)
	equal(t, copies(1, long.Value) == text, true)
}
