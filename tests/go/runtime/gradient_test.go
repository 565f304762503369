package runtime_test

import (
	"bytes"
	"os"
	"strings"
	"sync"
	"testing"

	tf "tfsdk/tensorflow"
	"tfsdk/tensorflow/eager"
	"tfsdk/tensorflow/op"
)

var oneFloat = types{tf.Float}

func variable(ctx *tf.Context, value any) *tf.Variable {
	return must(tf.NewVariable(ctx, handle(value)))
}

// slopes returns nil for a source without a gradient.
func slopes(gradients []tf.Gradient, err error) (result []any) {
	for _, gradient := range must(gradients, err) {
		if result = append(result, nil); gradient.Values != nil {
			result[len(result)-1] = value(gradient.Values, nil)
		}
	}
	return result
}

func floatFunc(body func(s *op.Scope, x tf.Output) tf.Output) *tf.Func {
	return must(op.NewFunc(oneFloat, func(s *op.Scope, args outputs) outputs { return outputs{body(s, args[0])} }))
}

func TestATapeWatchesTensorsAndVariables(t *testing.T) {
	ctx, x, unwatched := newContext(t), handle([]float32{1, 2}), handle(float32(5))
	w, unused := variable(ctx, float32(3)), variable(ctx, float32(0))
	tape := must(tf.NewTape(ctx, x))
	rec := tape.Context()
	scaled := must(eager.Mul(rec, x, w.Ref()))
	y := must(eager.Mul(rec, must(eager.Square(rec, scaled)), unwatched))
	must(eager.Neg(ctx, y))
	scaled.Close() // the tape has its own hold on what it needs
	check(w.Assign(ctx, handle(float32(100))))
	equal(t, slopes(tape.Gradient(y, x, w.Ref(), unused.Ref(), unwatched)), []any{[]float32{90, 180}, float32(150), nil, nil})
	fails(t, errOf(tape.Gradient(y, x)), tf.ErrClosed, "Persist")
	equal(t, value(eager.Neg(rec, w.Ref())), float32(-100))
}

func TestAPersistentTapeTakesSeeds(t *testing.T) {
	x := handle([]float32{1, 2})
	tape := must(tf.NewTape(newContext(t), x))
	tape.Persist()
	y := must(eager.Square(tape.Context(), x))
	equal(t, slopes(tape.Gradient(y, x, y)), []any{[]float32{2, 4}, []float32{1, 1}})
	equal(t, slopes(tape.Gradients(handles{y, x}, handles{handle([]float32{10, 0}), x}, x)), []any{[]float32{21, 2}})
	allInvalid(t, errOf(tape.Gradients(handles{y}, handles{handle(float32(1))}, x)), tape.Watch(handle(int32(1))), errOf(tape.Gradient(nil)))
	check(tape.Close())
	fails(t, tape.Watch(x), tf.ErrClosed, "Tape")
}

func TestNestedTapesGiveSecondDerivatives(t *testing.T) {
	x := handle(float32(3))
	outer := must(tf.NewTape(newContext(t), x))
	inner := must(tf.NewTape(outer.Context(), x))
	cube := must(eager.Mul(inner.Context(), must(eager.Square(inner.Context(), x)), x))
	slope := must(inner.Gradient(cube, x))[0].Values
	equal(t, append(slopes(outer.Gradient(slope, x)), value(slope, nil)), []any{float32(18), float32(27)})
}

func TestGoroutinesShareATapeOrHaveTheirOwn(t *testing.T) {
	ctx := newContext(t)
	w := variable(ctx, float32(2))
	shared, terms := must(tf.NewTape(ctx)), make(handles, 8)
	var group sync.WaitGroup
	for i := range terms {
		group.Add(1)
		go func(i int) {
			defer group.Done()
			own, factor := must(tf.NewTape(ctx)), handle(float32(i))
			terms[i] = must(eager.Mul(shared.Context(), w.Ref(), factor))
			equal(t, slopes(own.Gradient(must(eager.Mul(own.Context(), w.Ref(), factor)), w.Ref())), []any{float32(i)})
		}(i)
	}
	group.Wait()
	equal(t, slopes(shared.Gradients(terms, nil, w.Ref())), []any{float32(28)})
}

