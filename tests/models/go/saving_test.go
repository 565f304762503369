package user

import (
	"os"
	"os/exec"
	"testing"

	tf "tfsdk/tensorflow"
	"tfsdk/tensorflow/eager"
	"tfsdk/tensorflow/models"
)

func copied(t *testing.T, name string) string {
	folder := t.TempDir() + "/" + name
	check(exec.Command("cp", "-r", exports+name, folder).Run())
	return folder
}

func TestAKerasExportIsFineTunedAndSavedOverItself(t *testing.T) {
	ctx, folder := must(tf.NewContext(nil)), copied(t, "image")
	image, other := must(models.LoadImage(folder, nil)), must(models.LoadImage(folder, nil))
	variables := must(image.Model.TrainableVariables(ctx))
	equal(t, []any{len(variables), must(other.Model.Variables(ctx))["norm/moving_mean"].Shape()}, "[6 [4]]")
	tape := must(tf.NewTape(ctx))
	tape.Persist()
	inputs := map[string]*tf.TensorHandle{"pixels": must(eager.Const(expected.Image.Pixels))}
	scores := must(image.Model.CallEager(tape.Context(), "serving_default", inputs))["scores"]
	squares := must(eager.Mul(tape.Context(), scores, scores))
	gradients := map[string]*tf.TensorHandle{}
	for name, v := range variables {
		gradients[name] = must(tape.Gradient(squares, v.Ref()))[0].Values
		flat := must(tf.ToSlice[float32](must(gradients[name].ToTensor())))
		near(t, [][]float32{flat}, [][]float32{expected.Image.Gradients[name]})
	}
	for name, v := range variables {
		check(eager.ResourceApplyGradientDescent(ctx, v.Ref(), must(eager.Const(float32(0.01))), gradients[name]))
	}

	in := models.ImageServeInputs{Pixels: expected.Image.Pixels}
	tuned := must(image.Serve(background, in)).Scores
	if change := tuned[0][0] - expected.Image.Scores[0][0]; change*change < 1e-8 {
		t.Errorf("the scores are still %v", tuned)
	}
	near(t, must(other.Serve(background, in)).Scores, expected.Image.Scores)
	check(os.WriteFile(folder+"/notes", nil, 0o600))
	check(image.Model.Save(folder))
	must(os.Stat(folder + "/notes"))
	near(t, must(must(models.LoadImage(folder, nil)).Serve(background, in)).Scores, tuned)

	signatures := map[string]tf.FuncSignature{"serve": must(image.Model.Func(ctx, "serve"))}
	signatures["serving_default"] = signatures["serve"]
	check(tf.SaveModel(ctx, folder, signatures, must(image.Model.Variables(ctx))))
	rebuilt := must(models.LoadImage(folder, nil))
	near(t, must(rebuilt.Serve(background, in)).Scores, tuned)
	equal(t, must(rebuilt.Model.Variables(ctx))["head/bias"].Shape(), "[3]")
	_, err := image.Model.Variables(must(tf.NewContext(nil)))
	fails(t, err, tf.FailedPrecondition, "another Context")
}

func TestTablesAndAssetsSurviveFineTuning(t *testing.T) {
	ctx, source, target := must(tf.NewContext(nil)), copied(t, "text"), t.TempDir()
	text := must(models.LoadText(source, nil))
	variables := must(text.Model.Variables(ctx))
	equal(t, len(variables), "1")
	near(t, must(text.ServingDefault(background, examples())).Scores, expected.Text.Scores)
	check(variables["embedding"].Assign(ctx, must(eager.Const([][]float32{{0, 1}, {2, 3}, {4, 5}, {6, 7}, {8, 9}}))))
	check(text.Model.Save(target))
	check(os.RemoveAll(source))
	fails(t, text.Model.Save(target), tf.NotFound, "words.txt is gone")
	signatures := map[string]tf.FuncSignature{"f": must(text.Model.Func(ctx, "serving_default"))}
	fails(t, tf.SaveModel(ctx, target, signatures, nil), tf.Unimplemented, "only variables and plain values")
	equal(t, must(must(models.LoadText(target, nil)).ServingDefault(background, examples())).Scores[0], "[72.5 80]")

	website := t.TempDir()
	check(os.Mkdir(website+"/assets", 0o700))
	fails(t, text.Model.Save(website), tf.FailedPrecondition, "would replace its assets")
}

func TestACheckpointIsRestoredWholeOrNotAtAll(t *testing.T) {
	for _, options := range []*tf.ContextOptions{nil, {Async: true}} {
		ctx := must(tf.NewContext(options))
		variable := func(value any) *tf.Variable { return must(tf.NewVariable(ctx, must(eager.Const(value)))) }
		w, step := variable([2][2]float32{}), variable(int64(0))
		restore := func(name string, v *tf.Variable) error {
			return tf.RestoreCheckpoint(ctx, exports+"objects", map[string]*tf.Variable{"w": w, name: v})
		}
		fails(t, restore("zero", step), tf.NotFound, `has no variable "zero"`)
		fails(t, restore("step", variable(float32(0))), tf.InvalidArgument, `"step"`, "float")
		fails(t, restore("step", variable([]int64{0})), tf.InvalidArgument, "not [1]")
		equal(t, must(w.Value()), "[[0 0] [0 0]]")
		check(restore("step", step))
		equal(t, []any{must(w.Value()), must(step.Value())}, "[[[1 2] [3 4]] 7]")

		prefix, again := t.TempDir()+"/run[1]/c*", variable(int64(0))
		for i := 0; i < 2; i++ {
			check(tf.SaveCheckpoint(ctx, prefix, map[string]*tf.Variable{"step": step}))
		}
		check(tf.RestoreCheckpoint(ctx, prefix, map[string]*tf.Variable{"step": again}))
		equal(t, must(again.Value()), "7")
		fails(t, tf.SaveCheckpoint(ctx, prefix, nil), tf.InvalidArgument, "needs variables")
		fails(t, tf.SaveCheckpoint(nil, prefix, nil), tf.InvalidArgument, "Context")
		fails(t, tf.SaveCheckpoint(ctx, prefix+"/", nil), tf.InvalidArgument, "file's name")
	}
}
