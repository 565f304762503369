// Tool does what tests/models/tool.py does, but finds the weight by training.
package main

import (
	"context"
	"fmt"
	"os"
	"strconv"

	tf "tfsdk/tensorflow"
	"tfsdk/tensorflow/eager"
	"tfsdk/tensorflow/op"
)

func must[T any](value T, err error) T {
	check(err)
	return value
}

func check(err error) {
	if err != nil {
		panic(err)
	}
}

func printSlope(ctx *tf.Context, model *tf.SavedModel, signature string) {
	x := must(eager.Const(float32(3)))
	for _, w := range must(model.Variables(ctx)) {
		tape := must(tf.NewTape(ctx))
		y := must(model.CallEager(tape.Context(), signature, map[string]*tf.TensorHandle{"x": x}))["y"]
		fmt.Print(must(must(tape.Gradient(y, w.Ref()))[0].Values.Value()), " ")

		forward := must(model.Func(ctx, signature)).Func
		traced := must(op.NewFunc([]tf.DataType{tf.Float}, func(s *op.Scope, args []tf.Output) []tf.Output {
			y := op.StatefulPartitionedCall(s, args, []tf.DataType{tf.Float}, forward)
			return op.Gradients(s, y, []tf.Output{op.Capture(s, w.Handle())})
		}))
		fmt.Println(must(must(traced.Call(ctx, x))[0].Value()))
	}
}

func main() {
	folder := os.Args[2]
	ctx := must(tf.NewContext(nil))
	if os.Args[1] == "slope" {
		printSlope(ctx, must(tf.LoadSavedModel(folder, []string{"serve"}, nil)), os.Args[3])
		return
	}
	w := must(tf.NewVariable(ctx, must(eager.Const(float32(0)))))
	variables := map[string]*tf.Variable{"w": w}
	if os.Args[1] == "serve" {
		check(tf.RestoreCheckpoint(ctx, folder+"/c", variables))
		model := must(tf.LoadSavedModel(folder+"/model", []string{"serve"}, nil))
		results := must(model.Call(context.Background(), "serving_default", map[string]any{"x": []float32{2}}))
		fmt.Printf("%.2f %.2f\n", must(w.Value()), results.Tensors["y"].Value().([]float32)[0])
		return
	}
	wanted := must(eager.Const(float32(must(strconv.ParseFloat(os.Args[3], 32)))))
	for step := 0; step < 40; step++ {
		tape := must(tf.NewTape(ctx))
		miss := must(eager.Sub(tape.Context(), w.Ref(), wanted))
		gradients := must(tape.Gradient(must(eager.Mul(tape.Context(), miss, miss)), w.Ref()))
		check(eager.ResourceApplyGradientDescent(ctx, w.Ref(), must(eager.Const(float32(0.25))), gradients[0].Values))
	}
	one := must(eager.Const(float32(1)))
	line := must(tf.NewShapedFunc([]tf.TensorSpec{{DataType: tf.Float, Shape: tf.MakeShape(-1)}}, func(body *tf.Graph, args []tf.Output) ([]tf.Output, error) {
		s := op.NewScopeWithGraph(body)
		return []tf.Output{op.Sub(s, op.Mul(s, args[0], op.Capture(s, w.Ref())), op.Capture(s, one))}, s.Err()
	}))
	check(tf.SaveCheckpoint(ctx, folder+"/c", variables))
	signature := tf.FuncSignature{Func: line, Inputs: []string{"x"}, Outputs: []string{"y"}}
	check(tf.SaveModel(ctx, folder+"/model", map[string]tf.FuncSignature{"serving_default": signature}, nil))
}
