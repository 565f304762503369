package runtime_test

import (
	"math"
	"os"
	"strings"
	"testing"

	tf "tfsdk/tensorflow"
	"tfsdk/tensorflow/op"
)

// reread stores value in an attr that no op declares, which may therefore be of any kind.
func reread(value any) any {
	node := must(tf.NewGraph().AddOperation(tf.OpSpec{Type: "NoOp", Attrs: map[string]any{"_any": value}}))
	return must(node.Attr("_any"))
}

func TestAttrsReadBack(t *testing.T) {
	long := strings.Repeat("x", 20000)
	for _, value := range []any{
		"", "a\x00\xff", long, int64(0), int64(math.MinInt64), float32(0), float32(math.Inf(-1)), true, false, tf.Uint4,
		tf.Shape{}, tf.ScalarShape(), tf.MakeShape(0, -1, 1<<40), tf.NamedFunc("f"),
		[]string{""}, []string{"", long, "b"}, []int64{0, -1, math.MaxInt64}, []float32{0, 0.1}, []bool{false, true},
		types{tf.Float, tf.Variant}, []tf.Shape{{}, tf.ScalarShape(), tf.MakeShape(-1, 2)},
		[]*tf.Func{tf.NamedFunc("f"), tf.NamedFunc("g")},
	} {
		equal(t, reread(value), value)
	}
}

func TestTensorAttrsReadBack(t *testing.T) {
	contents := []any{float32(1.5), [][]int64{{1}, {2}}, []string{"", "a\x00"}, []bool{}}
	var all []*tf.Tensor
	for _, content := range contents {
		all = append(all, tensor(content))
		equal(t, reread(tensor(content)).(*tf.Tensor).Value(), content)
	}
	list := reread(all).([]*tf.Tensor)
	for i, content := range contents {
		equal(t, list[i].Value(), content)
	}
	literal := tf.TensorLiteral{DataType: tf.Int16, Shape: []int64{2}, Content: "\x01\x00\xff\xff"}
	equal(t, reread(literal).(*tf.Tensor).Value(), []int16{1, -1})
}

func TestEmptyListsAreNilSlicesOfTheirType(t *testing.T) {
	must(tf.LoadLibrary(os.Getenv("OP_LIBRARY")))
	attrs := map[string]any{
		"strings": []string(nil), "ints": []int64(nil), "floats": []float32(nil), "bools": []bool(nil),
		"types": types(nil), "shapes": []tf.Shape(nil), "tensors": []*tf.Tensor(nil), "funcs": []*tf.Func(nil),
	}
	node := must(tf.NewGraph().AddOperation(tf.OpSpec{Type: "EveryList", Attrs: attrs}))
	for name, want := range attrs {
		equal(t, must(node.Attr(name)), want)
	}
}

func TestTypedAndMissingAttrs(t *testing.T) {
	s := op.NewScope()
	node := op.Placeholder(s, tf.Double).Op
	equal(t, must(tf.AttrAs[tf.DataType](node, "dtype")), tf.Double)
	equal(t, must(tf.AttrAs[tf.Shape](node, "shape")).NumDimensions(), -1)
	fails(t, errOf(tf.AttrAs[int64](node, "dtype")), tf.InvalidArgument, "not int64")
	fails(t, errOf(tf.AttrAs[string](node, "absent")), tf.InvalidArgument, "no attr named 'absent'")
}
