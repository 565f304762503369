package runtime_test

import (
	"bytes"
	"errors"
	"testing"

	tf "tfsdk/tensorflow"
	"tfsdk/tensorflow/eager"
	"tfsdk/tensorflow/op"
)

var (
	oneInt   = types{tf.Int64}
	oneShape = []tf.Shape{tf.ScalarShape()}
)

// An outer value is one that a function's body can get, from a graph or eagerly.
type outer func(*op.Scope) tf.Output

func inGraph(s *op.Scope, n int64) outer {
	// A placeholder cannot be folded into the body.
	output := op.PlaceholderWithDefault(s, op.Const(s, n), tf.ScalarShape())
	return func(*op.Scope) tf.Output { return output }
}

func inEager(n int64) outer {
	h := handle(n)
	return func(s *op.Scope) tf.Output { return op.Capture(s, h) }
}

// apply returns the function that gives binary(x, y) for its argument x.
func apply(binary func(*op.Scope, tf.Output, tf.Output) tf.Output, y outer) *tf.Func {
	return must(op.NewFunc(oneInt, func(s *op.Scope, args outputs) outputs { return outputs{binary(s, args[0], y(s))} }))
}

func TestBranchesCaptureDifferentValues(t *testing.T) {
	s, ctx := op.NewScope(), newContext(t)
	add, multiply := apply(op.AddV2, inGraph(s, 10)), apply(op.Mul, inGraph(s, 100))
	x := outputs{op.Const(s, int64(3))}
	equal(t, evaluate(t, s,
		op.If(s, op.Const(s, true), x, oneInt, add, multiply)[0],
		op.StatelessIf(s, op.Const(s, false), x, oneInt, add, multiply)[0],
		op.Case(s, op.Const(s, int32(2)), x, oneInt, []*tf.Func{add, add, multiply})[0],
		op.PartitionedCall(s, x, oneInt, add)[0],
		op.PartitionedCall(s, x, oneInt, apply(op.Sub, inEager(1)))[0],
	), []any{int64(13), int64(300), int64(300), int64(13), int64(2)})

	add, multiply = apply(op.AddV2, inEager(10)), apply(op.Mul, inEager(100))
	y := handles{handle(int64(3))}
	equal(t, values(eager.If(ctx, handle(true), y, oneInt, add, multiply)), []any{int64(13)})
	equal(t, values(eager.If(ctx, handle(false), y, oneInt, add, multiply)), []any{int64(300)})
	equal(t, values(eager.Case(ctx, handle(int32(1)), y, oneInt, []*tf.Func{multiply, add})), []any{int64(13)})
	equal(t, values(eager.StatefulPartitionedCall(newContext(t), y, oneInt, multiply)), []any{int64(300)})
}

func TestLoopsPassCapturesThroughUnseen(t *testing.T) {
	s, ctx := op.NewScope(), newContext(t)
	accumulate := func(step outer) *tf.Func {
		return must(op.NewFunc(types{tf.Int32, tf.Int64}, func(s *op.Scope, args outputs) outputs {
			return outputs{op.AddV2(s, args[1], step(s))}
		}))
	}
	start, zero, four, one := outputs{op.Const(s, int64(1))}, op.Const(s, int32(0)), op.Const(s, int32(4)), op.Const(s, int32(1))
	results := op.While(s, start, apply(op.Less, inGraph(s, 100)), apply(op.Mul, inGraph(s, 3)), op.WhileOutputShapes(oneShape))
	results = append(results, op.For(s, zero, four, one, start, accumulate(inGraph(s, 5)))...)
	equal(t, evaluate(t, s, results...), []any{int64(243), int64(21)})

	first := handles{handle(int64(1))}
	equal(t, values(eager.While(ctx, first, apply(op.Less, inEager(100)), apply(op.Mul, inEager(3)))), []any{int64(243)})
	equal(t, values(eager.For(ctx, handle(int32(0)), handle(int32(4)), handle(int32(1)), first, accumulate(inEager(5)))), []any{int64(21)})
}

