package runtime_test

import (
	"bytes"
	"io"
	"math"
	"math/rand"
	"reflect"
	"runtime/debug"
	"strings"
	"testing"

	tf "tfsdk/tensorflow"
	"tfsdk/tensorflow/eager"
)

func TestTensorsKeepTypeShapeAndValue(t *testing.T) {
	ctx := newContext(t)
	for _, c := range []struct {
		value any
		dtype tf.DataType
		shape []int64
	}{
		{true, tf.Bool, nil},
		{int8(-8), tf.Int8, nil},
		{[]int16{-16}, tf.Int16, []int64{1}},
		{[]int32{}, tf.Int32, []int64{0}},
		{int64(math.MinInt64), tf.Int64, nil},
		{[]byte("abc"), tf.Uint8, []int64{3}},
		{uint16(16), tf.Uint16, nil},
		{uint32(32), tf.Uint32, nil},
		{uint64(math.MaxUint64), tf.Uint64, nil},
		{[][]float32{{1, 2, 3}, {4, 5, 6}}, tf.Float, []int64{2, 3}},
		{[][][]float64{{{1}, {2}}, {{3}, {4}}}, tf.Double, []int64{2, 2, 1}},
		{[][]float32{{}, {}}, tf.Float, []int64{2, 0}},
		{[][]string{}, tf.String, []int64{0, 0}},
		{complex64(1 + 2i), tf.Complex, nil},
		{[]complex128{3i}, tf.Complex128, []int64{1}},
		{"", tf.String, nil},
		{[][]string{{"a\x00b", ""}, {"\xff", strings.Repeat("long", 99)}}, tf.String, []int64{2, 2}},
		{[]tf.Float16{tf.NewFloat16(1.5)}, tf.Half, []int64{1}},
		{tf.NewBFloat16(-2), tf.Bfloat16, nil},
	} {
		made := tensor(c.value)
		equal(t, []any{made.DataType(), made.Shape(), made.Value()}, []any{c.dtype, c.shape, c.value})
		equal(t, tf.TypeOf(c.dtype, c.shape), reflect.TypeOf(c.value))
		equal(t, value(eager.Identity(ctx, handle(made))), c.value)
	}
}

func TestArraysAndNamedTypes(t *testing.T) {
	type celsius float32
	equal(t, tensor([2][2]int32{{1, 2}, {3, 4}}).Value(), [][]int32{{1, 2}, {3, 4}})
	equal(t, tensor([][1][]celsius{{{1, 2}}, {{3, 4}}}).Value(), [][][]float32{{{1, 2}}, {{3, 4}}})
	equal(t, tensor([2]string{"a", "b"}).Value(), []string{"a", "b"})
	equal(t, tensor([][3]bool{}).Shape(), []int64{0, 3})
}

func TestValueIsACopyWithSeparateRows(t *testing.T) {
	made := tensor([][]int32{{1}, {2}})
	rows := made.Value().([][]int32)
	rows[0] = append(rows[0], 9)
	rows[0][0] = 7
	equal(t, rows[1], []int32{2})
	equal(t, made.Value(), [][]int32{{1}, {2}})
}

func TestStringsOutliveTheirSource(t *testing.T) {
	text := strings.Repeat("x", 100)
	source := handle([]string{text, "y"})
	picked := must(eager.Gather(newContext(t), source, handle([]int32{0})))
	source.Close()
	handle([]string{strings.Repeat("z", 100), "y"})
	equal(t, value(picked, nil), []string{text})
}

func TestReshape(t *testing.T) {
	made := tensor([]string{"a", "b"})
	check(made.Reshape([]int64{2, 1}))
	equal(t, value(eager.Identity(newContext(t), handle(made))), [][]string{{"a"}, {"b"}})
	fails(t, made.Reshape([]int64{3}), tf.InvalidArgument, "differ")
}

func TestReadAndWriteContents(t *testing.T) {
	var buffer bytes.Buffer
	equal(t, must(tensor([]int16{1, -2}).WriteContentsTo(&buffer)), int64(4))
	equal(t, must(tf.ReadTensor(tf.Qint16, []int64{1, 2}, &buffer)).Value(), [][]int16{{1, -2}})
	equal(t, must(tf.ReadTensor(tf.Bool, []int64{2}, strings.NewReader("\x00\x07"))).Value(), []bool{false, true})
	fails(t, errOf(tf.ReadTensor(tf.Float, []int64{2}, strings.NewReader("abc"))), io.ErrUnexpectedEOF, "")
	fails(t, errOf(tensor("a").WriteContentsTo(&buffer)), tf.InvalidArgument, "string")
}