func TestAGatherGivesASparseGradient(t *testing.T) {
	ctx := newContext(t)
	table, rows := variable(ctx, [][]float32{{1}, {2}, {3}}), handle([]int32{2, 0, 2})
	tape := must(tf.NewTape(ctx))
	gradient := must(tape.Gradient(must(eager.ResourceGather(tape.Context(), table.Ref(), rows, tf.Float)), table.Ref()))[0]
	equal(t, values(handles{gradient.Values, gradient.Indices}, nil), []any{[][]float32{{1}, {1}, {1}}, []int32{2, 0, 2}})
	equal(t, value(gradient.Dense(ctx)), [][]float32{{1}, {0}, {2}})
	zero := handle(float32(0))
	check(eager.ResourceSparseApplyProximalGradientDescent(ctx, table.Ref(), handle(float32(1)), zero, zero, gradient.Values, gradient.Indices))
	equal(t, must(table.Value()), [][]float32{{0}, {2}, {1}})

	s := op.NewScope()
	v := op.VarHandleOp(s, tf.Float, tf.MakeShape(3))
	after := s.WithControlDependencies(op.AssignVariableOp(s, v, op.Const(s, []float32{1, 2, 3})))
	y := outputs{op.ResourceGather(after, v, op.Const(s, []int32{1, 1}), tf.Float)}
	sparse := op.SparseGradients(s, y, outputs{v, op.Const(s, float32(0))})
	equal(t, sparse[1], tf.OutputGradient{})
	equal(t, evaluate(t, s, sparse[0].Values, sparse[0].Indices, op.Gradients(s, y, outputs{v})[0]), []any{[]float32{1, 1}, []int32{1, 1}, []float32{0, 2, 0}})
}

func TestAVariableKeepsItsTypeAndShape(t *testing.T) {
	ctx := newContext(t)
	v := variable(ctx, []int32{1, 2})
	before := must(v.Read(ctx))
	check(eager.AssignAddVariableOp(ctx, v.Ref(), v.Ref()))
	equal(t, []any{value(before, nil), must(v.Value()), v.String(), must(v.Ref().Shape())}, []any{[]int32{1, 2}, []int32{2, 4}, "[2, 4]", []int64{2}})
	allInvalid(t, v.Assign(ctx, handle([]int32{1})), v.Assign(ctx, handle([]int64{1, 2})), errOf(tf.NewVariable(ctx, nil)))
	check(v.Close())
	fails(t, errOf(eager.Neg(ctx, v.Ref())), tf.ErrClosed, "")
}

func TestGradientNodesHaveTheOfficialPrefixes(t *testing.T) {
	s := op.NewScope()
	x, ten := op.Const(s, float32(3)), op.Const(s, float32(10))
	y := outputs{op.Square(s, x)}
	all := append(op.Gradients(s, y, outputs{x}), op.Gradients(s, y, outputs{x}, ten)[0], op.Gradients(s.SubScope("sub"), y, y, ten)[0])
	g := must(s.Finalize())
	for _, prefix := range []string{"", "", "own"} {
		all = append(all, must(g.AddGradients(prefix, y, outputs{x}, nil))...)
	}
	for i, prefix := range strings.Fields("Gradients/ Gradients_1/ sub/Gradients/ gradients/ gradients_1/ own/") {
		equal(t, all[i].Op.Name()[:len(prefix)], prefix)
	}
	fails(t, errOf(g.AddGradients("own", y, outputs{x}, nil)), tf.InvalidArgument, "taken")
	fails(t, errOf(g.AddGradients("", y, outputs{ten}, nil)), tf.InvalidArgument, "no y depends on")
	equal(t, evaluate(t, op.NewScopeWithGraph(g), all[:4]...), []any{float32(6), float32(60), float32(10), float32(6)})
}

func TestGradientsThroughARefVariable(t *testing.T) {
	s := op.NewScope()
	w := op.VariableV2(s, tf.ScalarShape(), tf.Float)
	assign := op.Assign(s, w, op.Const(s, float32(3)))
	slope := op.Gradients(s, outputs{op.AddN(s, outputs{op.Square(s, w), w})}, outputs{w})
	session := newSession(t, s)
	run(session, assign.Op)
	equal(t, fetch(session, slope...), []any{float32(7)})
}

func TestAnOpWithoutARuleIsAnErrorAndAStopIsNone(t *testing.T) {
	ctx, x := newContext(t), handle([]float32{1})
	tape := must(tf.NewTape(ctx, x))
	tape.Persist()
	y := must(eager.RandomShuffle(tape.Context(), x))
	fails(t, errOf(tape.Gradient(y, x)), tf.NotFound, "give RandomShuffle a `gradient`")
	equal(t, slopes(tape.Gradient(must(eager.StopGradient(tape.Context(), y)), x)), []any{nil})
}

