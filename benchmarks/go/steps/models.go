package main

import (
	"math/rand"

	. "benchmarks/timing"

	tf "github.com/wamuir/graft/tensorflow"
	"github.com/wamuir/graft/tensorflow/eager"
	"github.com/wamuir/graft/tensorflow/op"
)

// An ops lets one model run eagerly or be traced.
type ops[T any] struct {
	use                                                 func(*tf.TensorHandle) T
	relu, softmax                                       func(x T) T
	add, mul, matMul, batchMul, swapMul, conv, mean, ce func(x, y T) T
	rows                                                func(table *tf.Variable, ids T) T
}

type handle = *tf.TensorHandle

var steps = []int64{1, 1, 1, 1}

func eagerOps(ctx **tf.Context) ops[handle] {
	return ops[handle]{
		use:      func(h handle) handle { return h },
		relu:     func(x handle) handle { return Must(eager.Relu(*ctx, x)) },
		softmax:  func(x handle) handle { return Must(eager.Softmax(*ctx, x)) },
		add:      func(x, y handle) handle { return Must(eager.AddV2(*ctx, x, y)) },
		mul:      func(x, y handle) handle { return Must(eager.Mul(*ctx, x, y)) },
		matMul:   func(x, y handle) handle { return Must(eager.MatMul(*ctx, x, y)) },
		batchMul: func(x, y handle) handle { return Must(eager.BatchMatMulV2(*ctx, x, y)) },
		swapMul:  func(x, y handle) handle { return Must(eager.BatchMatMulV2(*ctx, x, y, eager.BatchMatMulV2AdjY(true))) },
		conv:     func(x, y handle) handle { return Must(eager.Conv2D(*ctx, x, y, steps, "SAME")) },
		mean:     func(x, y handle) handle { return Must(eager.Mean(*ctx, x, y)) },
		rows: func(v *tf.Variable, ids handle) handle {
			return Must(eager.ResourceGather(*ctx, v.Ref(), ids, tf.Float))
		},
		ce: func(x, y handle) handle {
			loss, _, err := eager.SparseSoftmaxCrossEntropyWithLogits(*ctx, x, y)
			return Must(loss, err)
		},
	}
}

func tracedOps(s *op.Scope) ops[tf.Output] {
	type T = tf.Output
	return ops[T]{
		use: func(h handle) T {
			if h.DataType() == tf.Int32 {
				return op.Const(s, Must(h.ToTensor())) // an axis
			}
			return op.Capture(s, h)
		},
		relu:     func(x T) T { return op.Relu(s, x) },
		softmax:  func(x T) T { return op.Softmax(s, x) },
		add:      func(x, y T) T { return op.AddV2(s, x, y) },
		mul:      func(x, y T) T { return op.Mul(s, x, y) },
		matMul:   func(x, y T) T { return op.MatMul(s, x, y) },
		batchMul: func(x, y T) T { return op.BatchMatMulV2(s, x, y) },
		swapMul:  func(x, y T) T { return op.BatchMatMulV2(s, x, y, op.BatchMatMulV2AdjY(true)) },
		conv:     func(x, y T) T { return op.Conv2D(s, x, y, steps, "SAME") },
		mean:     func(x, y T) T { return op.Mean(s, x, y) },
		ce: func(x, y T) T {
			loss, _ := op.SparseSoftmaxCrossEntropyWithLogits(s, x, y)
			return loss
		},
	}
}

// A model is one of those in python/steps.py.
type model struct {
	kind          string
	input, labels handle
	weights       []*tf.Variable
}

func constant(value any) handle { return Must(eager.Const(value)) }

func floats(shape ...int64) handle {
	count := int64(1)
	for _, size := range shape {
		count *= size
	}
	values := make([]float32, count)
	for i := range values {
		values[i] = float32(rand.NormFloat64() / 8)
	}
	t := Must(tf.FromSlice(values, shape...))
	defer t.Close()
	return constant(t)
}

func integers(count, limit int64) handle {
	values := make([]int64, count)
	for i := range values {
		values[i] = rand.Int63n(limit)
	}
	return constant(values)
}

func newModel(ctx *tf.Context, kind string, input handle, shapes ...[]int64) *model {
	m := &model{kind: kind, input: input, labels: integers(Must(input.Shape())[0], 10)}
	for _, shape := range shapes {
		initial := floats(shape...)
		m.weights = append(m.weights, Must(tf.NewVariable(ctx, initial)))
		initial.Close()
	}
	return m
}

var batchAxis, timeAxis, imageAxes, quarter, rate handle

func loss[T any](o *ops[T], m *model, x, labels T) T {
	w := func(index int) T { return o.use(m.weights[index].Ref()) }
	switch m.kind {
	case "mlp":
		x = o.add(o.matMul(o.relu(o.add(o.matMul(x, w(0)), w(1))), w(2)), w(3))
	case "cnn":
		x = o.matMul(o.mean(o.relu(o.add(o.conv(x, w(0)), w(1))), o.use(imageAxes)), w(2))
	case "attention":
		scores := o.mul(o.swapMul(o.batchMul(x, w(0)), o.batchMul(x, w(1))), o.use(quarter))
		x = o.matMul(o.mean(o.batchMul(o.softmax(scores), o.batchMul(x, w(2))), o.use(timeAxis)), w(3))
	case "embedding":
		x = o.matMul(o.rows(m.weights[0], x), w(1))
	}
	return o.mean(o.ce(x, labels), o.use(batchAxis))
}
