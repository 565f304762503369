// Command steps repeats the training cases of python/steps.py: steps CASE....
package main

import (
	"fmt"
	"os"
	"slices"
	"strings"
	"time"

	. "benchmarks/timing"

	tf "github.com/wamuir/graft/tensorflow"
	"github.com/wamuir/graft/tensorflow/eager"
	"github.com/wamuir/graft/tensorflow/op"
)

type shape = []int64

func modelNamed(ctx *tf.Context, name string) *model {
	mlp := func(batch, width int64) *model {
		return newModel(ctx, "mlp", floats(batch, width), shape{width, width}, shape{width}, shape{width, 10}, shape{10})
	}
	switch name {
	case "mlp":
		return mlp(32, 64)
	case "wide_mlp":
		return mlp(512, 1024)
	case "cnn":
		return newModel(ctx, name, floats(4, 8, 8, 1), shape{3, 3, 1, 4}, shape{4}, shape{4, 10})
	case "attention":
		return newModel(ctx, name, floats(4, 8, 16), shape{16, 16}, shape{16, 16}, shape{16, 16}, shape{16, 10})
	}
	return newModel(ctx, name, integers(256, 1e6), shape{1e6, 32}, shape{32, 10})
}

func onTape(ctx *tf.Context, m *model) func() {
	var recorded *tf.Context
	var sources []handle
	for _, weight := range m.weights {
		sources = append(sources, weight.Ref())
	}
	o := eagerOps(&recorded)
	step := func(ctx *tf.Context) error {
		tape := Must(tf.NewTape(ctx))
		recorded = tape.Context()
		for i, gradient := range Must(tape.Gradient(loss(&o, m, m.input, m.labels), sources...)) {
			if gradient.Indices != nil {
				Check(eager.ResourceScatterSub(ctx, sources[i], gradient.Indices, Must(eager.Mul(ctx, gradient.Values, rate))))
			} else {
				Check(eager.ResourceApplyGradientDescent(ctx, sources[i], rate, gradient.Values))
			}
		}
		return nil
	}
	return func() { Check(ctx.Tidy(step)) }
}

func traced(ctx *tf.Context, m *model) func() {
	spec := func(h handle) tf.TensorSpec {
		return tf.TensorSpec{DataType: h.DataType(), Shape: tf.MakeShape(Must(h.Shape())...)}
	}
	step := Must(op.NewShapedFunc([]tf.TensorSpec{spec(m.input), spec(m.labels)}, func(s *op.Scope, args []tf.Output) []tf.Output {
		o := tracedOps(s)
		y := []tf.Output{loss(&o, m, args[0], args[1])}
		var variables []tf.Output
		for _, weight := range m.weights {
			variables = append(variables, op.Capture(s, weight.Handle()))
		}
		for i, gradient := range op.Gradients(s, y, variables) {
			op.ResourceApplyGradientDescent(s, variables[i], op.Capture(s, rate), gradient)
		}
		return y
	}))
	return func() { Must(step.Call(ctx, m.input, m.labels))[0].Close() }
}

func smallLoop(ctx *tf.Context) func() {
	with := func(binary func(*op.Scope, tf.Output, tf.Output) tf.Output, y int32) *tf.Func {
		return Must(op.NewFunc([]tf.DataType{tf.Int32}, func(s *op.Scope, args []tf.Output) []tf.Output {
			return []tf.Output{binary(s, args[0], op.Const(s, y))}
		}))
	}
	cond, body, start := with(op.Less, 10_000), with(op.AddV2, 1), []handle{constant(int32(0))}
	return func() { Must(eager.While(ctx, start, cond, body))[0].Close() }
}

func longTape(ctx *tf.Context, count int) func() {
	x, one := floats(4), constant(float32(1))
	return func() {
		Check(ctx.Tidy(func(ctx *tf.Context) error {
			tape, y := Must(tf.NewTape(ctx, x)), x
			for i := 0; i < count; i++ {
				y = Must(eager.Mul(tape.Context(), y, one))
			}
			_, err := tape.Gradient(y, x)
			return err
		}))
	}
}

func workNamed(ctx *tf.Context, name string) func() {
	switch kind, isTraced := strings.CutSuffix(name, "_traced"); {
	case isTraced:
		return traced(ctx, modelNamed(ctx, kind))
	case name == "small_loop":
		return smallLoop(ctx)
	case name == "tape_1e4":
		return longTape(ctx, 1e4)
	case name == "tape_1e6":
		return longTape(ctx, 1e6)
	}
	return onTape(ctx, modelNamed(ctx, name))
}

func mean(count int, work func()) time.Duration {
	begin := time.Now()
	for i := 0; i < count; i++ {
		work()
	}
	return time.Since(begin) / time.Duration(count)
}

// typical returns the median of bursts that last about 20 ms, or one run if that takes seconds.
func typical(work func()) time.Duration {
	if first := mean(1, work); first > 2*time.Second {
		return first
	}
	count := int(20*time.Millisecond/min(mean(1, work), mean(1, work), mean(1, work))) + 1
	bursts := make([]time.Duration, 11)
	for i := range bursts {
		bursts[i] = mean(count, work)
	}
	slices.Sort(bursts)
	return bursts[len(bursts)/2]
}

func main() {
	ctx := Must(tf.NewContext(nil))
	batchAxis, timeAxis, imageAxes = constant(int32(0)), constant(int32(1)), constant([]int32{1, 2})
	quarter, rate = constant(float32(0.25)), constant(float32(1e-4))
	for _, name := range os.Args[1:] {
		fmt.Println(name, typical(workNamed(ctx, name)).Nanoseconds())
	}
}
