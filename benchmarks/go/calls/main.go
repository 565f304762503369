// Command calls repeats the cases of c/calls.c: calls CALLS_PER_CASE.
package main

import (
	. "benchmarks/timing"

	tf "github.com/wamuir/graft/tensorflow"
	"github.com/wamuir/graft/tensorflow/eager"
)

type list = []*tf.TensorHandle

func ramp(count int, shape ...int64) *tf.TensorHandle {
	values := make([]float32, count)
	for i := range values {
		values[i] = float32(i + 1)
	}
	return constant(Must(tf.FromSlice(values, shape...)))
}

func constant(value any) *tf.TensorHandle { return Must(eager.Const(value)) }

func one(a *tf.TensorHandle, err error) { Must(a, err).Close() }

func two(a, b *tf.TensorHandle, err error) {
	one(a, err)
	b.Close()
}

func three(a, b, c *tf.TensorHandle, err error) {
	two(a, b, err)
	c.Close()
}

func many(results list, err error) {
	for _, result := range Must(results, err) {
		result.Close()
	}
}

func main() {
	ctx := Must(tf.NewContext(nil))
	vector, matrix, image, filter := ramp(4), ramp(4, 2, 2), ramp(16, 1, 4, 4, 1), ramp(4, 2, 2, 1, 1)
	mask, words := constant([]bool{true, false, true, false}), constant([]string{"hello", "world"})
	zero, k := constant(int32(0)), constant(int32(2))
	flat, swap, indices := constant([]int32{4}), constant([]int32{1, 0}), constant([]int32{3, 1, 1, 0})
	report := func(name string, call func()) { Report(name, Calls(), call) }

	report("AddV2", func() { one(eager.AddV2(ctx, vector, vector)) })
	report("Mul", func() { one(eager.Mul(ctx, vector, vector)) })
	report("Neg", func() { one(eager.Neg(ctx, vector)) })
	report("Less", func() { one(eager.Less(ctx, vector, vector)) })
	report("Shape", func() { one(eager.Shape(ctx, matrix)) })
	report("Reshape", func() { one(eager.Reshape(ctx, matrix, flat)) })
	report("Transpose", func() { one(eager.Transpose(ctx, matrix, swap)) })
	report("SelectV2", func() { one(eager.SelectV2(ctx, mask, vector, vector)) })
	report("GatherV2", func() { one(eager.GatherV2(ctx, vector, indices, zero)) })
	report("Cast", func() { one(eager.Cast(ctx, vector, tf.Int32)) })
	report("Sum", func() { one(eager.Sum(ctx, matrix, zero, eager.SumKeepDims(true))) })
	report("LeakyRelu", func() { one(eager.LeakyRelu(ctx, vector, eager.LeakyReluAlpha(0.5))) })
	report("MatMul", func() { one(eager.MatMul(ctx, matrix, matrix, eager.MatMulTransposeA(true))) })
	report("Conv2D", func() { one(eager.Conv2D(ctx, image, filter, []int64{1, 1, 1, 1}, "VALID")) })
	report("AddN", func() { one(eager.AddN(ctx, list{vector, vector, vector})) })
	report("Pack", func() { one(eager.Pack(ctx, list{vector, vector}, eager.PackAxis(1))) })
	report("ConcatV2", func() { one(eager.ConcatV2(ctx, list{vector, vector, vector}, zero)) })
	report("Split", func() { many(eager.Split(ctx, zero, vector, 2)) })
	report("TopKV2", func() { two(eager.TopKV2(ctx, vector, k)) })
	report("UniqueWithCounts", func() { three(eager.UniqueWithCounts(ctx, indices)) })
	report("StringJoin", func() { one(eager.StringJoin(ctx, list{words, words}, eager.StringJoinSeparator(", "))) })
	report("StringLength", func() { one(eager.StringLength(ctx, words)) })
}
