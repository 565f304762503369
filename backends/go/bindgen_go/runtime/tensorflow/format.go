package tensorflow

import (
	"fmt"
	"reflect"
	"strconv"
	"strings"
	"unsafe"

	"tfsdk/tensorflow/internal/dims"
)

// Past maxShown elements, a tensor shows only the ends of each dimension.
const (
	maxShown  = 1000
	shownEnds = 3
)

// String formats the elements as nested lists, such as "[[1, 2], [3, 4]]".
// A large tensor shows only its corners, and then its type and shape.
func (t *Tensor) String() string {
	if err := t.acquire(); err != nil {
		return "<" + err.Error() + ">"
	}
	defer t.release()
	about := fmt.Sprintf("%s tensor of shape %v", t.dtype, MakeShape(t.shape...))
	if !t.hasElements() {
		if t.count() == 0 && len(t.shape) == 1 {
			return "[]"
		}
		return "<" + about + ">"
	}
	p := printer{t: t, isShort: t.count() > maxShown}
	if p.write(t.shape, 0); p.isShort {
		return p.text.String() + " (" + about + ")"
	}
	return p.text.String()
}

// String formats the value as [Tensor.String] does.
func (h *TensorHandle) String() string {
	if h.DataType().isHandle() {
		return "<" + h.dtype.Name() + ">"
	}
	t, err := h.ToTensor()
	if err != nil {
		return "<" + err.Error() + ">"
	}
	defer t.Close()
	return t.String()
}

// String gives the name, type and shape of the tensor, such as "MatMul:0 float [?, 4]".
func (p Output) String() string {
	if p.check() != nil {
		return "<no output>"
	}
	return fmt.Sprintf("%s:%d %s %v", p.Op.Name(), p.Index, p.DataType().withoutRef(), p.Shape())
}

type printer struct {
	t       *Tensor
	isShort bool
	shown   int
	text    strings.Builder
}

func (p *printer) write(shape []int64, start int64) {
	if len(shape) == 0 {
		p.shown++
		p.text.WriteString(p.element(start))
		return
	}
	p.text.WriteByte('[')
	for i, stride := int64(0), dims.Count(shape[1:]); i < shape[0]; i++ {
		if i > 0 {
			p.text.WriteString(", ")
		}
		switch {
		case p.shown >= maxShown && p.isShort:
			p.text.WriteString("...")
			i = shape[0]
		case p.isShort && i == shownEnds && shape[0] > 2*shownEnds:
			p.text.WriteString("...")
			i = shape[0] - shownEnds - 1
		default:
			p.write(shape[1:], start+i*stride)
		}
	}
	p.text.WriteByte(']')
}

func (p *printer) element(index int64) string {
	t := p.t
	if t.dtype == String {
		return strconv.Quote(string(t.strings()[index].Bytes()))
	}
	at := unsafe.Add(unsafe.Pointer(t.data), index*t.dtype.size())
	return strings.Trim(fmt.Sprint(reflect.NewAt(t.dtype.element(), at).Elem().Interface()), "()")
}
