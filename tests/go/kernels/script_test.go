package runtime_test

import (
	"errors"
	"fmt"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"tfaddon/eager"
	"tfaddon/kernels"
	"tfaddon/op"

	tf "tfsdk/tensorflow"
	"tfsdk/tensorflow/kernel"
	base "tfsdk/tensorflow/op"
)

type (
	floats = kernel.Tensor[float32]
	create = func() (kernels.Scripted, error)
)

var (
	scripts     sync.Map
	scriptCount atomic.Int64
)

func init() {
	check(kernels.RegisterScripted(func(attrs kernels.ScriptedAttrs) (kernels.Scripted, error) {
		script, _ := scripts.Load(attrs.Script)
		return script.(create)()
	}))
}

func createdBy(script create) string {
	name := fmt.Sprint(scriptCount.Add(1))
	scripts.Store(name, script)
	return name
}

func computedBy(compute kernels.ScriptedFunc) string {
	return createdBy(func() (kernels.Scripted, error) { return compute, nil })
}

func inSession(t *testing.T, script string, x any) (*tf.Session, tf.Output) {
	s := base.NewScope()
	y := op.Scripted(s, base.Const(s, x), script)
	return newSession(t, s), y
}

func bothGive(t *testing.T, script string, x, want any) {
	t.Helper()
	equal(t, value(eager.Scripted(newContext(t), handle(x), script)), want)
	equal(t, fetch(inSession(t, script, x)), []any{want})
}

func bothFail(t *testing.T, script string, code tf.Code, text string) {
	t.Helper()
	fails(t, errOf(eager.Scripted(newContext(t), handle([]float32{1, 2}), script)), code, text)
	session, y := inSession(t, script, []float32{1, 2})
	fails(t, errOf(session.Run(nil, outputs{y}, nil)), code, text)
}

func TestFailuresInCreateBecomeStatuses(t *testing.T) {
	bothFail(t, createdBy(func() (kernels.Scripted, error) { return nil, errors.New("no state") }), tf.Unknown, "no state")
	bothFail(t, createdBy(func() (kernels.Scripted, error) { panic("in create") }), tf.Internal, "in create")
	bothFail(t, createdBy(func() (kernels.Scripted, error) { return nil, nil }), tf.InvalidArgument, "returned nil")
}

func TestFailuresInComputeBecomeStatuses(t *testing.T) {
	returning := func(err error) string {
		return computedBy(func(_ *kernel.Context, x floats) (floats, error) { return x, err })
	}
	bothFail(t, returning(errors.New("plain\x00\xfftext")), tf.Unknown, "plain\\x00\uFFFDtext")
	bothFail(t, returning(fmt.Errorf("%w: lost", tf.DataLoss)), tf.DataLoss, "lost")
	bothFail(t, returning(&tf.Error{Code: tf.OK, Message: "not fine"}), tf.Unknown, "not fine")
	bothFail(t, returning((*tf.Error)(nil)), tf.Internal, "nil pointer")
	bothFail(t, computedBy(func(_ *kernel.Context, x floats) (floats, error) {
		return kernel.Scalar(x.Data[len(x.Data)]), nil
	}), tf.Internal, "index out of range [2]")
}

func TestBadOutputsAreErrors(t *testing.T) {
	giving := func(y floats) string {
		return computedBy(func(*kernel.Context, floats) (floats, error) { return y, nil })
	}
	bothFail(t, giving(floats{}), tf.Internal, "did not set output 0")
	for _, shape := range [][]int64{{3}, {-1, -2}, nil, {1 << 62, 4}, make([]int64, 300)} {
		bothFail(t, giving(floats{Shape: shape, Data: []float32{1, 2}}), tf.InvalidArgument, "do not fit")
	}
	doing := func(act func(*kernel.Context) error) string {
		return computedBy(func(ctx *kernel.Context, x floats) (floats, error) { return x, act(ctx) })
	}
	allocating := func(shape ...int64) string {
		return doing(func(ctx *kernel.Context) error { return errOf(kernel.Allocate[float32](ctx, 0, shape...)) })
	}
	bothFail(t, allocating(2), tf.FailedPrecondition, "already set")
	bothFail(t, allocating(), tf.FailedPrecondition, "already set")
	bothFail(t, allocating(-1), tf.InvalidArgument, "negative")
	bothFail(t, doing(func(ctx *kernel.Context) error {
		return errOf(kernel.Allocate[int32](ctx, 0))
	}), tf.InvalidArgument, "float does not hold int32")
	bothFail(t, doing(func(ctx *kernel.Context) error {
		return ctx.SetOutput(0, kernel.Scalar(int32(1)).Untyped())
	}), tf.InvalidArgument, "of type int32, but must be of type float")
}