func nested(y outer) *tf.Func {
	return must(op.NewFunc(oneInt, func(s *op.Scope, args outputs) outputs {
		inner := op.Func(s, nil, func(s *op.Scope, _ outputs) outputs { return outputs{op.Sub(s, y(s), args[0]), y(s)} })
		results := op.PartitionedCall(s, nil, types{tf.Int64, tf.Int64}, inner)
		return outputs{op.Mul(s, results[0], results[1])}
	}))
}

func TestNestedFunctionsCaptureThroughEachLevel(t *testing.T) {
	equal(t, values(eager.PartitionedCall(newContext(t), handles{handle(int64(3))}, oneInt, nested(inEager(10)))), []any{int64(70)})

	s := op.NewScope()
	call := op.PartitionedCall(s, outputs{op.Const(s, int64(3))}, oneInt, nested(inGraph(s, 10)))[0]
	var def bytes.Buffer
	must(must(s.Finalize()).WriteTo(&def))
	g := tf.NewGraph()
	check(g.Import(def.Bytes(), ""))
	s = op.NewScopeWithGraph(g)
	imported := must(g.Output(call.Op.Name()))
	again := op.PartitionedCall(s, outputs{op.Const(s, int64(1)), op.Const(s, int64(5))}, oneInt, must(tf.AttrAs[*tf.Func](imported.Op, "f")))
	equal(t, evaluate(t, s, imported, again[0]), []any{int64(70), int64(20)})
}

func TestFunctionsUpdateCapturedVariables(t *testing.T) {
	increase := func(variable outer) *tf.Func {
		return must(op.NewFunc(oneInt, func(s *op.Scope, args outputs) outputs {
			op.AssignAddVariableOp(s.SubScope("Unused"), variable(s), args[0])
			return args
		}))
	}
	s := op.NewScope()
	variable := op.VarHandleOp(s, tf.Int64, tf.ScalarShape())
	after := s.WithControlDependencies(op.AssignVariableOp(s, variable, op.Const(s, int64(1))))
	call := op.StatefulPartitionedCall(after, outputs{op.Const(s, int64(5))}, oneInt, increase(func(*op.Scope) tf.Output { return variable }))
	equal(t, evaluate(t, s, op.ReadVariableOp(s.WithControlDependencies(call[0].Op), variable, tf.Int64)), []any{int64(6)})

	ctx := newContext(t)
	h := must(eager.VarHandleOp(ctx, tf.Int64, tf.ScalarShape()))
	check(eager.AssignVariableOp(ctx, h, handle(int64(1))))
	must(eager.StatefulPartitionedCall(ctx, handles{handle(int64(5))}, oneInt, increase(func(s *op.Scope) tf.Output { return op.Capture(s, h) })))
	equal(t, value(eager.ReadVariableOp(ctx, h, tf.Int64)), int64(6))
}

func TestGraphDatasetWithCaptures(t *testing.T) {
	s := op.NewScope()
	numbers := op.RangeDataset(s, op.Const(s, int64(0)), op.Const(s, int64(9)), op.Const(s, int64(1)), oneInt, oneShape)
	numbers = op.FilterDataset(s, numbers, nil, apply(op.Less, inGraph(s, 4)), oneInt, oneShape)
	numbers = op.MapDataset(s, numbers, nil, apply(op.Mul, inGraph(s, 10)), oneInt, oneShape)
	bonus := inGraph(s, 1000)
	sum := op.Func(s, types{tf.Int64, tf.Int64, tf.Int64}, func(s *op.Scope, args outputs) outputs {
		return outputs{op.Sub(s, op.AddN(s, outputs{args[0], args[1], bonus(s)}), args[2])}
	})
	total := op.ReduceDataset(s, numbers, outputs{op.Const(s, int64(0))}, outputs{op.Const(s, int64(1))}, sum, oneInt, oneShape)
	equal(t, evaluate(t, s, total...), []any{int64(60 + 4*999)})
}

