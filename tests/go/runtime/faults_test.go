package runtime_test

// What TensorFlow's own Go package gets wrong.

import (
	"testing"

	tf "tfsdk/tensorflow"
	"tfsdk/tensorflow/eager"
	"tfsdk/tensorflow/op"
)

func TestMapUnstageNoKeyReturnsTheValueAfterTheKey(t *testing.T) {
	s := op.NewScope()
	slots, floats := op.Const(s, []int32{0}), types{tf.Float}
	stage := op.MapStage(s, op.Const(s, int64(42)), slots, outputs{op.Const(s, float32(1.5))}, floats, op.MapStageSharedName("m"))
	key, staged := op.MapUnstageNoKey(s.WithControlDependencies(stage), slots, floats, op.MapUnstageNoKeySharedName("m"))
	equal(t, evaluate(t, s, key, staged[0]), []any{int64(42), float32(1.5)})

	ctx := newContext(t)
	check(eager.MapStage(ctx, handle(int64(42)), handle([]int32{0}), handles{handle(float32(1.5))}, floats, eager.MapStageSharedName("m")))
	eagerKey, eagerStaged, err := eager.MapUnstageNoKey(ctx, handle([]int32{0}), floats, eager.MapUnstageNoKeySharedName("m"))
	equal(t, values(append(handles{eagerKey}, eagerStaged...), err), []any{int64(42), float32(1.5)})
}

func TestBatchReturnsTheIdAfterTheIndex(t *testing.T) {
	s := op.NewScope()
	batched, index, id := op.Batch(s, outputs{op.Const(s, []float32{7}), op.Const(s, []float32{8})}, 1, 1, 0, 0)
	results := evaluate(t, s, batched[1], index, id)
	equal(t, results[:2], []any{[]float32{8}, [][]int64{{results[2].(int64), 0, 1}}})
}

func TestDecodeProtoV2ReturnsValuesAfterSizes(t *testing.T) {
	s := op.NewScope()
	sizes, fields := op.DecodeProtoV2(s, op.Const(s, "\x08\x2a\x10\x07"), "tensorflow.VersionDef",
		[]string{"producer", "min_consumer"}, types{tf.Int32, tf.Int32})
	equal(t, evaluate(t, s, sizes, fields[0], fields[1]), []any{[]int32{1, 1}, []int32{42}, []int32{7}})
}

func TestSdcaOptimizerV2ReturnsWeightsAfterState(t *testing.T) {
	s := op.NewScope()
	one := op.Const(s, []float32{1})
	state, sparse, dense := op.SdcaOptimizerV2(s, nil, nil, nil, outputs{op.Const(s, [][]float32{{1}})}, one, one, nil, nil,
		outputs{op.Const(s, []float32{0})}, op.Const(s, [][]float32{{0, 0, 0, 0}}), "squared_loss", 0, 1, 1, 1)
	equal(t, []int{state.Index, len(sparse), dense[0].Index}, []int{0, 0, 1})
	equal(t, evaluate(t, s, dense[0]), []any{[]float32{0.5}})
}

func TestTwoVariablesAreTwoUnlessShared(t *testing.T) {
	for name, want := range map[string]float32{"": 1, "shared": 2} {
		s := op.NewScope()
		a := op.VarHandleOp(s, tf.Float, tf.ScalarShape(), op.VarHandleOpSharedName(name))
		b := op.VarHandleOp(s, tf.Float, tf.ScalarShape(), op.VarHandleOpSharedName(name))
		after := s.WithControlDependencies(op.AssignVariableOp(s, a, op.Const(s, float32(1))))
		after = s.WithControlDependencies(op.AssignVariableOp(after, b, op.Const(s, float32(2))))
		equal(t, evaluate(t, s, op.ReadVariableOp(after, a, tf.Float)), []any{want})

		ctx := newContext(t)
		c := must(eager.VarHandleOp(ctx, tf.Float, tf.ScalarShape(), eager.VarHandleOpSharedName(name)))
		d := must(eager.VarHandleOp(ctx, tf.Float, tf.ScalarShape(), eager.VarHandleOpSharedName(name)))
		check(eager.AssignVariableOp(ctx, c, handle(float32(1))))
		check(eager.AssignVariableOp(ctx, d, handle(float32(2))))
		equal(t, value(eager.ReadVariableOp(ctx, c, tf.Float)), want)
	}
}

