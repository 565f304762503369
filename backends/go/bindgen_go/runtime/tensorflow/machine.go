package tensorflow

import (
	"sync"
)

// A machine carries out the steps of rules and replays, either at once or in a graph.
//
// A value there is nil, a bool, int64, float64, string, *Func, tensor, or a []any of values. A tensor
// is a *TensorHandle or an Output, and a data type is its number.
type machine interface {
	// apply takes a tensor or a list for each input of the op, and returns the same for each output.
	apply(def *opDef, inputs []any, attrs []Attr) ([]any, error)
	constant(value any, dtype DataType) (any, error)
	// check makes the guarded op fail unless a bool tensor is true.
	check(condition any, message string) error
	// place has later ops run on a device, unless it is "". It returns what will undo that.
	place(device string) string
}

// applyOne applies an op that has one output, and no lists or attrs.
func applyOne(m machine, opType string, inputs ...any) (any, error) {
	def, err := lookUpOp(opType)
	if err != nil {
		return nil, err
	}
	outputs, err := m.apply(def, inputs, nil)
	if err != nil {
		return nil, err
	}
	return outputs[0], nil
}

// A placement is the device of a machine. undoPlacement stands for no device.
type placement struct{ device *string }

const undoPlacement = "\x00"

func (p placement) place(device string) string {
	earlier := *p.device
	switch device {
	case "":
		return ""
	case undoPlacement:
		device = ""
	}
	if *p.device = device; earlier == "" {
		return undoPlacement
	}
	return earlier
}

// An eagerMachine closes what it has made at each sweep. What must last longer is retained.
type eagerMachine struct {
	placement
	ctx      Context
	tidy     *tidyScope // of the caller, for the results
	made     []*TensorHandle
	operands []Operand
}

func newEagerMachine(ctx *Context) *eagerMachine {
	m := &eagerMachine{ctx: *ctx, tidy: ctx.tidy}
	m.ctx.tidy, m.ctx.takesHeld, m.placement = nil, true, placement{&m.ctx.device}
	return m
}

func (m *eagerMachine) sweep() {
	closeAll(m.made)
	m.made = emptied(m.made)
}

func (m *eagerMachine) apply(def *opDef, inputs []any, attrs []Attr) ([]any, error) {
	if err := m.ctx.acquire(); err != nil {
		return nil, err
	}
	defer m.ctx.shared.release()
	m.operands = m.operands[:0]
	for _, input := range inputs {
		if list, isList := input.([]any); isList {
			m.operands = append(m.operands, TensorHandleList(itemsOf[*TensorHandle](list)))
		} else {
			h, _ := input.(*TensorHandle)
			m.operands = append(m.operands, h)
		}
	}
	call := m.ctx.newCall(def, attrs)
	defer call.recycle()
	if err := call.perform(m.operands); err != nil {
		return nil, err
	}
	m.made = append(m.made, call.outputs...)
	outputs := make([]any, len(def.outputs))
	for i := range outputs {
		outputs[i] = argumentOf(&def.outputs[i], call.output(i))
	}
	return outputs, nil
}

// argumentOf returns the tensors of an input or output as a value.
func argumentOf[T any](arg *argDef, tensors []T) any {
	if arg.isList() {
		return listOf(tensors)
	}
	return tensors[0]
}

// constants holds small tensors by their type, shape and content, since rules ask for the same
// few again and again.
var constants struct {
	sync.RWMutex
	handles map[string]*TensorHandle
}

const maxConstants, maxConstantBytes = 4096, 128

func (m *eagerMachine) constant(value any, dtype DataType) (any, error) {
	var room [maxConstantBytes]byte
	key := appendPlain(append(room[:0], byte(dtype)), value)
	constants.RLock()
	h := constants.handles[string(key)]
	constants.RUnlock()
	if h != nil {
		return h, nil
	}
	t, err := tensorFromPlain(value, dtype)
	if err != nil {
		return nil, err
	}
	defer t.Close()
	if h, err = NewTensorHandle(t); err != nil {
		return nil, err
	}
	if len(key) > maxConstantBytes {
		m.made = append(m.made, h)
		return h, nil
	}
	constants.Lock()
	defer constants.Unlock()
	if constants.handles == nil || len(constants.handles) >= maxConstants {
		constants.handles = map[string]*TensorHandle{}
	}
	constants.handles[string(key)] = h
	return h, nil
}

func (m *eagerMachine) check(condition any, message string) error {
	holds, err := condition.(*TensorHandle).Value()
	if err == nil && holds != true {
		return invalidf("%s", message)
	}
	return err
}

// export returns a handle that the caller alone has, for a tensor that the runtime holds.
func (m *eagerMachine) export(tensor any) (*TensorHandle, error) {
	h := tensor.(*TensorHandle)
	shared, err := h.share()
	if err != nil {
		return nil, err
	}
	return shared, m.ctx.tape.recordCopy(h, shared)
}

func (m *eagerMachine) exportGradient(gradient any, mayBeSparse bool) (_ Gradient, err error) {
	if !mayBeSparse {
		gradient, err = dense(m, gradient)
	}
	if gradient == nil || err != nil {
		return Gradient{}, err
	}
	parts, err := convertAll(flattened([]any{gradient}), m.export)
	if m.tidy.add(parts...); err != nil {
		return Gradient{}, err
	}
	if len(parts) == 1 {
		return Gradient{Values: parts[0]}, nil
	}
	return Gradient{parts[0], parts[1], parts[2]}, nil
}

// retain keeps the handles in a value from being freed until release, even if they are closed.
func retain(value any) {
	switch value := value.(type) {
	case *TensorHandle:
		value.life.retain()
	case []any:
		for _, item := range value {
			retain(item)
		}
	}
}

func release(value any) {
	switch value := value.(type) {
	case *TensorHandle:
		value.release()
	case []any:
		for _, item := range value {
			release(item)
		}
	}
}

func dataTypeOfTensor(tensor any) DataType {
	if output, ok := tensor.(Output); ok {
		return output.DataType().withoutRef()
	}
	h, _ := tensor.(*TensorHandle)
	return h.DataType()
}

// dimsOf returns nil for an unknown rank.
func dimsOf(tensor any) (any, error) {
	if h, ok := tensor.(*TensorHandle); ok {
		return h.dims()
	}
	return plainOf(tensor.(Output).Shape()), nil
}
