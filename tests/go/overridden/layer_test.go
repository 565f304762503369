// Package overridden tests an SDK made with layer.pbtxt, under the official package's import path.
package overridden

import (
	"math"
	"reflect"
	"testing"

	tf "github.com/wamuir/graft/tensorflow"
	"github.com/wamuir/graft/tensorflow/eager"
	eagermath "github.com/wamuir/graft/tensorflow/eager/math/import_"
	"github.com/wamuir/graft/tensorflow/op"
	opmath "github.com/wamuir/graft/tensorflow/op/math/import_"
)

var want = []any{
	int32(9), int32(9), int32(9), "a\"\\\xff\x00\n${é}a", float32(math.Inf(1)), float32(-2),
	[][]int32{{2}}, uint64(10), []int32{1}, [][]int32{{1}, {2}}, []int16{-2, 300},
}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func compare(t *testing.T, i int, got any) {
	if !reflect.DeepEqual(got, want[i]) {
		t.Errorf("result %d is %#v, want %#v", i, got, want[i])
	}
}

func TestGraph(t *testing.T) {
	s := op.NewScope()
	c := func(value any) tf.Output { return op.Const(s, value) }
	one, ten, column := c(int32(1)), c(int32(10)), c([][]int32{{1}, {2}})
	fetches := []tf.Output{
		op.Sub(s, one, ten), op.LessBy(s, one, ten), opmath.Minus(s, one, ten),
		op.StringJoin(s, []tf.Output{c("a"), c("a")}),
		op.LeakyRelu(s, c(float32(-1))), op.LeakyRelu(s, c(float32(-1)), op.LeakyReluSlope(2)),
		op.Split(s, c(int32(0)), column)[1], op.Cast(s, ten), op.Squeeze(s, c([][]int32{{1}})),
		op.EnsureShape(s, column), op.HostConst(s, tf.Int16),
	}
	for i, result := range must(must(tf.NewSession(must(s.Finalize()), nil)).Run(nil, fetches, nil)) {
		compare(t, i, result.Value())
	}
}

func TestEager(t *testing.T) {
	ctx := must(tf.NewContext(nil))
	c := func(value any) *tf.TensorHandle { return must(eager.Const(value)) }
	one, ten, column := c(int32(1)), c(int32(10)), c([][]int32{{1}, {2}})
	for i, result := range []*tf.TensorHandle{
		must(eager.Sub(ctx, one, ten)), must(eager.LessBy(ctx, one, ten)), must(eagermath.Minus(ctx, one, ten)),
		must(eager.StringJoin(ctx, []*tf.TensorHandle{c("a"), c("a")})),
		must(eager.LeakyRelu(ctx, c(float32(-1)))), must(eager.LeakyRelu(ctx, c(float32(-1)), eager.LeakyReluSlope(2))),
		must(eager.Split(ctx, c(int32(0)), column))[1], must(eager.Cast(ctx, ten)), must(eager.Squeeze(ctx, c([][]int32{{1}}))),
		must(eager.EnsureShape(ctx, column)), must(eager.HostConst(ctx, tf.Int16)),
	} {
		compare(t, i, must(result.Value()))
	}
}
