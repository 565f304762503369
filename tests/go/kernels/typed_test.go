package runtime_test

import (
	"bytes"
	"fmt"
	"slices"
	"strings"
	"testing"

	"tfaddon/eager"
	"tfaddon/kernels"
	"tfaddon/op"

	tf "tfsdk/tensorflow"
	baseeager "tfsdk/tensorflow/eager"
	"tfsdk/tensorflow/kernel"
	base "tfsdk/tensorflow/op"
)

type (
	untyped = kernel.Tensor[kernel.Any]
	texts   = kernel.Tensor[[]byte]
)

func twice[T float32 | int32 | int64](ctx *kernel.Context, x kernel.Tensor[T]) (kernel.Tensor[T], error) {
	y, err := kernel.Allocate[T](ctx, 0, x.Shape...)
	for i := range y.Data {
		y.Data[i] = 2 * x.Data[i]
	}
	return y, err
}

func repeat(ctx *kernel.Context, x texts) (texts, error) {
	y, err := kernel.Allocate[[]byte](ctx, 0, x.Shape...)
	for i := range y.Data {
		y.Data[i] = bytes.Repeat(x.Data[i], 2)
	}
	return y, err
}

func pass(_ *kernel.Context, values []untyped) ([]untyped, error) { return values, nil }

// lists returns as many parts as head says.
func lists(_ *kernel.Context, head kernel.Tensor[int32], items []untyped, tail texts) (
	count kernel.Tensor[int64], reversed []untyped, parts []texts, grid floats, last texts, err error,
) {
	slices.Reverse(items)
	for i := int32(0); i < head.Data[0]; i++ {
		parts = append(parts, kernel.Scalar(fmt.Append(nil, i)))
	}
	grid = floats{Shape: []int64{2, 3}, Data: []float32{1, 2, 3, 4, 5, 6}}
	return kernel.Scalar(int64(len(items))), items, parts, grid, tail, nil
}

func init() {
	onGPU := func(*kernel.Context, untyped) (untyped, error) { panic("this is no GPU") }
	check(kernels.RegisterTwiceFunc(onGPU, kernel.OnDevice("GPU")))
	check(kernels.RegisterTwiceFunc(twice[float32]))
	check(kernels.RegisterTwiceFunc(twice[int32]))
	check(kernels.RegisterTwiceFunc(repeat))
	check(kernels.RegisterPassFunc(pass))
	check(kernels.RegisterListsFunc(lists))
}

func TestTypesAndDevicesChooseTheKernel(t *testing.T) {
	ctx, long := newContext(t), strings.Repeat("\x00long", 9)
	equal(t, value(eager.Twice(ctx, handle([]float32{1.5}))), []float32{3})
	equal(t, value(eager.Twice(ctx, handle(int32(-4)))), int32(-8))
	equal(t, value(eager.Twice(ctx, handle("ab"))), "abab")
	equal(t, value(eager.Twice(ctx, handle([][]int32{{}, {}}))), [][]int32{{}, {}})
	equal(t, value(eager.Twice(ctx, handle([]string{"", "a", long}))), []string{"", "aa", long + long})
	equal(t, value(eager.Twice(ctx, handle([]string{}))), []string{})
	fails(t, errOf(eager.Twice(ctx, handle(int64(1)))), tf.NotFound, "Twice")
}

func TestAnyTensorPassesThrough(t *testing.T) {
	ctx := newContext(t)
	variable := must(baseeager.VarHandleOp(ctx, tf.Int32, tf.ScalarShape()))
	check(baseeager.AssignVariableOp(ctx, variable, handle(int32(5))))
	quantized := handle(must(tf.ReadTensor(tf.Qint8, []int64{1}, strings.NewReader("\x07"))))
	inputs, want := handles{variable, quantized, handle("a"), handle([]bool{})}, []any{[]int8{7}, "a", []bool{}}
	for i := int64(0); i < 20; i++ { // more than the glue keeps on its stack
		inputs, want = append(inputs, handle(i)), append(want, i)
	}
	copies := must(eager.Pass(ctx, inputs))
	equal(t, value(baseeager.ReadVariableOp(ctx, copies[0], tf.Int32)), int32(5))
	equal(t, []any{copies[1].DataType(), values(copies[1:], nil)}, []any{tf.Qint8, want})
}

