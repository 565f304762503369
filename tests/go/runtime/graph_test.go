package runtime_test

import (
	"bytes"
	"errors"
	"os"
	"regexp"
	"strings"
	"sync"
	"testing"

	tf "tfsdk/tensorflow"
	"tfsdk/tensorflow/op"
)

func TestGraphOpsComputeValues(t *testing.T) {
	s := op.NewScope()
	c := func(value any) tf.Output { return op.Const(s, value) }
	matrix := c([][]float32{{1, 2}, {3, 4}})
	halves := op.Split(s, c(int32(0)), c([]int32{1, 2, 3, 4}), 2)
	largest, places := op.TopKV2(s, c([]float32{1, 9, 5}), c(int32(2)))
	equal(t, evaluate(t, s,
		op.MatMul(s, matrix, matrix, op.MatMulTransposeA(true)),
		op.Conv2D(s, c([][][][]float32{{{{1}, {2}, {3}}}}), c([][][][]float32{{{{1}}, {{10}}}}), []int64{1, 1, 2, 1}, op.Conv2DPaddingSAME),
		op.ConcatV2(s, outputs{halves[1], halves[0]}, c(int32(0))),
		op.DynamicStitch(s, outputs{c([]int32{1}), c([]int32{0})}, outputs{c([]float32{5}), c([]float32{6})}),
		largest, places,
		op.StringJoin(s, outputs{c("a\x00"), c("b")}, op.StringJoinSeparator("\x00-")),
	), []any{
		[][]float32{{10, 14}, {14, 20}}, [][][][]float32{{{{21}, {3}}}}, []int32{3, 4, 1, 2},
		[]float32{6, 5}, []float32{9, 5}, []int32{1, 2}, "a\x00\x00-b",
	})
}

func TestRefOps(t *testing.T) {
	s := op.NewScope()
	counter := op.VariableV2(s, tf.ScalarShape(), tf.Int32)
	start, step := op.Assign(s, counter, op.Const(s, int32(5))), op.AssignAdd(s, counter, op.Const(s, int32(2)))
	session := newSession(t, s)
	run(session, start.Op)
	equal(t, fetch(session, step), []any{int32(7)})
}

func TestRunFailsWithTensorFlowsCode(t *testing.T) {
	s := op.NewScope()
	picked := op.Gather(s, op.Const(s, []float32{1}), op.Const(s, int32(3)))
	_, err := newSession(t, s).Run(nil, outputs{picked}, nil)
	var failure *tf.Error
	equal(t, errors.As(err, &failure) && failure.Code == tf.InvalidArgument, true)
	equal(t, errors.Is(err, tf.OutOfRange), false)
	fails(t, err, tf.InvalidArgument, "is not in [0, 1)")
}

func TestScopeNames(t *testing.T) {
	s := op.NewScope()
	name := func(s *op.Scope) string { return op.NoOp(s).Name() }
	equal(t,
		[]string{name(s), name(s.SubScope("x")), name(s.SubScope("x")), name(s.SubScope("x_1")), name(s.SubScope("x").SubScope("x")), name(s.WithDevice(""))},
		[]string{"NoOp", "x/NoOp", "x_1/NoOp", "x_1_1/NoOp", "x_2/x/NoOp", "NoOp_1"})
	equal(t, name(op.NewScopeWithGraph(must(s.Finalize()))), "NoOp_2")
	equal(t, op.NoOp(s), (*tf.Operation)(nil))
}

func TestScopeKeepsTheFirstErrorAndItsPlace(t *testing.T) {
	s := op.NewScope()
	op.AddV2(s.SubScope("inner"), op.Const(s, int32(1)), op.Const(s, "a"))
	s.UpdateErr("Later", errors.New("later"))
	fails(t, errOf(s.Finalize()), tf.InvalidArgument, `"AddV2" at `)
	equal(t, strings.Contains(s.Err().Error(), "graph_test.go:"), true)
}

func TestDevicesAndControlDependencies(t *testing.T) {
	s := op.NewScope()
	variable := op.VarHandleOp(s, tf.Int32, tf.ScalarShape())
	after := s.WithDevice("/device:CPU:0").WithControlDependencies(op.AssignVariableOp(s, variable, op.Const(s, int32(4))))
	read := op.ReadVariableOp(after, variable, tf.Int32)
	equal(t, []string{variable.Op.Device(), read.Op.Device()}, []string{"", "/device:CPU:0"})
	session := newSession(t, s)
	equal(t, fetch(session, read), []any{int32(4)})
	device := must(session.ListDevices())[0]
	equal(t, device.Type, "CPU")
	equal(t, strings.HasPrefix(device.String(), `(Device: name "/job:localhost/replica:0/task:0/device:CPU:0", type CPU, memory limit `), true)
}