func drain(ctx *tf.Context, dataset *tf.TensorHandle) (elements []any) {
	iterator := must(eager.AnonymousIteratorV3(ctx, oneInt, oneShape))
	check(eager.MakeIterator(ctx, dataset, iterator))
	for {
		element, err := eager.IteratorGetNext(ctx, iterator, oneInt, oneShape)
		if errors.Is(err, tf.OutOfRange) {
			return elements
		}
		elements = append(elements, values(element, err)...)
	}
}

func TestEachFunctionOfAnOpGetsItsOwnCaptures(t *testing.T) {
	ctx := newContext(t)
	numbers := must(eager.RangeDataset(ctx, handle(int64(0)), handle(int64(4)), handle(int64(1)), oneInt, oneShape))
	two, one := inEager(2), inEager(1)
	reduce := must(op.NewFunc(types{tf.Int64, tf.Variant}, func(s *op.Scope, args outputs) outputs {
		return outputs{op.SkipDataset(s, args[1], one(s), oneInt, oneShape)}
	}))
	size := must(op.NewFunc(oneInt, func(s *op.Scope, _ outputs) outputs { return outputs{two(s)} }))
	grouped := must(eager.GroupByWindowDataset(ctx, numbers, nil, nil, nil, apply(op.FloorMod, two), reduce, size, oneInt, oneShape))
	equal(t, drain(ctx, grouped), []any{int64(2), int64(3)})
}

func TestEqualFunctionsShareAName(t *testing.T) {
	a, b, c := apply(op.Mul, inEager(1)), apply(op.Mul, inEager(2)), apply(op.Sub, inEager(1))
	equal(t, []bool{a.Name() == b.Name(), a.Name() == c.Name()}, []bool{true, false})
}

func TestMisusedFunctions(t *testing.T) {
	ctx, x := newContext(t), handles{handle(int64(1))}
	ofGraph := apply(op.Mul, inGraph(op.NewScope(), 1))
	fails(t, errOf(eager.PartitionedCall(ctx, x, oneInt, ofGraph)), tf.InvalidArgument, "cannot run eagerly")
	fails(t, errOf(eager.PartitionedCall(ctx, x, oneInt, nil)), tf.InvalidArgument, "Func is nil")
	fails(t, errOf(eager.OneShotIterator(ctx, ofGraph, oneInt, oneShape)), tf.InvalidArgument, "cannot pass captured")
	ofVariable := apply(op.Mul, func(s *op.Scope) tf.Output { return op.Capture(s, variable(ctx, int64(1)).Ref()) })
	for f, text := range map[*tf.Func]string{ofGraph: "another graph", ofVariable: "runs eagerly"} {
		s := op.NewScope()
		op.PartitionedCall(s, outputs{op.Const(s, int64(1))}, oneInt, f)
		fails(t, s.Err(), tf.InvalidArgument, text)
	}
	s := op.NewScope()
	op.Func(s, oneInt, func(s *op.Scope, args outputs) outputs { return outputs{op.LogicalNot(s, args[0])} })
	fails(t, s.Err(), tf.InvalidArgument, "LogicalNot")

	closed := handle(int64(1))
	f := apply(op.Mul, func(s *op.Scope) tf.Output { return op.Capture(s, closed) })
	closed.Close()
	fails(t, errOf(eager.PartitionedCall(ctx, x, oneInt, f)), tf.ErrClosed, "captured")
}

