package runtime_test

import (
	"errors"
	"sync"
	"testing"

	tf "tfsdk/tensorflow"
	"tfsdk/tensorflow/eager"
)

func TestEagerOpsComputeValues(t *testing.T) {
	ctx := newContext(t)
	matrix := handle([][]float32{{1, 2}, {3, 4}})
	equal(t, value(eager.MatMul(ctx, matrix, matrix, eager.MatMulTransposeA(true))), [][]float32{{10, 14}, {14, 20}})
	image, filter := handle([][][][]float32{{{{1}, {2}, {3}}}}), handle([][][][]float32{{{{1}}, {{10}}}})
	equal(t, value(eager.Conv2D(ctx, image, filter, []int64{1, 1, 2, 1}, eager.Conv2DPaddingSAME)), [][][][]float32{{{{21}, {3}}}})
	halves := must(eager.Split(ctx, handle(int32(0)), handle([]int32{1, 2, 3, 4}), 2))
	equal(t, value(eager.ConcatV2(ctx, handles{halves[1], halves[0]}, handle(int32(0)))), []int32{3, 4, 1, 2})
	places, parts := handles{handle([]int32{1}), handle([]int32{0})}, handles{handle([]float32{5}), handle([]float32{6})}
	equal(t, value(eager.DynamicStitch(ctx, places, parts)), []float32{6, 5})
	largest, indices, err := eager.TopKV2(ctx, handle([]float32{1, 9, 5}), handle(int32(2)), eager.TopKV2IndexType(tf.Int64))
	equal(t, values(handles{largest, indices}, err), []any{[]float32{9, 5}, []int64{1, 2}})
	equal(t, value(eager.StringJoin(ctx, handles{handle("a\x00"), handle("b")}, eager.StringJoinSeparator("\x00-"))), "a\x00\x00-b")
	equal(t, values(eager.IdentityN(ctx, handles{handle("a"), handle(true)})), []any{"a", true})
	equal(t, value(eager.LeakyRelu(ctx, handle(float32(-4)), eager.LeakyReluAlpha(0.25))), float32(-1))
	equal(t, value(eager.StringFormat(ctx, nil, eager.StringFormatTemplate("none"))), "none")
}

func TestEagerEmptyListsBeforeOtherInputs(t *testing.T) {
	one := handle([]float32{1})
	_, sparse, dense, err := eager.SdcaOptimizer(newContext(t), nil, nil, nil, handles{handle([][]float32{{1}})}, one, one, nil, nil,
		handles{handle([]float32{0})}, handle([][]float32{{0, 0, 0, 0}}), eager.SdcaOptimizerLossTypeSquaredLoss, 0, 1, 1, 1)
	equal(t, values(append(sparse, dense...), err), []any{[]float32{0.5}})
}

func TestTheLastOptionCounts(t *testing.T) {
	var unset eager.CumsumAttr
	sums, err := eager.Cumsum(newContext(t), handle([]int32{1, 2}), handle(int32(0)), eager.CumsumReverse(false), unset, eager.CumsumReverse(true))
	equal(t, value(sums, err), []int32{3, 2})
}

func TestEagerErrors(t *testing.T) {
	ctx := newContext(t)
	_, err := eager.AddV2(ctx, handle([]int32{1, 2}), handle([]int32{1, 2, 3}))
	var failure *tf.Error
	equal(t, errors.As(err, &failure) && failure.Code == tf.InvalidArgument, true)
	fails(t, errOf(eager.AddV2(ctx, handle(int32(1)), handle("a"))), tf.InvalidArgument, "expected to be a int32")
	fails(t, errOf(eager.DynamicStitch(ctx, handles{handle(int32(0))}, nil)), tf.InvalidArgument, "as long as")
	equal(t, value(eager.Neg(ctx, handle(int32(1)))), int32(-1))
}