func TestListsAndShapeRules(t *testing.T) {
	s := base.NewScope()
	items := outputs{base.Const(s, true), base.Const(s, []bool{false})}
	count, reversed, parts, grid, last := op.Lists(s, base.Const(s, int32(3)), items, base.Const(s, []string{"z"}), op.ListsM(3))
	results := append(append(append(outputs{count}, reversed...), parts...), grid, last)
	var shapes []tf.Shape
	for _, output := range append(slices.Clip(results), op.Pass(s, outputs{grid, last})...) {
		shapes = append(shapes, output.Shape())
	}
	equal(t, fmt.Sprint(shapes), "[[] ? ? [] [] [] [2, 3] [1] [2, 3] [1]]")
	equal(t, evaluate(t, s, results...), []any{int64(2), []bool{false}, true, "0", "1", "2", [][]float32{{1, 2, 3}, {4, 5, 6}}, []string{"z"}})

	_, _, _, _, _, err := eager.Lists(newContext(t), handle(int32(3)), handles{handle(true)}, handle(""))
	fails(t, err, tf.InvalidArgument, "has 3 tensors, but must have 2")
}

func TestCreateGetsEveryKindOfAttr(t *testing.T) {
	var got kernels.EveryAttrAttrs
	check(kernels.RegisterEveryAttr(func(attrs kernels.EveryAttrAttrs) (kernels.EveryAttr, error) {
		got = attrs
		return kernels.EveryAttrFunc(func(*kernel.Context) error { return nil }), nil
	}))
	f := must(base.NewFunc(nil, func(*base.Scope, outputs) outputs { return nil }))
	check(eager.EveryAttr(newContext(t), "a\x00\xff", f, eager.EveryAttrTensors([]*tf.Tensor{tensor("t")})))
	equal(t, []any{got.Tensor.Value(), got.Tensors[0].Value(), got.Fn.Name()}, []any{int32(3), "t", f.Name()})
	got.Tensor, got.Tensors, got.Fn = nil, nil, nil
	equal(t, got, kernels.EveryAttrAttrs{
		S: "a\x00\xff", I: -7, F: 0.5, B: true, T: tf.Half,
		Ss: []string{"a", ""}, Is: []int64{1, 2}, Bs: []bool{false, true}, Shapes: []tf.Shape{tf.MakeShape(2)},
	})
}

func TestBadRegistrationsAreErrors(t *testing.T) {
	anything := func(_ *kernel.Context, x untyped) (untyped, error) { return x, nil }
	fails(t, kernels.RegisterTwiceFunc(twice[int32]), tf.AlreadyExists, "already has a CPU kernel")
	fails(t, kernels.RegisterTwiceFunc(anything), tf.AlreadyExists, "already has a CPU kernel")
	fails(t, kernels.RegisterPassFunc(pass), tf.AlreadyExists, "already has a CPU kernel")
	fails(t, kernels.RegisterTwiceFunc(anything, kernel.Constrain("T", tf.Bool)), tf.InvalidArgument, "cannot be bool")
	fails(t, kernels.RegisterListsFunc(lists, kernel.Constrain("T", 999)), tf.InvalidArgument, "cannot be")
	fails(t, kernels.RegisterListsFunc(lists, kernel.Constrain("N", tf.Bool)), tf.InvalidArgument, `no type attr "N"`)
	fails(t, kernels.RegisterTwiceFunc(twice[int64], kernel.Constrain("T", tf.Float)), tf.InvalidArgument, "both")
	fails(t, kernels.RegisterTwiceFunc(twice[int64], kernel.OnDevice("/cpu:0")), tf.InvalidArgument, "type of device")
	fails(t, kernels.RegisterUnwrittenFunc(nil), tf.InvalidArgument, "nil")
	fails(t, errOf(eager.Unwritten(newContext(t), handle(float32(1)))), tf.NotFound, "Unwritten")
}

func TestOpsThatTensorFlowHasTakeOnlyNewKernels(t *testing.T) {
	first := func(_ *kernel.Context, x, _ floats) (floats, error) { return x, nil }
	fails(t, kernels.RegisterNegFunc(first), tf.AlreadyExists, "it is [T](x: T) -> (y: T)")
	fails(t, kernels.RegisterZetaFunc(first), tf.AlreadyExists, "already has a CPU kernel")
	check(kernels.RegisterCrossReplicaSumFunc(func(ctx *kernel.Context, x floats, _ kernel.Tensor[int32]) (floats, error) {
		return twice(ctx, x)
	}))
	equal(t, value(baseeager.CrossReplicaSum(newContext(t), handle(float32(4)), handle([][]int32{{0}}))), float32(8))
}
