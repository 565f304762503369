package runtime_test

import (
	"bytes"
	"context"
	"errors"
	"io"
	"math"
	"reflect"
	"strings"
	"testing"

	tf "tfsdk/tensorflow"
	"tfsdk/tensorflow/eager"
	"tfsdk/tensorflow/op"
)

func allInvalid(t *testing.T, errs ...error) {
	t.Helper()
	for i, err := range errs {
		if fails(t, err, tf.InvalidArgument, ""); t.Failed() {
			t.Fatalf("in case %d", i)
		}
	}
}

func TestBadTensors(t *testing.T) {
	type endless []endless
	for _, value := range []any{
		nil, 1, []any{1}, struct{}{}, new(int32), map[int32]int32{}, endless{},
		[][]int32{{1}, {2, 3}}, [][]string{{}, {"a"}}, [][][]bool{{{true}}, nil},
	} {
		allInvalid(t, errOf(tf.NewTensor(value)))
	}
	source := strings.NewReader("")
	for _, shape := range [][]int64{{-1}, {-1, -1}, {math.MaxInt64, 2}, {1 << 40, 1 << 40, 0}, make([]int64, 300)} {
		allInvalid(t, errOf(tf.ReadTensor(tf.Float, shape, source)), tensor([]bool{}).Reshape(shape), errOf(tf.FromSlice([]bool{}, shape...)))
	}
	for _, dtype := range (types{0, 99, 101, tf.String, tf.Resource, tf.Variant}) {
		allInvalid(t, errOf(tf.ReadTensor(dtype, nil, source)))
	}
	fails(t, errOf(tf.ReadTensor(tf.Float, []int64{1 << 55}, source)), tf.ResourceExhausted, "")
	fails(t, errOf(must(tf.ReadTensor(tf.Float, []int64{1 << 50, 0}, source)).Decode()), tf.ResourceExhausted, "")
	equal(t, must(eager.Identity(newContext(t), handle(must(tf.ReadTensor(tf.Float, make([]int64, 254), source))))).DataType(), tf.Float)
}

var badAttrValues = []any{
	nil, 1, 1.5, tf.DataType(0), types{999}, tf.MakeShape(-2), tf.MakeShape(make([]int64, 300)...),
	[]tf.Shape{tf.MakeShape(1<<62, 4)}, (*tf.Tensor)(nil), []*tf.Tensor{nil}, (*tf.Func)(nil), tf.NamedFunc("\xff"),
	tf.TensorLiteral{DataType: tf.Float, Content: "short"},
}

func TestBadGraphArguments(t *testing.T) {
	s := op.NewScope()
	x := op.Const(s, float32(1))
	g := must(s.Finalize())
	specs := []tf.OpSpec{
		{Type: "NoOp", Name: "a\x00b"}, {Type: "NoOp", Name: "Const"},
		{Type: "NoOp", Input: []tf.Input{x}}, {Type: "NoOp", ControlDependencies: []*tf.Operation{nil}},
		{Type: "Neg"}, {Type: "Neg", Input: []tf.Input{nil}}, {Type: "Neg", Input: []tf.Input{tf.OutputList{x}}},
		{Type: "AddN", Input: []tf.Input{tf.OutputList{}}},
		{Type: "Unpack", Input: []tf.Input{x}, Attrs: map[string]any{"num": int64(1 << 30)}},
	}
	for _, value := range badAttrValues {
		specs = append(specs, tf.OpSpec{Type: "NoOp", Attrs: map[string]any{"_any": value}})
	}
	for _, spec := range specs {
		if err := errOf(g.AddOperation(spec)); !errors.Is(err, tf.InvalidArgument) {
			t.Errorf("%+v gave %v", spec, err)
		}
	}
	fails(t, errOf(g.AddOperation(tf.OpSpec{Type: "Neg", Input: []tf.Input{x.Op.Output(1)}})), tf.OutOfRange, "no output 1")
	equal(t, len(g.Operations()), 1)

	var mapped tf.GraphImportOptions
	mapped.AddInputMapping("a", 0, tf.Output{})
	session := newSession(t, op.NewScopeWithGraph(g))
	allInvalid(t,
		g.Import([]byte("no graph"), ""), g.ImportWithOptions(nil, mapped),
		errOf(g.AddGradients("", outputs{x}, outputs{x}, outputs{x, x})), errOf(g.AddGradients("", nil, nil, nil)),
		errOf(g.AddGradients("", outputs{x}, outputs{op.Const(op.NewScopeWithGraph(g), true)}, nil)),
		errOf(tf.NewSession(nil, nil)), errOf(tf.NewSession(g, &tf.SessionOptions{Config: []byte("no config")})),
		errOf(tf.NewContext(&tf.ContextOptions{Config: []byte("no config")})),
		errOf(session.Run(feeds{x: nil}, outputs{x}, nil)), errOf(session.Run(feeds{{}: tensor(true)}, outputs{x}, nil)),
		errOf(session.Run(feeds{x: tensor("a")}, outputs{x}, nil)), errOf(session.Run(nil, outputs{{}}, nil)),
		errOf(session.Run(nil, nil, []*tf.Operation{nil})), errOf(session.NewPartialRun(outputs{{}}, nil, nil)),
		errOf(tf.NewFunc(nil, nil)), errOf(op.NewFunc(types{0}, func(*op.Scope, outputs) outputs { return nil })),
		errOf(op.NewFunc(nil, func(*op.Scope, outputs) outputs { return outputs{{}} })),
	)
}

