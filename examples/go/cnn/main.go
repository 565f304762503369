// Command cnn trains a CNN with batch norm to tell stripes across from stripes down, under Adam.
// It runs each op at once, on a tape.
package main

import (
	"math"

	. "examples/internal/training"

	tf "tfsdk/tensorflow"
	"tfsdk/tensorflow/eager"
)

const batchSize, side, filters = 16, 8, 4

func constant(value any) *tf.TensorHandle { return Must(eager.Const(value)) }

func stripes() []*tf.TensorHandle {
	labels := make([]int32, batchSize)
	for i := range labels {
		labels[i] = Random.Int31n(2)
	}
	images := Tensor(func(i int) float32 {
		place := [2]int{i % side, i / side % side}[labels[i/(side*side)]]
		return float32(place%2) + float32(Random.NormFloat64()/4)
	}, batchSize, side, side, 1)
	return []*tf.TensorHandle{images, constant(labels)}
}

func main() {
	ctx := Must(tf.NewContext(nil))
	kernel, offset, dense := Weights(ctx, 0.3, 3, 3, 1, filters), Weights(ctx, 0.3, filters), Weights(ctx, 0.3, filters, 2)
	scale := Must(tf.NewVariable(ctx, Tensor(func(int) float32 { return 1 }, filters)))
	weights := []*tf.Variable{kernel, scale, offset, dense}
	var moments [][2]*tf.Variable
	for _, weight := range weights {
		zeros := Must(eager.ZerosLike(ctx, weight.Ref()))
		moments = append(moments, [2]*tf.Variable{Must(tf.NewVariable(ctx, zeros)), Must(tf.NewVariable(ctx, zeros))})
	}

	none := constant([]float32{})
	lossOf := func(ctx *tf.Context, images, labels *tf.TensorHandle) *tf.TensorHandle {
		features := Must(eager.Conv2D(ctx, images, kernel.Ref(), []int64{1, 1, 1, 1}, eager.Conv2DPaddingSAME))
		normal, _, _, _, _, _, err := eager.FusedBatchNormV3(ctx, features, scale.Ref(), offset.Ref(), none, none)
		Check(err)
		pooled := Must(eager.Mean(ctx, Must(eager.Relu(ctx, normal)), constant([]int32{1, 2})))
		losses, _, err := eager.SparseSoftmaxCrossEntropyWithLogits(ctx, Must(eager.MatMul(ctx, pooled, dense.Ref())), labels)
		Check(err)
		return Must(eager.Mean(ctx, losses, constant(int32(0))))
	}

	const beta1, beta2 = 0.9, 0.999
	scalar, steps := func(value float64) *tf.TensorHandle { return constant(float32(value)) }, 0.0
	Run(ctx, 60, weights, stripes, func(ctx *tf.Context, batch []*tf.TensorHandle) (*tf.TensorHandle, []tf.Gradient) {
		tape := Must(tf.NewTape(ctx))
		loss := lossOf(tape.Context(), batch[0], batch[1])
		gradients := Must(tape.Gradient(loss, kernel.Ref(), scale.Ref(), offset.Ref(), dense.Ref()))
		steps++
		for i, weight := range weights {
			Check(eager.ResourceApplyAdam(ctx, weight.Ref(), moments[i][0].Ref(), moments[i][1].Ref(),
				scalar(math.Pow(beta1, steps)), scalar(math.Pow(beta2, steps)),
				scalar(0.05), scalar(beta1), scalar(beta2), scalar(1e-7), gradients[i].Values))
		}
		return loss, gradients
	})
}
