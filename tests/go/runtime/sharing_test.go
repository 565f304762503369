package runtime_test

// No call may change a tensor that the caller holds, or depend on the call before it.

import (
	"bytes"
	"math"
	"runtime"
	"sync"
	"testing"

	tf "tfsdk/tensorflow"
	"tfsdk/tensorflow/eager"
	"tfsdk/tensorflow/op"
)

func TestInPlaceOpsLeaveTheirInputAlone(t *testing.T) {
	ctx, held := newContext(t), tensor([]int64{1, 2})
	x, row, five := handle(held), handle([]int32{0}), handle([]int64{5})
	equal(t, value(eager.InplaceAdd(ctx, x, row, five)), []int64{6, 2})
	equal(t, value(eager.InplaceSub(ctx, x, row, five)), []int64{-4, 2})
	equal(t, value(eager.InplaceUpdate(ctx, x, row, five)), []int64{5, 2})

	addFive := func(s *op.Scope, x tf.Output) tf.Output {
		return op.InplaceAdd(s, x, op.Const(s, []int32{0}), op.Const(s, []int64{5}))
	}
	f := must(op.NewFunc(oneInt, func(s *op.Scope, args outputs) outputs { return outputs{addFive(s, args[0])} }))
	equal(t, values(eager.StatefulPartitionedCall(ctx, handles{x}, oneInt, f)), []any{[]int64{6, 2}})

	s := op.NewScope()
	fed := op.Placeholder(s, tf.Int64)
	inFunction := op.StatefulPartitionedCall(s, outputs{op.Const(s, held)}, oneInt, f)[0]
	sums := outputs{addFive(s, fed), inFunction}
	session := newSession(t, s)
	for i := 0; i < 2; i++ {
		for _, sum := range must(session.Run(feeds{fed: held}, sums, nil)) {
			equal(t, sum.Value(), []int64{6, 2})
		}
	}
	equal(t, held.Value(), []int64{1, 2})
}

func TestAnImportedGraphLeavesItsFeedsAlone(t *testing.T) {
	s := op.NewScope()
	op.InplaceAdd(s, op.Placeholder(s, tf.Int64), op.Const(s, []int32{0}), op.Const(s, []int64{5}))
	var def bytes.Buffer
	must(must(s.Finalize()).WriteTo(&def))
	g, held := tf.NewGraph(), tensor([]int64{1, 2})
	check(g.Import(def.Bytes(), ""))
	sum := must(g.Output("InplaceAdd"))
	input := tf.Consumer{Op: sum.Op, Index: 0}.Producer()
	session := newSession(t, op.NewScopeWithGraph(g))
	equal(t, must(session.Run(feeds{input: held}, outputs{sum}, nil))[0].Value(), []int64{6, 2})
	equal(t, held.Value(), []int64{1, 2})
}

func TestADenseTableSharesNoMemoryWithHandles(t *testing.T) {
	ctx := newContext(t)
	table := must(eager.MutableDenseHashTableV2(ctx, handle(""), handle("gone"), tf.Int64, eager.MutableDenseHashTableV2InitialNumBuckets(4)))
	keys, numbers, err := eager.LookupTableExportV2(ctx, table, tf.String, tf.Int64)
	check(err)
	check(eager.LookupTableInsertV2(ctx, table, handle([]string{"a"}), handle([]int64{1})))
	check(eager.LookupTableImportV2(ctx, table, keys, numbers))
	check(eager.LookupTableInsertV2(ctx, table, handle([]string{"b"}), handle([]int64{2})))
	equal(t, values(handles{keys, numbers}, nil), []any{[][]string{{""}, {""}, {""}, {""}}, [][]int64{{0}, {0}, {0}, {0}}})
	equal(t, value(eager.LookupTableFindV2(ctx, table, handle([]string{"a", "b"}), handle(int64(0)))), []int64{0, 2})
}

func TestAnExportMissesLaterInserts(t *testing.T) {
	export := func(s *op.Scope) (tf.Output, *tf.Operation) {
		table := op.MutableDenseHashTableV2(s, op.Const(s, int64(0)), op.Const(s, int64(-1)), tf.Int64, op.MutableDenseHashTableV2InitialNumBuckets(4))
		keys, _ := op.LookupTableExportV2(s, table, tf.Int64, tf.Int64)
		seven := op.Const(s, []int64{7})
		return keys, op.LookupTableInsertV2(s.WithControlDependencies(keys.Op), table, seven, seven)
	}
	empty := [][]int64{{0}, {0}, {0}, {0}}
	f := must(op.NewFunc(nil, func(s *op.Scope, _ outputs) outputs {
		keys, _ := export(s)
		return outputs{keys}
	}))
	equal(t, values(eager.StatefulPartitionedCall(newContext(t), nil, oneInt, f)), []any{empty})

	s := op.NewScope()
	keys, insert := export(s)
	session := newSession(t, s)
	fetched := must(session.Run(nil, outputs{keys}, nil))[0]
	run(session, insert)
	equal(t, fetched.Value(), empty)
}

func TestAFetchedRefKeepsItsValue(t *testing.T) {
	s := op.NewScope()
	count, word := op.VariableV2(s, tf.ScalarShape(), tf.Int64), op.VariableV2(s, tf.ScalarShape(), tf.String)
	start := outputs{op.Assign(s, count, op.Const(s, int64(0))), op.Assign(s, word, op.Const(s, "old"))}
	step := outputs{op.AssignAdd(s, count, op.Const(s, int64(1))), op.Assign(s, word, op.Const(s, "new"))}
	session := newSession(t, s)
	var history []*tf.Tensor
	for _, fetches := range []outputs{start, step, step} {
		history = append(history, must(session.Run(nil, fetches, nil))...)
	}
	for i, want := range []any{int64(0), "old", int64(1), "new", int64(2), "new"} {
		equal(t, history[i].Value(), want)
	}
}

