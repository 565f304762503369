package user

import (
	"context"
	"encoding/hex"
	"encoding/json"
	"errors"
	"fmt"
	"math"
	"os"
	"reflect"
	"strings"
	"sync"
	"testing"
	"time"

	tf "tfsdk/tensorflow"
	"tfsdk/tensorflow/models"
)

var (
	exports    = os.Getenv("EXPORTS") + "/"
	background = context.Background()
	serve      = []string{"serve"}
	row        = [][]float32{{1, 2}}
	reviews    = []tf.Example{
		{"text": "good naïve film", "stars": 5, "bias": []float64{0.5, -1}},
		{"text": []byte("bad"), "stars": []int64{-1 << 40}, "bias": []any{0.0, float32(2)}},
	}
	expected struct {
		Image struct {
			Pixels    [][][][]float32
			Scores    [][]float32
			Gradients map[string][]float32
		}
		Text struct {
			Examples, Class []string
			Scores          [][]float32
		}
	}
)

func init() { check(json.Unmarshal(must(os.ReadFile(exports+"expected.json")), &expected)) }

func must[T any](value T, err error) T {
	check(err)
	return value
}

func check(err error) {
	if err != nil {
		panic(err)
	}
}

func equal(t *testing.T, got any, want string) {
	t.Helper()
	if fmt.Sprint(got) != want {
		t.Errorf("got %v, want %s", got, want)
	}
}

func near(t *testing.T, got, want [][]float32) {
	t.Helper()
	for i := range want {
		for j, value := range want[i] {
			if !(math.Abs(float64(got[i][j]-value)) <= 1e-5+1e-4*math.Abs(float64(value))) {
				t.Errorf("got %v, want %v", got, want)
				return
			}
		}
	}
}

func fails(t *testing.T, err error, code tf.Code, words ...string) {
	t.Helper()
	for _, word := range words {
		if !errors.Is(err, code) || !strings.Contains(err.Error(), word) {
			t.Errorf("got %v, want %v with %q", err, code, word)
		}
	}
}

func examples() models.TextServingDefaultInputs {
	return models.TextServingDefaultInputs{Examples: []string{must(reviews[0].Serialize()), must(reviews[1].Serialize())}}
}

func TestClientsMatchTensorFlowUnderConcurrentCalls(t *testing.T) {
	image, text := must(models.LoadImage(exports+"image", nil)), must(models.LoadText(exports+"text", nil))
	in := examples()
	for i, example := range in.Examples {
		equal(t, hex.EncodeToString([]byte(example)), expected.Text.Examples[i])
	}
	limited, cancel := context.WithTimeout(background, time.Hour)
	defer cancel()
	var group sync.WaitGroup
	for i := 0; i < 8; i++ {
		group.Add(1)
		go func(ctx context.Context) {
			defer group.Done()
			for call := 0; call < 25; call++ {
				one := call % 2
				seen := must(image.ServingDefault(ctx, models.ImageServingDefaultInputs{Pixels: expected.Image.Pixels[one : one+1]}))
				near(t, seen.Scores, expected.Image.Scores[one:one+1])
				read := must(text.ServingDefault(ctx, in))
				near(t, read.Scores, expected.Text.Scores)
				equal(t, read.Class, fmt.Sprint(expected.Text.Class))
			}
		}([]context.Context{background, limited}[i%2])
	}
	group.Wait()
}