func TestBadEagerArguments(t *testing.T) {
	ctx, x := newContext(t), handle(float32(1))
	one := []tf.Operand{x}
	var result *tf.TensorHandle
	variable := must(eager.VarHandleOp(ctx, tf.Float, tf.ScalarShape()))
	allInvalid(t,
		ctx.Execute("NoOp", one, nil), ctx.Execute("Neg", nil, nil, &result), ctx.Execute("Neg", one, nil),
		ctx.Execute("Neg", []tf.Operand{nil}, nil, &result), ctx.Execute("AddN", one, nil, &result),
		ctx.Execute("Neg", one, nil, result), ctx.Execute("Neg", one, nil, new(handles)),
		ctx.Execute("Neg", one, []tf.Attr{{Name: "misspelt", Value: true}}, &result),
		ctx.Execute("Neg", one, []tf.Attr{{Name: "T", Value: tf.String}}, &result),
		ctx.Execute("LeakyRelu", one, []tf.Attr{{Name: "alpha", Value: "a"}}, &result),
		errOf(eager.Neg(nil, x)), errOf(eager.Neg(ctx, nil)), errOf(eager.AddN(ctx, nil)), errOf(eager.AddN(ctx, handles{x, nil})),
		errOf(eager.Unpack(ctx, x, -1)), errOf(eager.Unpack(ctx, x, 1<<40)), errOf(eager.Cast(ctx, x, 99)),
		errOf(eager.ConstOp(ctx, tensor("a"), tf.Float)), errOf(eager.VarHandleOp(ctx, tf.Float, tf.MakeShape(-5))),
		errOf(variable.ToTensor()), errOf(variable.CopyToDevice(newContext(t), "")),
	)
	for _, value := range badAttrValues {
		allInvalid(t, ctx.Execute("EnsureShape", one, []tf.Attr{{Name: "shape", Value: value}}, &result))
	}
	fails(t, ctx.Execute("Absent", nil, nil), tf.NotFound, "Absent")
	fails(t, ctx.Execute("RefIdentity", one, nil, &result), tf.Unimplemented, "only in a graph")
}

func TestFetchedResourcesHaveNoValue(t *testing.T) {
	s := op.NewScope()
	variable := op.VarHandleOp(s, tf.Float, tf.ScalarShape())
	fetched := must(newSession(t, s).Run(nil, outputs{variable}, nil))[0]
	equal(t, []any{fetched.DataType(), fetched.Value()}, []any{tf.Resource, nil})
	allInvalid(t, errOf(tf.NewTensorHandle(fetched)), errOf(fetched.WriteContentsTo(io.Discard)), fetched.Reshape([]int64{1}))
}

// Every method is called on nil, zero and real receivers, with zero values and with odd ones.
func TestNoMethodPanics(t *testing.T) {
	s := op.NewScope()
	x := op.Const(s, true)
	g := must(s.Finalize())
	odd := []any{-1, 1 << 40, "\x00", []int64{-1}, []byte{0xff}, x.Op.Output(-1), outputs{{}}, new(tf.Context), new(bytes.Buffer), context.TODO()}
	calls := 0
	for _, real := range []any{
		tensor(true), handle(true), newContext(t), g, x.Op, op.NewScope(), must(tf.NewSession(g, nil)),
		must(tf.NewTape(newContext(t))), variable(newContext(t), true), tf.Gradient{},
		&tf.PartialRun{}, tf.NamedFunc("f"), x, x.Op.Output(9), tf.Consumer{Op: x.Op, Index: 9}, tf.MakeShape(1), tf.DataType(99), tf.Code(99),
	} {
		kind := reflect.TypeOf(real)
		receivers := []reflect.Value{reflect.ValueOf(real), reflect.Zero(kind)}
		if kind.Kind() == reflect.Pointer {
			receivers = append(receivers, reflect.New(kind.Elem()))
		}
		for _, receiver := range receivers {
			for i := 0; i < kind.NumMethod(); i++ {
				if name := kind.Method(i).Name; receiver == receivers[0] && (name == "Close" || name == "Finalize") {
					continue
				}
				for _, argument := range append(odd, struct{}{}) {
					callWith(receiver.Method(i), reflect.ValueOf(argument))
					calls++
				}
			}
		}
	}
	equal(t, calls > 1500, true)
}

// callWith passes argument wherever it fits, and zero values elsewhere.
func callWith(function, argument reflect.Value) {
	arguments := make([]reflect.Value, function.Type().NumIn())
	for i := range arguments {
		if arguments[i] = reflect.Zero(function.Type().In(i)); argument.Type().AssignableTo(arguments[i].Type()) {
			arguments[i] = argument
		}
	}
	if function.Type().IsVariadic() {
		arguments = arguments[:len(arguments)-1]
	}
	function.Call(arguments)
}