func TestAFunctionCanHaveItsOwnGradient(t *testing.T) {
	ctx, x := newContext(t), handle(float32(3))
	f := must(op.WithGradient(floatFunc(op.Square), func(s *op.Scope, args, results, gradients outputs) outputs {
		return outputs{op.Mul(s, op.AddV2(s, args[0], results[0]), gradients[0])}
	}))
	twice := floatFunc(func(s *op.Scope, x tf.Output) tf.Output {
		return op.Neg(s, op.StatefulPartitionedCall(s, outputs{x}, nil, f)[0])
	})
	tape := must(tf.NewTape(ctx, x))
	tape.Persist()
	equal(t, slopes(tape.Gradient(must(f.Call(tape.Context(), x))[0], x)), []any{float32(12)})
	equal(t, slopes(tape.Gradient(must(twice.Call(tape.Context(), x))[0], x)), []any{float32(-12)})
	equal(t, slopes(tape.Gradient(must(eager.If(tape.Context(), handle(false), handles{x}, nil, f, twice))[0], x)), []any{float32(-12)})

	// It stays with a graph that is written and read again.
	s := op.NewScope()
	op.PartitionedCall(s, outputs{op.Const(s, float32(3))}, nil, twice)
	var def bytes.Buffer
	must(must(s.Finalize()).WriteTo(&def))
	g := tf.NewGraph()
	check(g.Import(def.Bytes(), ""))
	slope := must(g.AddGradients("", outputs{must(g.Output("PartitionedCall"))}, outputs{must(g.Output("Const"))}, nil))
	equal(t, evaluate(t, op.NewScopeWithGraph(g), slope...), []any{float32(-12)})

	w := variable(ctx, float32(1))
	scaled := floatFunc(func(s *op.Scope, x tf.Output) tf.Output { return op.Mul(s, x, op.Capture(s, w.Ref())) })
	scaled = must(op.WithGradient(scaled, func(_ *op.Scope, _, _, gradients outputs) outputs { return gradients }))
	fails(t, errOf(tape.Gradient(must(scaled.Call(tape.Context(), x))[0], w.Ref())), tf.Unimplemented, "captured")
}

func TestACallWithRandomnessAndUpdatesHasExactGradients(t *testing.T) {
	ctx, x := newContext(t), handle(float32(1))
	w := variable(ctx, float32(2))
	noisy := floatFunc(func(s *op.Scope, x tf.Output) tf.Output {
		y := op.Mul(s, op.Mul(s, x, op.Capture(s, w.Ref())), op.RandomUniform(s, op.Const(s, []int32{}), tf.Float))
		op.AssignAddVariableOp(s, op.Capture(s, w.Handle()), x)
		return y
	})
	tape := must(tf.NewTape(ctx, x))
	y := must(noisy.Call(tape.Context(), x))[0]
	equal(t, append(slopes(tape.Gradient(y, x)), must(w.Value())), []any{value(y, nil), float32(3)})

	both := values(must(op.NewFunc(oneFloat, func(s *op.Scope, args outputs) outputs {
		y := op.StatefulPartitionedCall(s, args, nil, noisy)
		return append(y, op.Gradients(s, y, args)...)
	})).Call(ctx, x))
	equal(t, []any{both[1], must(w.Value())}, []any{both[0], float32(4)})

	// A branch is computed again for its gradient, which cannot repeat the random number.
	tape = must(tf.NewTape(ctx, x))
	y = must(eager.If(tape.Context(), handle(true), handles{x}, nil, noisy, noisy))[0]
	fails(t, errOf(tape.Gradient(y, x)), tf.Unimplemented, "would differ")
}

func TestGradientsThroughALoopThatReadsAVariable(t *testing.T) {
	ctx := newContext(t)
	w, state := variable(ctx, float32(2)), types{tf.Int32, tf.Float}
	cond := must(op.NewFunc(state, func(s *op.Scope, args outputs) outputs { return outputs{op.Less(s, args[0], op.Const(s, int32(3)))} }))
	body := must(op.NewFunc(state, func(s *op.Scope, args outputs) outputs {
		return outputs{op.AddV2(s, args[0], op.Const(s, int32(1))), op.Mul(s, args[1], op.Capture(s, w.Ref()))}
	}))
	x := handle(float32(5))
	tape := must(tf.NewTape(ctx, x))
	tape.Persist()
	y := must(eager.While(tape.Context(), handles{handle(int32(0)), x}, cond, body))[1]
	equal(t, slopes(tape.Gradient(y, x, w.Ref())), []any{float32(8), float32(60)})

	traced := func(between func(*op.Scope)) (*tf.Func, error) {
		return op.NewFunc(oneFloat, func(s *op.Scope, args outputs) outputs {
			y := op.While(s, outputs{op.Const(s, int32(0)), args[0]}, cond, body)[1:]
			between(s)
			return op.Gradients(s, y, outputs{args[0], op.Capture(s, w.Handle())})
		})
	}
	equal(t, values(must(traced(func(*op.Scope) {})).Call(ctx, x)), []any{float32(8), float32(60)})

	fails(t, errOf(traced(func(s *op.Scope) {
		op.AssignVariableOp(s, op.Capture(s, w.Handle()), op.Const(s, float32(0)))
	})), tf.FailedPrecondition, "has been changed")
	check(w.Assign(ctx, x))
	fails(t, errOf(tape.Gradient(y, x)), tf.FailedPrecondition, "has been changed")
}

func TestGradientsThroughASavedModel(t *testing.T) {
	model := must(tf.LoadSavedModel(os.Getenv("SAVED_MODEL"), []string{"serve"}, nil))
	defer model.Session.Close()
	signature := model.Signatures["serving_default"]
	x, y := must(model.Graph.Output(signature.Inputs["x"].Name)), must(model.Graph.Output(signature.Outputs["y"].Name))
	slope := must(model.Graph.AddGradients("", outputs{y}, outputs{x}, nil))
	equal(t, must(model.Session.Run(feeds{x: tensor([][]float32{{1, 1}})}, slope, nil))[0].Value(), [][]float32{{6, 15}})
}