func TestOddKeysDefaultsAndInputsThatPassThrough(t *testing.T) {
	odd := must(models.LoadOdd(exports+"odd", nil))
	in := models.OddServingDefaultInputs{Input0: row, Class: []string{"a"}}
	equal(t, must(odd.ServingDefault(background, in)), "{[a] [[2 4]] 2}")
	five := float32(5)
	in.Scale = &five
	equal(t, must(odd.ServingDefault(background, in)), "{[a] [[5 10]] 5}")
	in.Input0 = [][]float32{}
	equal(t, must(odd.ServingDefault(background, in)), "{[a] [] 5}")
	equal(t, must(odd.N2(background, models.OddN2Inputs{})), "{3 1 2}")
	equal(t, must(odd.Close_(background, models.OddCloseInputs{Self: must(tf.NewTensor([2][3]float64{}))})), "{6}")

	key := must(tf.NewTensor([]string{"k"}))
	results := must(odd.Model.Call(background, "serving_default", map[string]any{"class": key, "input:0": row}))
	key.Close()
	equal(t, results.Tensors["class"].Value(), "[k]")

	stored := must(models.LoadStoredDefault(exports+"stored_default", nil))
	equal(t, must(stored.ServingDefault(background, models.StoredDefaultServingDefaultInputs{X: 2})), "{{[a b c] [[0 2 3]]} 6}")
	equal(t, must(stored.ServingDefault(background, models.StoredDefaultServingDefaultInputs{X: 2, Scale: &five})).Y, "10")
}

func TestSparseAndRagged(t *testing.T) {
	odd := must(models.LoadOdd(exports+"odd", nil))
	sparse := tf.SparseTensor[[]float32]{Indices: [][]int64{{0, 1}, {1, 2}}, Values: []float32{3, 4}, DenseShape: []int64{2, 3}}
	out := must(odd.Sparse(background, models.OddSparseInputs{X: sparse}))
	equal(t, []any{out.Sums.Value(), out.Twice}, "[[3 4] {[[0 1] [1 2]] [6 8] [2 3]}]")
	empty := tf.SparseTensor[[]float32]{DenseShape: []int64{1, 3}}
	equal(t, must(odd.Sparse(background, models.OddSparseInputs{X: empty})).Twice, "{[] [] [1 3]}")
	rows := tf.RaggedTensor[[]int32]{FlatValues: []int32{1, 2, 3}, NestedRowSplits: [][]int64{{0, 2, 2, 3}}}
	equal(t, must(odd.Ragged(background, models.OddRaggedInputs{X: rows})), "{{[2 3 4] [[0 2 2 3]]} [3 0 3]}")
	next := must(odd.Model.Call(background, "narrow", map[string]any{"x": rows})).Ragged["next"]
	equal(t, []any{next.FlatValues.Value(), next.NestedRowSplits}, "[[2 3 4] [[0 2 2 3]]]")
}

func TestErrorsNameTheSignatureAndTheInput(t *testing.T) {
	model := must(tf.LoadSavedModel(exports+"odd", serve, nil))
	type inputs = map[string]any
	sparse := func(column, width int64) inputs {
		return inputs{"x": tf.SparseTensor[[]float32]{Indices: [][]int64{{0, column}}, Values: []float32{1}, DenseShape: []int64{1, width}}}
	}
	ragged := func(splits ...[]int64) inputs {
		return inputs{"x": tf.RaggedTensor[[]int32]{FlatValues: []int32{1}, NestedRowSplits: splits}}
	}
	with := func(x any) inputs { return inputs{"class": []string{"a"}, "input:0": x} }
	for _, c := range []struct {
		key    string
		inputs inputs
		words  string
	}{
		{"serving_default", inputs{"clas": 1}, `has no input "clas"; its inputs are ["class" "input:0" "scale"]`},
		{"serving_default", inputs{"class": []string{}}, `needs the input "input:0"`},
		{"serving_default", with([]float32{1, 2}), `"input:0" of the signature "serving_default" must have the shape [?, 2], not [2]`},
		{"serving_default", with([][]int32{{1, 2}}), "must be float, not int32"},
		{"serving_default", with([][]float32{{1, 2}, {3}}), "differ in length"},
		{"serving_default", with(nil), "nil"},
		{"serving_default", with((*tf.Tensor)(nil)), "nil"},
		{"sparse", inputs{"x": (*tf.SparseTensor[[]float32])(nil)}, `"x"`},
		{"sparse", inputs{"x": row}, "must be sparse, not dense"},
		{"sparse", sparse(3, 3), "do not fit together"},
		{"sparse", sparse(1, 4), "the shape [?, 3], not [1, 4]"},
		{"ragged", ragged([]int64{0, 2}), "do not fit together"},
		{"ragged", ragged([]int64{0, 2, 1}), "do not fit together"},
		{"ragged", ragged(), "1 lists of row splits"},
	} {
		_, err := model.Call(background, c.key, c.inputs)
		fails(t, err, tf.InvalidArgument, `signature "`+c.key+`"`, c.words)
	}
	_, err := model.Call(background, "serve", nil)
	fails(t, err, tf.NotFound, `no signature "serve"`, `"sparse"`)
	in := struct {
		X *tf.Tensor `tf:"self"`
	}{must(tf.NewTensor(1.0))}
	fails(t, model.CallStruct(background, "close", &in, &struct {
		N string `tf:"count"`
	}{}), tf.InvalidArgument, `output "count"`, "int32, not a string")
	fails(t, model.CallStruct(background, "close", in, nil), tf.InvalidArgument, "a pointer to a struct")
	for _, value := range []any{uint64(1 << 63), 1i, []any{"a", 1}, 1e39, nil, [][]int{{1}}} {
		_, err := tf.Example{"f": value}.Serialize()
		fails(t, err, tf.InvalidArgument, `the feature "f"`)
	}
}

