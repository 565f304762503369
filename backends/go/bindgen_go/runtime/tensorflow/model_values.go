package tensorflow

import (
	"math"
	"reflect"
	"slices"
)

// SparseTensor is a tensor that is zero but for Values, each at its row of Indices.
// V is a slice or *Tensor.
type SparseTensor[V any] struct {
	Indices    [][]int64
	Values     V
	DenseShape []int64
}

// RaggedTensor has rows of different lengths: row i is FlatValues[splits[i]:splits[i+1]]. There is
// a list of splits for each ragged dimension, the outermost first. V is a slice or *Tensor.
type RaggedTensor[V any] struct {
	FlatValues      V
	NestedRowSplits [][]int64
}

// A composite is a SparseTensor or RaggedTensor of any type.
type composite interface {
	split(p *port, made *owned) ([]*Tensor, error)
}

// owned lists the tensors that a call made, and closes when it is done.
type owned []*Tensor

func (o *owned) close() {
	for _, t := range *o {
		t.Close()
	}
}

// split turns a caller's value into a tensor for each of p.tensors. TensorFlow checks none of this.
func (p *port) split(value any, made *owned) ([]*Tensor, error) {
	if pointer := reflect.ValueOf(value); pointer.Kind() == reflect.Pointer && pointer.IsNil() {
		return nil, invalidf("%s is nil", p.subject)
	}
	if parts, ok := value.(composite); ok {
		return parts.split(p, made)
	}
	if err := p.checkLayout(DenseLayout); err != nil {
		return nil, err
	}
	t, err := made.convert(value, p.DType, p.Shape, p.subject)
	return []*Tensor{t}, err
}

func (p *port) checkLayout(given Layout) error {
	if given != p.Layout {
		return invalidf("%s must be %s, not %s", p.subject, layoutNames[p.Layout], layoutNames[given])
	}
	return nil
}

func (o *owned) convert(value any, dtype DataType, shape Shape, subject string) (t *Tensor, err error) {
	switch value := value.(type) {
	case *Tensor:
		return value, checkPart(value.DataType(), Shape{nonNil(value.Shape())}, dtype, shape, subject)
	case *TensorHandle:
		t, err = value.ToTensor()
	default:
		// A client's optional scalar is a pointer.
		if pointer := reflect.ValueOf(value); pointer.Kind() == reflect.Pointer && !pointer.IsNil() {
			value = pointer.Elem().Interface()
		}
		if t, err = NewTensor(value); err == nil {
			err = fillEmptyShape(t, shape)
		}
	}
	if *o = append(*o, t); err != nil {
		return nil, prefixError(subject, err)
	}
	return t, checkPart(t.dtype, Shape{nonNil(t.shape)}, dtype, shape, subject)
}

func nonNil(sizes []int64) []int64 {
	if sizes == nil {
		return []int64{}
	}
	return sizes
}

// fillEmptyShape supplies the sizes that an empty slice cannot show.
func fillEmptyShape(t *Tensor, wanted Shape) error {
	empty := slices.Index(t.shape, 0)
	if empty < 0 {
		return nil
	}
	shape := slices.Clone(t.shape)
	for i := empty + 1; i < len(shape); i++ {
		shape[i] = max(wanted.Size(i), 0)
	}
	return t.Reshape(shape)
}

func checkPart(dtype DataType, shape Shape, wantedType DataType, wanted Shape, subject string) error {
	if dtype != wantedType {
		return invalidf("%s must be %s, not %s", subject, wantedType.Name(), dtype.Name())
	}
	if !mayBeEqual(shape, wanted) {
		return invalidf("%s must have the shape %v, not %v", subject, wanted, shape)
	}
	return nil
}

func (s SparseTensor[V]) split(p *port, made *owned) ([]*Tensor, error) {
	if err := p.checkLayout(SparseLayout); err != nil {
		return nil, err
	}
	values, err := made.convert(s.Values, p.DType, MakeShape(-1), "a part of "+p.subject)
	if err != nil {
		return nil, err
	}
	isInside := func(index, size int64) bool { return 0 <= index && index < size }
	isOutside := func(row []int64) bool { return !slices.EqualFunc(row, s.DenseShape, isInside) }
	if int64(len(s.Indices)) != values.count() || slices.ContainsFunc(s.Indices, isOutside) || checkDims(s.DenseShape, 0) != nil {
		return nil, p.misfit()
	}
	if err := checkPart(p.DType, MakeShape(s.DenseShape...), p.DType, p.Shape, p.subject); err != nil {
		return nil, err
	}
	indices, err := made.convert(s.Indices, Int64, MakeShape(-1, int64(len(s.DenseShape))), p.subject)
	if err != nil {
		return nil, err
	}
	shape, err := made.convert(s.DenseShape, Int64, Shape{}, p.subject)
	return []*Tensor{indices, values, shape}, err
}