func TestFlatData(t *testing.T) {
	made := must(tf.FromSlice([]float32{1, 2, 3, 4}, 2, 2))
	equal(t, made.Value(), [][]float32{{1, 2}, {3, 4}})
	equal(t, must(tf.ToSlice[float32](made)), []float32{1, 2, 3, 4})
	equal(t, must(tf.AppendTo([]string{"a"}, must(tf.FromSlice([]string{"b", ""})))), []string{"a", "b", ""})
	fails(t, errOf(tf.ToSlice[int32](made)), tf.InvalidArgument, "float tensor as int32")
	fails(t, errOf(tf.FromSlice([]bool{true}, 2)), tf.InvalidArgument, "has 2 elements")
}

func TestShape(t *testing.T) {
	describe := func(s tf.Shape) []any {
		return []any{s.String(), s.NumDimensions(), s.Size(1), s.IsFullySpecified(), errOf(s.ToSlice()) == nil}
	}
	equal(t, describe(tf.Shape{}), []any{"?", -1, int64(-1), false, false})
	equal(t, describe(tf.ScalarShape()), []any{"[]", 0, int64(-1), true, true})
	equal(t, describe(tf.MakeShape(-1, 2)), []any{"[?, 2]", 2, int64(2), false, true})
}

func TestRowsOfAValueSurviveCollections(t *testing.T) {
	defer debug.SetGCPercent(debug.SetGCPercent(1))
	const rows = 2000
	var kept [][][]int32
	for round := int32(0); round < 300; round++ {
		cube := make([][][]int32, rows)
		for i := range cube {
			cube[i] = [][]int32{{round}, {int32(i)}}
		}
		source := tensor(cube)
		kept = append(kept, source.Value().([][][]int32)[rows-1])
		source.Close()
	}
	for round, last := range kept {
		equal(t, last, [][]int32{{int32(round)}, {rows - 1}})
	}
}

func bitsOf(value float32) uint32 {
	if value != value {
		return math.MaxUint32
	}
	return math.Float32bits(value)
}

// checkHalfType compares every bit pattern, and the rounding of many floats, with TensorFlow's Cast.
func checkHalfType[T interface {
	tf.Element
	Float32() float32
}](t *testing.T, dtype tf.DataType, fromBits func(uint16) T, round func(float32) T) {
	ctx := newContext(t)
	all := make([]T, 1<<16)
	for bits := range all {
		all[bits] = fromBits(uint16(bits))
	}
	floats := value(eager.Cast(ctx, handle(all), tf.Float)).([]float32)
	random := rand.New(rand.NewSource(1))
	for i, half := range all {
		if bitsOf(half.Float32()) != bitsOf(floats[i]) {
			t.Fatalf("%#x reads as %v, want %v", i, half, floats[i])
		}
		tie := float32((float64(half.Float32()) + float64(all[(i+1)%len(all)].Float32())) / 2)
		floats = append(floats, tie, math.Float32frombits(random.Uint32()))
	}
	floats = append(floats, 65519.99, 65520)
	for i, want := range value(eager.Cast(ctx, handle(floats), dtype)).([]T) {
		// TensorFlow may flush what is subnormal as a float32.
		if got := round(floats[i]); bitsOf(got.Float32()) != bitsOf(want.Float32()) && !(math.Abs(float64(floats[i])) < 0x1p-126) {
			t.Fatalf("%v rounds to %v, want %v", floats[i], got, want)
		}
	}
}

func TestHalfTypesAgreeWithTensorFlow(t *testing.T) {
	checkHalfType(t, tf.Half, func(bits uint16) tf.Float16 { return tf.Float16{Bits: bits} }, tf.NewFloat16)
	checkHalfType(t, tf.Bfloat16, func(bits uint16) tf.BFloat16 { return tf.BFloat16{Bits: bits} }, tf.NewBFloat16)
}