func TestEachCallOfAFunctionMakesItsOwnResources(t *testing.T) {
	insert := func(name string) *tf.Func {
		return must(op.NewFunc(oneInt, func(s *op.Scope, args outputs) outputs {
			table := op.MutableHashTableV2(s, tf.Int64, tf.Int64, op.MutableHashTableV2SharedName(name))
			inserted := op.LookupTableInsertV2(s, table, args[0], args[0])
			variable := op.VarHandleOp(s, tf.Int64, tf.Shape{}, op.VarHandleOpSharedName(name))
			wasSet := op.VarIsInitializedOp(s, variable)
			op.AssignVariableOp(s.WithControlDependencies(wasSet.Op), variable, args[0])
			return outputs{op.LookupTableSizeV2(s.WithControlDependencies(inserted), table), wasSet}
		}))
	}
	results := types{tf.Int64, tf.Bool}
	for name, want := range map[string][]any{"": {int64(1), false}, "shared": {int64(2), true}} {
		ctx, f, s := newContext(t), insert(name), op.NewScope()
		must(eager.StatefulPartitionedCall(ctx, handles{handle([]int64{1})}, results, f))
		equal(t, values(eager.StatefulPartitionedCall(ctx, handles{handle([]int64{2})}, results, f)), want)

		key := op.Placeholder(s, tf.Int64)
		called := op.StatefulPartitionedCall(s, outputs{key}, results, f)
		session := newSession(t, s)
		must(session.Run(feeds{key: tensor([]int64{1})}, called, nil))
		second := must(session.Run(feeds{key: tensor([]int64{2})}, called, nil))
		equal(t, []any{second[0].Value(), second[1].Value()}, want)
	}
	equal(t, insert("").Name(), insert("").Name())
}

func TestCallsFollowTheirResourcesBetweenDevices(t *testing.T) {
	ctx := must(tf.NewContext(&tf.ContextOptions{Config: twoCPUs}))
	defer ctx.Close()
	devices := []string{"CPU:1", "CPU:0"}
	var variables handles
	for _, device := range devices {
		variables = append(variables, must(eager.VarHandleOp(ctx.WithDevice("/device:"+device), tf.Int64, tf.ScalarShape())))
	}
	for i := 0; i < 4; i++ {
		check(eager.AssignVariableOp(ctx, variables[i%2], handle(int64(i))))
		read := must(eager.ReadVariableOp(ctx, variables[i%2], tf.Int64))
		equal(t, value(read, nil), int64(i))
		equal(t, must(read.DeviceName()), "/job:localhost/replica:0/task:0/device:"+devices[i%2])
	}
}

func TestAttrsOfEarlierCallsDoNotLinger(t *testing.T) {
	ctx, minusOne, x := newContext(t), handle(float32(-1)), handle([][]int64{{7}})
	var group sync.WaitGroup
	for worker := 0; worker < 4; worker++ {
		group.Add(1)
		go func() {
			defer group.Done()
			axes := []int64{0}
			for i := 0; i < 50; i++ {
				for _, alpha := range []float64{0, math.Copysign(0, -1), math.NaN(), 2} {
					got := float64(value(eager.LeakyRelu(ctx, minusOne, eager.LeakyReluAlpha(float32(alpha)))).(float32))
					if math.IsNaN(got) != math.IsNaN(alpha) || (!math.IsNaN(got) && math.Float64bits(got) != math.Float64bits(-alpha)) {
						t.Errorf("got %v for the slope %v", got, alpha)
					}
				}
				equal(t, value(eager.LeakyRelu(ctx, minusOne)), float32(-0.2))
				option := eager.SqueezeAxis(axes)
				axes[0] = 5
				fails(t, errOf(eager.Squeeze(ctx, x, option)), tf.InvalidArgument, "")
				axes[0] = 0
				equal(t, value(eager.Squeeze(ctx, x, option)), []int64{7})
				fails(t, errOf(eager.Squeeze(ctx, nil, option)), tf.InvalidArgument, "nil")
				equal(t, value(eager.Squeeze(ctx, x)), int64(7))
			}
		}()
	}
	group.Wait()
}

// Small results live in Go's memory and large ones in TensorFlow's. No caller can tell.
func TestResultsOfAnySizeServeWhereverATensorDoes(t *testing.T) {
	s := op.NewScope()
	x := op.Placeholder(s, tf.Int16)
	y := op.Neg(s, x)
	session := newSession(t, s)
	negate := func(v *tf.Tensor) *tf.Tensor { return must(session.Run(feeds{x: v}, outputs{y}, nil))[0] }
	for _, size := range []int{0, 1, 3, 256, 257} {
		want := make([]int16, size)
		for i := range want {
			want[i] = int16(i + 1)
		}
		result := negate(negate(tensor(want)))
		runtime.GC()
		equal(t, result.Value(), want)
		check(result.Reshape([]int64{1, int64(size)}))
		held, other := must(tf.NewTensorHandle(result)), op.NewScope()
		constant, again := op.Const(other, result), negate(negate(result))
		check(result.Close())
		equal(t, []any{value(held, nil), evaluate(t, other, constant)[0], again.Value()},
			[]any{[][]int16{want}, [][]int16{want}, [][]int16{want}})
		fails(t, errOf(session.Run(feeds{x: result}, outputs{y}, nil)), tf.ErrClosed, "Tensor")
	}
}