func TestWalkingAGraph(t *testing.T) {
	s := op.NewScope()
	x := op.Placeholder(s, tf.Float, op.PlaceholderShape(tf.MakeShape(-1, 4)))
	parts := op.Split(s, op.Const(s, int32(1)), x, 2)
	g, split := must(s.Finalize()), parts[1].Op
	equal(t, []any{split.Type(), split.NumInputs(), split.NumOutputs(), must(split.OutputListSize("output"))}, []any{"Split", 2, 2, 2})
	equal(t, []any{parts[1].DataType(), parts[1].Shape().String()}, []any{tf.Float, "[?, 2]"})
	consumer := x.Consumers()[0]
	equal(t, []any{consumer.Op.Name(), consumer.Index, consumer.DataType(), consumer.Producer()}, []any{"Split", 1, tf.Float, x})
	equal(t, []any{len(g.Operations()), g.Operation("absent"), must(g.Output("Split:1"))}, []any{3, (*tf.Operation)(nil), parts[1]})
	fails(t, errOf(g.Output("Split:2")), tf.NotFound, "Split:2")
}

func TestExportAndImport(t *testing.T) {
	source := op.NewScope()
	op.Neg(source, op.Placeholder(source, tf.Int32))
	var def bytes.Buffer
	must(must(source.Finalize()).WriteTo(&def))

	s := op.NewScope()
	options := tf.GraphImportOptions{Prefix: "mapped", Device: "/device:CPU:0"}
	options.AddInputMapping("Placeholder", 0, op.Const(s, int32(3)))
	g := must(s.Finalize())
	session := must(tf.NewSession(g, &tf.SessionOptions{Config: []byte{0x10, 0x01}}))
	defer session.Close()
	check(g.ImportWithOptions(def.Bytes(), options))
	check(g.Import(def.Bytes(), "plain"))
	results := must(session.Run(feeds{must(g.Output("plain/Placeholder")): tensor(int32(8))},
		outputs{must(g.Output("mapped/Neg")), must(g.Output("plain/Neg"))}, nil))
	equal(t, []any{results[0].Value(), results[1].Value(), g.Operation("mapped/Neg").Device()}, []any{int32(-3), int32(-8), "/device:CPU:0"})
}

func TestPartialRun(t *testing.T) {
	s := op.NewScope()
	a, b := op.Placeholder(s, tf.Int32), op.Placeholder(s, tf.Int32)
	negated := op.Neg(s, a)
	sum := op.AddV2(s, negated, b)
	partial := must(newSession(t, s).NewPartialRun(outputs{a, b}, outputs{negated, sum}, nil))
	equal(t, must(partial.Run(feeds{a: tensor(int32(1))}, outputs{negated}, nil))[0].Value(), int32(-1))
	equal(t, must(partial.Run(feeds{b: tensor(int32(10))}, outputs{sum}, nil))[0].Value(), int32(9))
	fails(t, errOf(partial.Run(nil, outputs{sum}, nil)), tf.InvalidArgument, "")
}

func TestSessionsAndGraphsFromManyGoroutines(t *testing.T) {
	s := op.NewScope()
	x := op.Placeholder(s, tf.Int32)
	g := must(s.Finalize())
	session := must(tf.NewSession(g, nil))
	var group sync.WaitGroup
	for _, name := range strings.Fields("a b c d") {
		group.Add(1)
		go func(name string) {
			defer group.Done()
			y := must(g.AddOperation(tf.OpSpec{Type: "Neg", Name: name, Input: []tf.Input{x}})).Output(0)
			equal(t, len(x.Consumers()) > 0, true)
			for i := int32(0); ; i++ {
				results, err := session.Run(feeds{x: tensor(i)}, outputs{y}, nil)
				if err != nil {
					fails(t, err, tf.ErrClosed, "Session")
					return
				}
				equal(t, results[0].Value(), -i)
				if i == 50 {
					check(session.Close())
				}
			}
		}(name)
	}
	group.Wait()
}

func TestSavedModel(t *testing.T) {
	model := must(tf.LoadSavedModel(os.Getenv("SAVED_MODEL"), []string{"serve"}, nil))
	defer model.Session.Close()
	signature := model.Signatures["serving_default"]
	equal(t, signature.MethodName, "tensorflow/serving/predict")
	equal(t, signature.Inputs, map[string]tf.TensorInfo{"x": {Name: "serving_default_x:0", DType: tf.Float, Shape: tf.MakeShape(-1, 2)}})
	x, y := must(model.Graph.Output(signature.Inputs["x"].Name)), must(model.Graph.Output(signature.Outputs["y"].Name))
	equal(t, must(model.Session.Run(feeds{x: tensor([][]float32{{1, 1}})}, outputs{y}, nil))[0].Value(), [][]float32{{5.5, 6.5, 10}})
	equal(t, strings.HasPrefix(must(tf.AttrAs[*tf.Func](y.Op, "f")).Name(), "__inference_"), true)
	fails(t, errOf(tf.LoadSavedModel(os.Getenv("SAVED_MODEL"), []string{"absent"}, nil)), tf.NotFound, "absent")
}

func TestVersion(t *testing.T) {
	equal(t, regexp.MustCompile(`^2\.\d+\.\d+`).MatchString(tf.Version()), true)
}

func TestLoadLibrary(t *testing.T) {
	must(tf.LoadLibrary(os.Getenv("OP_LIBRARY")))
	equal(t, must(tf.NewGraph().AddOperation(tf.OpSpec{Type: "FromLibrary"})).Output(0).DataType(), tf.Int16)
	fails(t, errOf(tf.LoadLibrary("./absent.so")), tf.NotFound, "absent.so")
}