func TestFunctionsOfTheWrongSignatureFail(t *testing.T) {
	ctx := newContext(t)
	identity := must(op.NewFunc(oneInt, func(_ *op.Scope, args outputs) outputs { return args }))
	empty := must(op.NewFunc(nil, func(*op.Scope, outputs) outputs { return nil }))
	one, two, text := handles{handle(int64(1))}, handles{handle(int64(1)), handle(int64(2))}, handles{handle("a")}
	for i, err := range []error{
		errOf(eager.PartitionedCall(ctx, nil, oneInt, identity)),
		errOf(eager.PartitionedCall(ctx, two, oneInt, identity)),
		errOf(eager.PartitionedCall(ctx, text, oneInt, identity)),
		errOf(eager.PartitionedCall(ctx, one, types{tf.Int64, tf.Int64}, identity)),
		errOf(eager.PartitionedCall(ctx, one, types{tf.String}, identity)),
		errOf(eager.PartitionedCall(ctx, one, oneInt, tf.NamedFunc("absent"))),
		errOf(eager.If(ctx, handle(true), two, oneInt, identity, identity)),
		errOf(eager.If(ctx, handle(true), one, types{tf.String}, identity, identity)),
		errOf(eager.Case(ctx, handle(int32(0)), one, oneInt, nil)),
		errOf(eager.While(ctx, one, empty, identity)),
		errOf(eager.While(ctx, one, identity, empty)),
		errOf(eager.For(ctx, handle(int32(0)), handle(int32(1)), handle(int32(1)), one, identity)),
	} {
		if err == nil {
			t.Errorf("call %d did not fail", i)
		}
	}
}

func TestGraphFunctionsOfTheWrongSignatureFail(t *testing.T) {
	identity := must(op.NewFunc(oneInt, func(_ *op.Scope, args outputs) outputs { return args }))
	empty := must(op.NewFunc(nil, func(*op.Scope, outputs) outputs { return nil }))
	silent := must(op.NewFunc(oneInt, func(*op.Scope, outputs) outputs { return nil }))
	for i, build := range []func(s *op.Scope, yes, x tf.Output) outputs{
		func(s *op.Scope, _, x tf.Output) outputs {
			return op.PartitionedCall(s, outputs{x, x}, oneInt, identity)
		},
		func(s *op.Scope, _, x tf.Output) outputs { return op.PartitionedCall(s, outputs{x}, oneInt, silent) },
		func(s *op.Scope, _, x tf.Output) outputs {
			return op.PartitionedCall(s, outputs{x}, types{tf.String}, identity)
		},
		func(s *op.Scope, yes, x tf.Output) outputs { return op.If(s, yes, nil, oneInt, identity, identity) },
		func(s *op.Scope, yes, x tf.Output) outputs {
			return op.If(s, yes, outputs{x}, oneInt, silent, identity)
		},
		func(s *op.Scope, _, x tf.Output) outputs { return op.While(s, outputs{x}, empty, identity) },
		func(s *op.Scope, _, x tf.Output) outputs { return op.While(s, outputs{x}, silent, identity) },
		func(s *op.Scope, _, x tf.Output) outputs { return op.While(s, outputs{x}, identity, silent) },
		func(s *op.Scope, _, x tf.Output) outputs {
			return op.While(s, outputs{x}, identity, tf.NamedFunc("absent"))
		},
	} {
		s := op.NewScope()
		results := build(s, op.Const(s, true), op.Const(s, int64(1)))
		if s.Err() == nil && errOf(newSession(t, s).Run(nil, results, nil)) == nil {
			t.Errorf("graph %d did not fail", i)
		}
	}
}

func TestAFunctionCapturesARefVariableByValue(t *testing.T) {
	s := op.NewScope()
	variable := op.Assign(s, op.VariableV2(s, tf.ScalarShape(), tf.Int64), op.Const(s, int64(5)))
	times := apply(op.Mul, func(*op.Scope) tf.Output { return variable })
	equal(t, evaluate(t, s, op.PartitionedCall(s, outputs{op.Const(s, int64(3))}, oneInt, times)...), []any{int64(15)})
}

func TestAFuncCannotReadAVariableWithoutAValue(t *testing.T) {
	ctx := newContext(t)
	h := must(eager.VarHandleOp(ctx, tf.Int64, tf.ScalarShape()))
	read := must(op.NewFunc(nil, func(s *op.Scope, _ outputs) outputs {
		return outputs{op.ReadVariableOp(s, op.Capture(s, h), tf.Int64)}
	}))
	fails(t, errOf(eager.StatefulPartitionedCall(ctx, nil, oneInt, read)), tf.InvalidArgument, "has no value")
	check(eager.AssignVariableOp(ctx, h, handle(int64(3))))
	equal(t, values(eager.StatefulPartitionedCall(ctx, nil, oneInt, read)), []any{int64(3)})
}
