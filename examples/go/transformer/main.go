// Command transformer trains an embedding and a transformer block to name the largest token of a
// sequence. The whole step is one function, and the embedding's gradient is sparse.
package main

import (
	"math"
	"slices"

	. "examples/internal/training"

	tf "tfsdk/tensorflow"
	"tfsdk/tensorflow/eager"
	"tfsdk/tensorflow/op"
)

const batchSize, length, vocabulary, width = 64, 4, 8, 16

func sequences() []*tf.TensorHandle {
	tokens, labels := make([][length]int32, batchSize), make([]int32, batchSize)
	for i := range tokens {
		for j := range tokens[i] {
			tokens[i][j] = Random.Int31n(vocabulary)
		}
		labels[i] = slices.Max(tokens[i][:])
	}
	return []*tf.TensorHandle{Must(eager.Const(tokens)), Must(eager.Const(labels))}
}

func scaled(s *op.Scope, x tf.Output, factor float64) tf.Output {
	return op.Mul(s, x, op.Const(s, float32(factor)))
}

func normalize(s *op.Scope, x tf.Output) tf.Output {
	last := op.Const(s, int32(-1))
	centred := op.Sub(s, x, op.Mean(s, x, last, op.MeanKeepDims(true)))
	variance := op.Mean(s, op.Square(s, centred), last, op.MeanKeepDims(true))
	return op.Mul(s, centred, op.Rsqrt(s, op.AddV2(s, variance, op.Const(s, float32(1e-5)))))
}

func gelu(s *op.Scope, x tf.Output) tf.Output {
	return op.Mul(s, scaled(s, x, 0.5), op.Erfc(s, scaled(s, x, -1/math.Sqrt2)))
}

func main() {
	ctx := Must(tf.NewContext(nil))
	square := func() *tf.Variable { return Weights(ctx, 0.25, width, width) }
	table, classes := Weights(ctx, 0.35, vocabulary, width), Weights(ctx, 0.25, width, vocabulary)
	query, key, value, up, down := square(), square(), square(), square(), square()
	weights := []*tf.Variable{table, query, key, value, up, down, classes}

	lossOf := func(s *op.Scope, tokens, labels tf.Output) tf.Output {
		times := func(x tf.Output, w *tf.Variable) tf.Output { return op.BatchMatMulV2(s, x, op.Capture(s, w.Ref())) }
		x := op.ResourceGather(s, op.Capture(s, table.Handle()), tokens, tf.Float)
		scores := op.BatchMatMulV2(s, times(x, query), times(x, key), op.BatchMatMulV2AdjY(true))
		attention := op.Softmax(s, scaled(s, scores, 1/math.Sqrt(width)))
		x = normalize(s, op.AddV2(s, x, op.BatchMatMulV2(s, attention, times(x, value))))
		x = normalize(s, op.AddV2(s, x, times(gelu(s, times(x, up)), down)))
		losses, _ := op.SparseSoftmaxCrossEntropyWithLogits(s, times(op.Mean(s, x, op.Const(s, int32(1))), classes), labels)
		return op.Mean(s, losses, op.Const(s, int32(0)))
	}

	// The function returns the loss, and for the report each gradient in its dense form.
	train := Must(op.NewFunc([]tf.DataType{tf.Int32, tf.Int32}, func(s *op.Scope, batch []tf.Output) []tf.Output {
		const rate = 0.1
		results := []tf.Output{lossOf(s, batch[0], batch[1])}
		var handles []tf.Output
		for _, weight := range weights {
			handles = append(handles, op.Capture(s, weight.Handle()))
		}
		for i, gradient := range op.SparseGradients(s, results, handles) {
			if gradient.Indices.Op == nil {
				op.ResourceApplyGradientDescent(s, handles[i], op.Const(s, float32(rate)), gradient.Values)
				results = append(results, gradient.Values)
				continue
			}
			// Only the rows that the batch used are updated.
			op.ResourceScatterSub(s, handles[i], gradient.Indices, scaled(s, gradient.Values, rate))
			results = append(results, op.UnsortedSegmentSum(s, gradient.Values, gradient.Indices, op.Const(s, int32(vocabulary))))
		}
		return results
	}))

	Run(ctx, 100, weights, sequences, func(ctx *tf.Context, batch []*tf.TensorHandle) (_ *tf.TensorHandle, gradients []tf.Gradient) {
		results := Must(train.Call(ctx, batch...))
		for _, values := range results[1:] {
			gradients = append(gradients, tf.Gradient{Values: values})
		}
		return results[0], gradients
	})
}