func TestTheContextWorksByIndexAndOnlyDuringCompute(t *testing.T) {
	var kept *kernel.Context
	script := computedBy(func(ctx *kernel.Context, _ floats) (floats, error) {
		kept = ctx
		x := must(kernel.As[float32](must(ctx.Input(0))))
		equal(t, []any{ctx.NumInputs(), ctx.NumOutputs(), must(ctx.OutputDataType(0))}, []any{1, 1, tf.Float})
		fails(t, errOf(kernel.As[int32](x.Untyped())), tf.InvalidArgument, "does not hold int32")
		for _, i := range []int{-1, 1, 1 << 32} {
			for _, err := range []error{errOf(ctx.Input(i)), errOf(ctx.OutputDataType(i)), ctx.SetOutput(i, x.Untyped()), errOf(kernel.Allocate[float32](ctx, i))} {
				fails(t, err, tf.InvalidArgument, "there is no")
			}
		}
		return floats{}, ctx.SetOutput(0, kernel.Vector([]float32{x.Data[1], float32(len(x.Shape))}).Untyped())
	})
	bothGive(t, script, [][][][][][]float32{{{{{{1, 7}}}}}}, []float32{7, 6})
	for _, ctx := range []*kernel.Context{kept, nil, {}} {
		fails(t, errOf(ctx.Input(0)), tf.FailedPrecondition, "outside")
		fails(t, errOf(kernel.Allocate[float32](ctx, 0)), tf.FailedPrecondition, "outside")
	}
}

func TestEachRunOfASessionHasItsOwnStepID(t *testing.T) {
	steps := map[int64]bool{}
	session, y := inSession(t, computedBy(func(ctx *kernel.Context, x floats) (floats, error) {
		steps[ctx.StepID()] = true
		return x, nil
	}), float32(1))
	fetch(session, y)
	fetch(session, y)
	equal(t, len(steps), 2)
}

func TestInputsAndAllocatedOutputsAreNotCopied(t *testing.T) {
	var seen []*float32
	note := func(x floats) floats {
		seen = append(seen, &x.Data[0])
		return x
	}
	forward := computedBy(func(_ *kernel.Context, x floats) (floats, error) { return note(x), nil })
	allocate := computedBy(func(ctx *kernel.Context, x floats) (floats, error) {
		return note(must(kernel.Allocate[float32](ctx, 0, 65))), nil
	})
	ctx := newContext(t)
	zeros := must(eager.Scripted(ctx, handle(float32(0)), allocate))
	equal(t, value(eager.Scripted(ctx, must(eager.Scripted(ctx, zeros, forward)), forward)), make([]float32, 65))
	equal(t, []bool{seen[1] == seen[0], seen[2] == seen[0]}, []bool{true, true})

	reshape := computedBy(func(_ *kernel.Context, x floats) (floats, error) {
		x.Shape[0], x.Shape[1] = x.Shape[1], x.Shape[0]
		return x, nil
	})
	bothGive(t, reshape, [][]float32{{1, 2}}, [][]float32{{1}, {2}})
}

// Neither call can return until the other has begun, so any lock around them would fail this.
func TestCallsOverlap(t *testing.T) {
	meeting := make(chan bool)
	script := computedBy(func(_ *kernel.Context, x floats) (floats, error) {
		select {
		case meeting <- true:
		case <-meeting:
		case <-time.After(time.Minute):
			return x, errors.New("the other call never came")
		}
		return x, nil
	})
	ctx := newContext(t)
	session, y := inSession(t, script, float32(1))
	eagerly := func() error { return errOf(eager.Scripted(ctx, handle(float32(1)), script)) }
	inGraph := func() error { return errOf(session.Run(nil, outputs{y}, nil)) }
	for _, pair := range [][2]func() error{{eagerly, eagerly}, {eagerly, inGraph}, {inGraph, inGraph}} {
		other := make(chan error)
		go func(call func() error) { other <- call() }(pair[0])
		equal(t, errors.Join(pair[1](), <-other), nil)
	}
}

type closing struct {
	kernels.ScriptedFunc
	open *atomic.Int64
}

func (c closing) Close() error {
	c.open.Add(-1)
	panic("even this is survived")
}

func TestStateIsClosedWithItsNode(t *testing.T) {
	var open atomic.Int64
	script := createdBy(func() (kernels.Scripted, error) {
		open.Add(1)
		return closing{func(_ *kernel.Context, x floats) (floats, error) { return x, nil }, &open}, nil
	})
	ctx := newContext(t)
	session, y := inSession(t, script, float32(1))
	for i := 0; i < 3; i++ {
		fetch(session, y)
		must(eager.Scripted(ctx, handle(float32(1)), script)).Close()
	}
	equal(t, open.Load(), int64(2))
	check(errors.Join(session.Close(), ctx.Close()))
	equal(t, open.Load(), int64(0))
}

// Small outputs wait in the frame, and others are TensorFlow's from the start.
func TestOutputsOfAnySizeArrive(t *testing.T) {
	for _, shape := range [][]int64{{}, {0}, {3, 0}, {64}, {65}, {2, 4, 4, 2}, {1, 2, 1, 2, 1}} {
		count := int64(1)
		for _, size := range shape {
			count *= size
		}
		data := make([]float32, count)
		for i := range data {
			data[i] = float32(i + 1)
		}
		want := tensor(data)
		check(want.Reshape(shape))
		bothGive(t, computedBy(func(*kernel.Context, floats) (floats, error) {
			return floats{Shape: shape, Data: data}, nil
		}), []float32{0}, want.Value())
		bothGive(t, computedBy(func(ctx *kernel.Context, _ floats) (floats, error) {
			y, err := kernel.Allocate[float32](ctx, 0, shape...)
			copy(y.Data, data)
			return y, err
		}), []float32{0}, want.Value())
	}
}
