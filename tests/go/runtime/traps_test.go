package runtime_test

// Where TensorFlow's C API, used plainly, would crash or give a wrong result.

import (
	"strings"
	"testing"

	tf "tfsdk/tensorflow"
	"tfsdk/tensorflow/eager"
	"tfsdk/tensorflow/op"
)

func TestAVariableWithoutAValueCannotBeRead(t *testing.T) {
	ctx := newContext(t)
	variable := must(eager.VarHandleOp(ctx, tf.Float, tf.Shape{}))
	fails(t, errOf(eager.ReadVariableOp(ctx, variable, tf.Float)), tf.FailedPrecondition, "no value")
	check(eager.AssignVariableOp(ctx, variable, handle([]float32{})))
	equal(t, value(eager.ReadVariableOp(ctx, variable, tf.Float)), []float32{})
}

func TestWhatFollowsACallWaitsForItsEffects(t *testing.T) {
	s := op.NewScope()
	variable := op.VarHandleOp(s, tf.Int64, tf.ScalarShape())
	reset := op.AssignVariableOp(s, variable, op.Const(s, int64(0)))
	assignSlowly := op.Func(s, oneInt, func(s *op.Scope, args outputs) outputs {
		random := op.RandomUniform(s, op.Const(s, []int32{1 << 22}), tf.Float)
		zero := op.Cast(s, op.Min(s, random, op.Const(s, int32(0))), tf.Int64)
		op.AssignVariableOp(s, variable, op.AddV2(s, zero, op.Const(s, int64(5))))
		return outputs{op.Neg(s, args[0])}
	})
	result := op.StatefulPartitionedCall(s, outputs{inGraph(s, 1)(s)}, oneInt, assignSlowly)[0]
	after := op.ReadVariableOp(s.WithControlDependencies(op.Neg(s, result).Op), variable, tf.Int64)
	// Once the call has a control edge, TensorFlow makes only that wait for the effects.
	other := op.NoOp(s.WithControlDependencies(result.Op))
	session := newSession(t, s)
	run(session, reset)
	equal(t, must(session.Run(nil, outputs{after}, []*tf.Operation{other}))[0].Value(), int64(5))
}

func TestEmptyResultsWithoutABuffer(t *testing.T) {
	ctx := newContext(t)
	equal(t, value(eager.Where(ctx, handle([]bool{false}))), [][]int64{})
	equal(t, value(eager.ConstOp(ctx, tensor([]string{}), tf.String)), []string{})
	s := op.NewScope()
	empty := op.Const(s, []float32{})
	equal(t, must(tf.AttrAs[*tf.Tensor](empty.Op, "value")).Value(), []float32{})
	equal(t, evaluate(t, s, op.Neg(s, empty)), []any{[]float32{}})
}

func TestOneShotIteratorsAreDistinct(t *testing.T) {
	s := op.NewScope()
	numbers := op.Func(s, nil, func(s *op.Scope, _ outputs) outputs {
		return outputs{op.RangeDataset(s, op.Const(s, int64(4)), op.Const(s, int64(9)), op.Const(s, int64(1)), oneInt, oneShape)}
	})
	next := func() tf.Output {
		return op.IteratorGetNext(s, op.OneShotIterator(s, numbers, oneInt, oneShape), oneInt, oneShape)[0]
	}
	equal(t, evaluate(t, s, next(), next()), []any{int64(4), int64(4)})
}

func TestOpsThatTrustTheirRanks(t *testing.T) {
	ctx, x := newContext(t), handle(float32(1))
	_, _, _, _, _, _, _, err := eager.LSTMBlockCell(ctx, x, x, x, x, x, x, x, x)
	fails(t, err, tf.InvalidArgument, "LSTMBlockCell needs")
	_, _, _, _, _, err = eager.LSTMBlockCellGrad(ctx, x, x, x, x, x, x, x, x, x, x, x, x, x, x, x, x, false)
	fails(t, err, tf.InvalidArgument, "LSTMBlockCellGrad needs")

	m, v := handle([][]float32{{0}}), handle([]float32{0})
	i, _, _, _, _, _, _, err := eager.LSTMBlockCell(ctx, m, m, m, handle([2][4]float32{}), v, v, v, handle([4]float32{}))
	equal(t, value(i, err), [][]float32{{0.5}})

	s := op.NewScope()
	matrix := op.Const(s, [][]float32{{1}})
	equal(t, op.XlaSparseGradientsStack(s, outputs{matrix, matrix}, false, tf.Float).Shape().Size(0), int64(2))
	op.XlaSparseGradientsStack(s, outputs{matrix, op.Const(s, float32(1))}, false, tf.Float)
	fails(t, s.Err(), tf.InvalidArgument, "XlaSparseGradientsStack needs")
}

func TestAQueueLastsWhileACopyOfItsHandleMay(t *testing.T) {
	ctx := newContext(t)
	queue := must(eager.FIFOQueueV2(ctx, oneInt))
	check(eager.QueueEnqueueV2(ctx, queue, handles{handle(int64(8))}))
	copied := must(eager.Identity(ctx, queue))
	queue.Close()
	equal(t, values(eager.QueueDequeueV2(ctx, copied, oneInt)), []any{int64(8)})
}

func TestStringsOfEverySizeSurviveTensorFlow(t *testing.T) {
	var texts []string
	var sizes []int32
	for size := 0; size < 70; size++ {
		texts, sizes = append(texts, strings.Repeat("\xff\x00a", size)[:size]), append(sizes, int32(size))
	}
	ctx, x := newContext(t), handle(texts)
	equal(t, value(eager.StringLength(ctx, x)), sizes)
	equal(t, value(eager.StringJoin(ctx, handles{handle(""), x})), texts)
}

func TestRepeatedAndNumberedScopesGetDistinctNames(t *testing.T) {
	s := op.NewScope()
	var names []string
	for _, name := range []string{"a", "a_2", "a", "a", "a_1", "a_01", "a_4", "a"} {
		names = append(names, strings.TrimSuffix(op.NoOp(s.SubScope(name)).Name(), "/NoOp"))
	}
	equal(t, names, []string{"a", "a_2", "a_1", "a_3", "a_1_1", "a_01", "a_4", "a_5"})
}