func TestLoadingNamesAllThatDiffers(t *testing.T) {
	_, err := models.LoadOdd(exports+"retrained", nil)
	fails(t, err, tf.FailedPrecondition,
		"does not fit the client Odd",
		`the signature "ragged" is gone`,
		`the input "input:0" of the signature "serving_default" is float [?, 3], not float [?, 2]`,
		`the output "class" of the signature "serving_default" is int64 [?], not string [?]`,
		`the input "weights" of the signature "sparse" is new and has no default`)
}

func TestErrorsGiveTheirLikelyCause(t *testing.T) {
	lost := must(tf.LoadSavedModel(exports+"lost", serve, nil))
	_, err := lost.Call(background, "serving_default", map[string]any{"inputs": expected.Image.Pixels})
	fails(t, err, tf.FailedPrecondition, "Keras 3", "model.export")
	_, err = lost.Variables(must(tf.NewContext(nil)))
	fails(t, err, tf.FailedPrecondition, "Keras 3")
	_, err = tf.LoadSavedModel(exports+"unknown_op", serve, nil)
	fails(t, err, tf.NotFound, "op SecretMul", "LoadLibrary")
}

func TestAModelWithoutTagsKeepsItsRefsThroughASave(t *testing.T) {
	legacy, two := must(models.LoadLegacy(exports+"legacy", nil)), models.LegacyServingDefaultInputs{X: 2}
	equal(t, must(legacy.ServingDefault(background, two)), "{3}")
	_, err := legacy.Model.Variables(must(tf.NewContext(nil)))
	fails(t, err, tf.Unimplemented, "total is a ref")
	folder := t.TempDir()
	check(legacy.Model.Save(folder))
	equal(t, must(must(models.LoadLegacy(folder, nil)).ServingDefault(background, two)), "{5}")
	equal(t, reflect.ValueOf(must(tf.LoadSavedModel(exports+"text", serve, nil)).Signatures).MapKeys(), "[serving_default]")
}

func TestAContextStopsACall(t *testing.T) {
	ctx, cancel := context.WithTimeout(background, 50*time.Millisecond)
	defer cancel()
	_, err := must(tf.LoadSavedModel(exports+"blocking", serve, nil)).Call(ctx, "serving_default", map[string]any{"x": float32(1)})
	if !errors.Is(err, context.DeadlineExceeded) {
		t.Error(err)
	}
	text := must(models.LoadText(exports+"text", nil))
	must(text.Model.Variables(must(tf.NewContext(nil))))
	text.Close()
	if _, err := text.ServingDefault(background, examples()); !errors.Is(err, tf.ErrClosed) {
		t.Error(err)
	}
}
