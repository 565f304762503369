package runtime_test

import (
	"testing"

	tf "tfsdk/tensorflow"
	"tfsdk/tensorflow/op"
)

type formula = func(s *op.Scope, x tf.Output) tf.Output

// repeat applies step to y so many times.
func repeat(s *op.Scope, count int32, y tf.Output, step func(s *op.Scope, i, y tf.Output) tf.Output) tf.Output {
	state := types{tf.Int32, y.DataType()}
	cond := op.Func(s, state, func(s *op.Scope, args outputs) outputs { return outputs{op.Less(s, args[0], op.Const(s, count))} })
	body := op.Func(s, state, func(s *op.Scope, args outputs) outputs {
		return outputs{op.AddV2(s, args[0], op.Const(s, int32(1))), step(s, args[0], args[1])}
	})
	return op.While(s, outputs{op.Const(s, int32(0)), y}, cond, body)[1]
}

func power(s *op.Scope, x tf.Output, rounds int32) tf.Output {
	return repeat(s, rounds, x, func(s *op.Scope, _, y tf.Output) tf.Output { return op.Mul(s, y, x) })
}

func choose(s *op.Scope, condition, x tf.Output, then, otherwise formula) tf.Output {
	return op.If(s, condition, outputs{x}, nil, floatFunc(then), floatFunc(otherwise))[0]
}

func TestGradientsOfControlFlow(t *testing.T) {
	ctx := newContext(t)
	for name, c := range map[string]struct {
		f             formula
		first, second float32 // the derivatives at 2
	}{
		"a loop": {func(s *op.Scope, x tf.Output) tf.Output { return power(s, x, 3) }, 32, 48},
		"nested loops": {func(s *op.Scope, x tf.Output) tf.Output {
			return repeat(s, 2, x, func(s *op.Scope, _, y tf.Output) tf.Output { return power(s, y, 1) })
		}, 32, 48},
		"a growing tensor": {func(s *op.Scope, x tf.Output) tf.Output {
			row := op.Reshape(s, x, op.Const(s, []int32{1}))
			return op.Mul(s, row, repeat(s, 2, row, func(s *op.Scope, _, y tf.Output) tf.Output {
				return op.ConcatV2(s, outputs{y, op.Mul(s, y, x)}, op.Const(s, int32(0)))
			}))
		}, 60, 74},
		"a branch in a loop": {func(s *op.Scope, x tf.Output) tf.Output {
			return repeat(s, 3, x, func(s *op.Scope, i, y tf.Output) tf.Output {
				times := func(s *op.Scope, y tf.Output) tf.Output { return op.Mul(s, y, x) }
				return choose(s, op.Equal(s, i, op.Const(s, int32(1))), y, op.Neg, times)
			})
		}, -12, -12},
		"a countdown": {func(s *op.Scope, x tf.Output) tf.Output {
			body := op.Func(s, types{tf.Int32, tf.Float}, func(s *op.Scope, args outputs) outputs {
				return outputs{op.Mul(s, op.Mul(s, args[1], x), op.Cast(s, args[0], tf.Float))}
			})
			return op.For(s, op.Const(s, int32(3)), op.Const(s, int32(0)), op.Const(s, int32(-1)), outputs{x}, body)[0]
		}, 192, 288},
	} {
		t.Run(name, func(t *testing.T) {
			want := []any{c.first, c.second}
			both := func(s *op.Scope, x outputs) outputs {
				first := op.Gradients(s, outputs{c.f(s, x[0])}, x)
				return append(first, op.Gradients(s, first, x)...)
			}
			s, x := op.NewScope(), handle(float32(2))
			equal(t, evaluate(t, s, both(s, outputs{op.Const(s, float32(2))})...), want)
			equal(t, values(must(op.NewFunc(oneFloat, both)).Call(ctx, x)), want)

			outer := must(tf.NewTape(ctx, x))
			inner := must(tf.NewTape(outer.Context(), x))
			first := must(inner.Gradient(must(floatFunc(c.f).Call(inner.Context(), x))[0], x))[0].Values
			equal(t, append([]any{value(first, nil)}, slopes(outer.Gradient(first, x))...), want)
		})
	}
}