func TestTwoTablesAreTwoUnlessShared(t *testing.T) {
	ctx := newContext(t)
	for want, options := range [][]eager.MutableHashTableV2Attr{nil, {eager.MutableHashTableV2UseNodeNameSharing(true)}} {
		a := must(eager.MutableHashTableV2(ctx, tf.Int64, tf.Int64, options...))
		b := must(eager.MutableHashTableV2(ctx, tf.Int64, tf.Int64, options...))
		check(eager.LookupTableInsertV2(ctx, a, handle(int64(1)), handle(int64(2))))
		equal(t, value(eager.LookupTableSizeV2(ctx, b)), int64(want))
	}
}

func TestTwoQueuesAreTwo(t *testing.T) {
	ctx := newContext(t)
	a, b := must(eager.FIFOQueueV2(ctx, types{tf.Bool})), must(eager.FIFOQueueV2(ctx, types{tf.Bool}))
	check(eager.QueueEnqueueV2(ctx, a, handles{handle(true)}))
	equal(t, []any{value(eager.QueueSizeV2(ctx, a)), value(eager.QueueSizeV2(ctx, b))}, []any{int32(1), int32(0)})
}

func TestASecondConstGetsItsOwnName(t *testing.T) {
	s := op.NewScope()
	a, b := op.Const(s, int32(1)), op.Const(s, int32(2))
	equal(t, []string{a.Op.Name(), b.Op.Name()}, []string{"Const", "Const_1"})
	equal(t, evaluate(t, s, a, b), []any{int32(1), int32(2)})
}

func TestApiDefDefaultsAreSent(t *testing.T) {
	adaptative := func(options ...op.SdcaOptimizerAttr) any {
		s := op.NewScope()
		x := op.Placeholder(s, tf.Float)
		state, _, _ := op.SdcaOptimizer(s, nil, nil, nil, nil, x, x, nil, nil, nil, x, "squared_loss", 0, 1, 1, 1, options...)
		return must(state.Op.Attr("adaptative"))
	}
	equal(t, []any{adaptative(), adaptative(op.SdcaOptimizerAdaptative(false))}, []any{true, false})
}

func TestTensorAttrsWork(t *testing.T) {
	s := op.NewScope()
	summary := op.ImageSummary(s, op.Const(s, "tag"), op.Const(s, [][][][]float32{{{{0}}}}), op.ImageSummaryBadColor(tensor([]uint8{9})))
	equal(t, must(tf.AttrAs[*tf.Tensor](summary.Op, "bad_color")).Value(), []uint8{9})
	equal(t, evaluate(t, s, op.HostConst(s, tensor([]int32{1, 2}), tf.Int32)), []any{[]int32{1, 2}})
	equal(t, value(eager.ConstOp(newContext(t), tensor([]string{"a", ""}), tf.String)), []string{"a", ""})
}

func TestOutputsAreHarmlessAfterABuildError(t *testing.T) {
	s := op.NewScope()
	product := op.MatMul(s, op.Const(s, int32(1)), op.Const(s, int32(1)))
	fails(t, s.Err(), tf.InvalidArgument, "rank 2")
	equal(t, []any{product.Shape(), product.DataType(), product.Op.Name()}, []any{tf.Shape{}, tf.DataType(0), ""})
}

func TestAnInputFromAnotherGraphFailsAtOnce(t *testing.T) {
	foreign := op.Const(op.NewScope(), int32(1))
	for _, build := range []func(*op.Scope){
		func(s *op.Scope) { op.Neg(s, foreign) },
		func(s *op.Scope) { op.AddN(s, outputs{foreign}) },
		func(s *op.Scope) { op.NoOp(s.WithControlDependencies(foreign.Op)) },
		func(s *op.Scope) { op.Gradients(s, outputs{foreign}, outputs{foreign}) },
	} {
		s := op.NewScope()
		build(s)
		fails(t, s.Err(), tf.InvalidArgument, "Const belongs to another graph")
	}
	fails(t, errOf(newSession(t, op.NewScope()).Run(nil, outputs{foreign}, nil)), tf.InvalidArgument, "another graph")
}
