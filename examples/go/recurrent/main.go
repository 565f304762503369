// Command recurrent trains a recurrent cell in a While loop to add up a sequence.
package main

import (
	. "examples/internal/training"

	tf "tfsdk/tensorflow"
	"tfsdk/tensorflow/op"
)

const length, batchSize, width = 5, 32, 8

func sums() []*tf.TensorHandle {
	var totals [batchSize]float32
	numbers := Tensor(func(i int) float32 {
		number := Random.Float32() - 0.5
		totals[i%batchSize] += number
		return number
	}, length, batchSize, 1)
	return []*tf.TensorHandle{numbers, Tensor(func(i int) float32 { return totals[i] }, batchSize, 1)}
}

func main() {
	ctx := Must(tf.NewContext(nil))
	into, again, out := Weights(ctx, 0.25, 1, width), Weights(ctx, 0.25, width, width), Weights(ctx, 0.25, width, 1)
	weights := []*tf.Variable{into, again, out}

	lossOf := func(s *op.Scope, numbers, totals tf.Output) tf.Output {
		timeAndState := []tf.DataType{tf.Int32, tf.Float}
		goesOn := op.Func(s, timeAndState, func(s *op.Scope, args []tf.Output) []tf.Output {
			return []tf.Output{op.Less(s, args[0], op.Const(s, int32(length)))}
		})
		cell := op.Func(s, timeAndState, func(s *op.Scope, args []tf.Output) []tf.Output {
			time, state := args[0], args[1]
			input := op.MatMul(s, op.GatherV2(s, numbers, time, op.Const(s, int32(0))), op.Capture(s, into.Ref()))
			state = op.Tanh(s, op.AddV2(s, input, op.MatMul(s, state, op.Capture(s, again.Ref()))))
			return []tf.Output{op.AddV2(s, time, op.Const(s, int32(1))), state}
		})
		start := []tf.Output{op.Const(s, int32(0)), op.Const(s, [batchSize][width]float32{})}
		guesses := op.MatMul(s, op.While(s, start, goesOn, cell)[1], op.Capture(s, out.Ref()))
		return op.Mean(s, op.SquaredDifference(s, guesses, totals), op.Const(s, []int32{0, 1}))
	}

	// The function returns the loss, and then the gradients.
	train := Must(op.NewFunc([]tf.DataType{tf.Float, tf.Float}, func(s *op.Scope, batch []tf.Output) []tf.Output {
		loss := []tf.Output{lossOf(s, batch[0], batch[1])}
		handles := []tf.Output{op.Capture(s, into.Handle()), op.Capture(s, again.Handle()), op.Capture(s, out.Handle())}
		gradients := op.Gradients(s, loss, handles)
		for i, gradient := range gradients {
			op.ResourceApplyGradientDescent(s, handles[i], op.Const(s, float32(0.1)), gradient)
		}
		return append(loss, gradients...)
	}))

	Run(ctx, 300, weights, sums, func(ctx *tf.Context, batch []*tf.TensorHandle) (*tf.TensorHandle, []tf.Gradient) {
		results := Must(train.Call(ctx, batch...))
		return results[0], []tf.Gradient{{Values: results[1]}, {Values: results[2]}, {Values: results[3]}}
	})
}