func (r RaggedTensor[V]) split(p *port, made *owned) ([]*Tensor, error) {
	if err := p.checkLayout(RaggedLayout); err != nil {
		return nil, err
	}
	if len(r.NestedRowSplits) != p.RaggedRank {
		return nil, invalidf("%s must have %d lists of row splits", p.subject, p.RaggedRank)
	}
	var flatShape Shape
	if len(p.Shape.dims) > p.RaggedRank {
		flatShape.dims = append([]int64{-1}, p.Shape.dims[p.RaggedRank+1:]...)
	}
	values, err := made.convert(r.FlatValues, p.DType, flatShape, "a part of "+p.subject)
	if err != nil {
		return nil, err
	}
	shape, parts := values.Shape(), make([]*Tensor, len(p.tensors))
	parts[0] = values
	for i := p.RaggedRank; i > 0; i-- {
		splits, dtype := r.NestedRowSplits[i-1], p.tensors[i].DataType()
		if len(shape) == 0 || len(splits) == 0 || splits[0] != 0 || splits[len(splits)-1] != shape[0] ||
			!slices.IsSorted(splits) || dtype == Int32 && shape[0] > math.MaxInt32 {
			return nil, p.misfit()
		}
		var value any = splits
		if dtype == Int32 {
			value = resizeInts[int32](splits)
		}
		if parts[i], err = made.convert(value, dtype, Shape{}, p.subject); err != nil {
			return nil, err
		}
		shape = append([]int64{int64(len(splits)) - 1, -1}, shape[1:]...)
	}
	return parts, checkPart(p.DType, Shape{shape}, p.DType, p.Shape, p.subject)
}

func (p *port) misfit() error { return invalidf("the parts of %s do not fit together", p.subject) }

func resizeInts[To, From int32 | int64](numbers []From) []To {
	resized := make([]To, len(numbers))
	for i, number := range numbers {
		resized[i] = To(number)
	}
	return resized
}

// A joiner is a pointer to a SparseTensor or RaggedTensor of any type.
type joiner interface {
	layout() Layout
	join(parts []*Tensor) error
}

func (*SparseTensor[V]) layout() Layout { return SparseLayout }
func (*RaggedTensor[V]) layout() Layout { return RaggedLayout }

func (s *SparseTensor[V]) join(parts []*Tensor) error {
	for i, target := range []any{&s.Indices, &s.Values, &s.DenseShape} {
		if err := store(target, parts[i]); err != nil {
			return err
		}
	}
	return nil
}

func (r *RaggedTensor[V]) join(parts []*Tensor) error {
	r.NestedRowSplits = make([][]int64, len(parts)-1)
	for i, part := range parts[1:] {
		if narrow, err := ToSlice[int32](part); err == nil {
			r.NestedRowSplits[i] = resizeInts[int64](narrow)
			part.Close()
		} else if err := store(&r.NestedRowSplits[i], part); err != nil {
			return err
		}
	}
	return store(&r.FlatValues, parts[0])
}

// join puts an output where the pointer target points, and takes the parts over.
func (p *port) join(target any, parts []*Tensor) (err error) {
	if joined, ok := target.(joiner); ok && joined.layout() == p.Layout {
		err = joined.join(parts)
	} else if ok || p.Layout != DenseLayout {
		err = invalidf("it is %s, which a %v cannot hold", p.describe(), reflect.TypeOf(target).Elem())
	} else {
		err = store(target, parts[0])
	}
	if err != nil {
		return prefixError(p.subject, err)
	}
	return nil
}

func store(target any, t *Tensor) error {
	if kept, ok := target.(**Tensor); ok {
		*kept = t
		return nil
	}
	defer t.Close()
	value, err := t.Decode()
	if err != nil {
		return err
	}
	to, from := reflect.ValueOf(target).Elem(), reflect.ValueOf(value)
	if !from.Type().AssignableTo(to.Type()) {
		return invalidf("it is a %v, not a %v", from.Type(), to.Type())
	}
	to.Set(from)
	return nil
}