func TestHandlesAndDevices(t *testing.T) {
	ctx, other := newContext(t), newContext(t)
	cpu := must(ctx.ListDevices())[0].Name
	h := must(eager.Neg(ctx.WithDevice(cpu), handle([][]int32{{1, 2}})))
	equal(t, []any{h.DataType(), must(h.Shape()), must(h.DeviceName()), must(h.BackingDeviceName())}, []any{tf.Int32, []int64{1, 2}, cpu, cpu})
	equal(t, value(h.CopyToDevice(ctx, cpu)), [][]int32{{-1, -2}})
	fails(t, errOf(eager.Neg(other, h)), tf.InvalidArgument, "another Context")
	equal(t, value(eager.Neg(other, must(h.CopyToDevice(other, cpu)))), [][]int32{{1, 2}})
	fails(t, errOf(eager.Neg(ctx.WithDevice("no device"), h)), tf.InvalidArgument, "no device")
}

func TestAnAsyncContextGoesOnAfterAnError(t *testing.T) {
	ctx := must(tf.NewContext(&tf.ContextOptions{Async: true}))
	defer ctx.Close()
	sum, err := eager.AddV2(ctx, handle([]int32{1, 2}), handle([]int32{1, 2, 3}))
	if err == nil {
		_, err = sum.Value()
	}
	fails(t, err, tf.InvalidArgument, "Incompatible shapes")
	equal(t, value(eager.Neg(ctx, handle(int32(1)))), int32(-1))
}

func TestUseAfterCloseIsAnError(t *testing.T) {
	ctx := newContext(t)
	made := tensor(int32(1))
	h := handle(made)
	check(errors.Join(made.Close(), made.Close()))
	result := must(eager.Neg(ctx, h))
	check(errors.Join(h.Close(), h.Close()))
	for _, err := range []error{
		errOf(made.Decode()), made.Reshape(nil), errOf(tf.NewTensorHandle(made)), errOf(tf.ToSlice[int32](made)),
		errOf(eager.ConstOp(ctx, made, tf.Int32)), errOf(eager.Neg(ctx, h)), errOf(eager.AddN(ctx, handles{result, h})),
		errOf(h.Shape()), errOf(h.ToTensor()), errOf(h.DeviceName()), errOf(h.CopyToDevice(ctx, "")),
	} {
		fails(t, err, tf.ErrClosed, "Tensor")
	}
	equal(t, made.Value(), nil)
	check(errors.Join(ctx.Close(), ctx.Close()))
	fails(t, errOf(eager.Neg(ctx, result)), tf.ErrClosed, "Context")
	fails(t, errOf(ctx.ListDevices()), tf.ErrClosed, "Context")
	equal(t, value(result, nil), int32(-1))
}

func TestGoroutinesShareAContextThatClosesUnderThem(t *testing.T) {
	for round := 0; round < 10; round++ {
		ctx, shared := newContext(t), handle(int32(10))
		closers := []func() error{ctx.Close, shared.Close}
		var group sync.WaitGroup
		for worker := 0; worker < 8; worker++ {
			group.Add(1)
			go func(stop func() error) {
				defer group.Done()
				for i := int32(0); ; i++ {
					sum, err := eager.AddV2(ctx, shared, handle(i))
					if err != nil {
						fails(t, err, tf.ErrClosed, "")
						return
					}
					equal(t, value(sum, nil), 10+i)
					if i == 200 {
						check(stop())
					}
				}
			}(closers[round%2])
		}
		group.Wait()
	}
}

func TestABlockedOpHoldsUpNoOther(t *testing.T) {
	ctx := newContext(t)
	queue := must(eager.FIFOQueueV2(ctx, types{tf.Int32}, eager.FIFOQueueV2Capacity(1)))
	produced := make(chan struct{})
	go func() {
		defer close(produced)
		for i := int32(0); i < 20; i++ {
			check(eager.QueueEnqueueV2(ctx, queue, handles{handle(i)}))
		}
	}()
	for i := int32(0); i < 20; i++ {
		equal(t, values(eager.QueueDequeueV2(ctx, queue, types{tf.Int32})), []any{i})
	}
	<-produced // the context must outlive its last op
}
