package runtime_test

// Each of these needs a process in which TensorFlow has not been used.

import (
	"os"
	"strings"
	"testing"

	tf "tfsdk/tensorflow"
	"tfsdk/tensorflow/eager"
	"tfsdk/tensorflow/op"
)

func countDevices(ctx *tf.Context, deviceType string) (count int) {
	for _, device := range must(ctx.ListDevices()) {
		if device.Type == deviceType {
			count++
		}
	}
	return count
}

func TestOptionsHoldForTheProcess(t *testing.T) {
	allInvalid(t, tf.Configure(tf.Options{IntraOpThreads: -1}), tf.Configure(tf.Options{LogLevel: 9}))
	check(tf.Configure(tf.Options{IntraOpThreads: 40, InterOpThreads: 30, VirtualCPUs: 3, LogLevel: tf.LogError}))
	check(tf.LoadFrom(os.Getenv("TENSORFLOW_LIBRARY")))
	fails(t, tf.Configure(tf.Options{LogLevel: tf.LogInfo}), tf.FailedPrecondition, "log level")
	equal(t, countDevices(newContext(t), "CPU"), 3)
	equal(t, countDevices(must(tf.NewContext(&tf.ContextOptions{Config: twoCPUs})), "CPU"), 2)
	if threads, err := os.ReadDir("/proc/self/task"); err == nil && len(threads) < 70 {
		t.Errorf("there are only %d threads", len(threads))
	}
	fails(t, tf.Configure(tf.Options{}), tf.FailedPrecondition, "before the first")
	fails(t, tf.LoadFrom(os.Getenv("OP_LIBRARY")), tf.Unavailable, "loaded already")
	fails(t, tf.LoadPluggableDevice(os.Getenv("OP_LIBRARY")), tf.InvalidArgument, "no pluggable device")
}

func TestSomeAcceleratorsCanBeChosen(t *testing.T) {
	check(tf.LoadPluggableDevice(os.Getenv("MOCK_DEVICE")))
	check(tf.Configure(tf.Options{VisibleDevices: []int{2}, MemoryGrowth: true, StrictPlacement: true}))
	ctx := newContext(t)
	equal(t, countDevices(ctx, "MOCK"), 1)
	equal(t, errOf(eager.StringLength(ctx.WithDevice("/device:MOCK:0"), handle("a"))) != nil, true)
}

func TestAllAcceleratorsCanBeHidden(t *testing.T) {
	check(tf.LoadPluggableDevice(os.Getenv("MOCK_DEVICE")))
	check(tf.Configure(tf.Options{VisibleDevices: []int{}}))
	equal(t, countDevices(newContext(t), "MOCK"), 0)
}

func TestBranchesAndScopesBesideAnAccelerator(t *testing.T) {
	check(tf.LoadPluggableDevice(os.Getenv("MOCK_DEVICE")))
	ctx, yes, one := newContext(t), handle(true), handle(float32(1))
	sum := must(eager.AddV2(ctx, one, one))
	equal(t, []any{value(sum, nil), strings.HasSuffix(must(sum.DeviceName()), "MOCK:0")}, []any{float32(2), true})
	equal(t, value(eager.StringLength(ctx.WithDevice("/device:MOCK:0"), handle("abc"))), int32(3))

	unset := must(eager.VarHandleOp(ctx, tf.Float, tf.ScalarShape()))
	read := floatFunc(func(s *op.Scope, _ tf.Output) tf.Output { return op.ReadVariableOp(s, op.Capture(s, unset), tf.Float) })
	fails(t, errOf(read.Call(ctx, one)), tf.InvalidArgument, "the variable has no value")
	check(eager.AssignVariableOp(ctx, unset, sum))
	measure := floatFunc(func(s *op.Scope, x tf.Output) tf.Output {
		return op.AddV2(s, x, op.Cast(s, op.StringLength(s, op.Const(s, "ab")), tf.Float))
	})
	equal(t, values(eager.If(ctx, yes, handles{one}, nil, read, measure)), []any{float32(2)})
	equal(t, values(eager.If(ctx, yes, handles{one}, nil, measure, read)), []any{float32(3)})

	w := variable(ctx, float32(3))
	tape := must(tf.NewTape(ctx))
	y := must(eager.Mul(tape.Context(), must(eager.AddV2(tape.Context(), w.Ref(), one)), w.Ref()))
	equal(t, slopes(tape.Gradient(y, w.Ref())), []any{float32(7)})

	s := op.NewScope()
	on := s.WithDevice("/device:MOCK:0")
	flag := op.PlaceholderWithDefault(on, op.Const(on, true), tf.ScalarShape())
	equal(t, evaluate(t, s, op.If(on, flag, outputs{op.Const(on, float32(1))}, nil, measure, measure)...), []any{float32(3)})
}

func TestAnOldLibrarySaysWhatItLacks(t *testing.T) {
	check(tf.LoadFrom(os.Getenv("OLD_LIBRARY")))
	equal(t, tf.Version(), tf.OldestVersion)
	ctx, m, s := newContext(t), handle([][]float32{{1}}), op.NewScope()
	op.MatMul(s, op.Const(s, [][]float32{{1}}), op.Const(s, [][]float32{{1}}), op.MatMulGradA(true))
	for what, err := range map[string]error{
		"the op DecodeWebP":         errOf(eager.DecodeWebP(ctx, handle(""))),
		"the attr grad_b of MatMul": errOf(eager.MatMul(ctx, m, m, eager.MatMulGradB(true))),
		"the attr grad_a of MatMul": s.Err(),
		"the data type int2":        errOf(tf.ReadTensor(tf.Int2, nil, strings.NewReader("a"))),
		"the data type uint4":       errOf(eager.Cast(ctx, m, tf.Uint4)),
	} {
		for _, text := range []string{what, tf.OldestVersion, tf.TensorFlowVersion} {
			fails(t, err, err, text)
		}
	}
}

func TestTheOldLibraryTrains(t *testing.T) {
	check(tf.LoadFrom(os.Getenv("OLD_LIBRARY")))
	ctx := newContext(t)
	w, tape := variable(ctx, [][]float32{{1, 2}}), must(tf.NewTape(ctx))
	y := must(eager.MatMul(tape.Context(), w.Ref(), handle([][]float32{{3}, {4}})))
	y = must(eager.GatherV2(tape.Context(), y, handle([]int32{0, 0}), handle(int32(0))))
	equal(t, slopes(tape.Gradient(y, w.Ref())), []any{[][]float32{{6, 8}}})
}
