package tensorflow

// #include "glue.h"
import "C"

type attrState struct {
	isSet, isInferred bool
	count             int64 // an int's value, or the length of a list or string
}

// prepare checks the arguments of the call, and puts them in the form that C takes.
func (c *call) prepare(inputs []Operand) (err error) {
	def := c.def
	if def.hasRefs {
		return errorf(Unimplemented, "an op with ref arguments runs only in a graph")
	}
	if len(inputs) != len(def.inputs) {
		return invalidf("got %d inputs, but the op has %d", len(inputs), len(def.inputs))
	}
	if def.hasFuncs {
		length := func(index int) int {
			list, _ := inputs[index].(TensorHandleList)
			return len(list)
		}
		if c.funcs, err = bindFuncs(def, c.given, length); err != nil {
			return err
		}
		c.given = append(emptied(c.given), c.funcs.attrs...)
	}
	c.states = resized(c.states, len(def.attrs))
	for i, input := range inputs {
		start := len(c.inputs)
		if err = c.addInput(i, input); err == nil {
			err = c.infer(&def.inputs[i], c.inputs[start:])
		}
		if err != nil {
			return prefixError("input "+def.inputs[i].name, err)
		}
		c.counts = append(c.counts, int32(len(c.inputs)-start))
	}
	// TensorFlow keeps the first value written to an attr.
	for i := len(c.given) - 1; i >= 0; i-- {
		if err := c.addAttr(c.given[i]); err != nil {
			return attrError(c.given[i].Name, err)
		}
	}
	return c.reserveOutputs()
}

func (c *call) addInput(index int, input Operand) error {
	arg := &c.def.inputs[index]
	if !arg.isList() {
		h, ok := input.(*TensorHandle)
		if !ok {
			return invalidf("the value must be a *TensorHandle")
		}
		return c.hold(arg, h)
	}
	list, ok := input.(TensorHandleList)
	if !ok {
		return invalidf("the value must be a TensorHandleList")
	}
	for _, h := range list {
		if err := c.hold(arg, h); err != nil {
			return err
		}
	}
	for _, value := range c.funcs.capturesOf(index) {
		if value.handle == nil {
			return invalidf("a function captured %s from a graph, so it cannot run eagerly", value.output.Op.Name())
		}
		if err := c.hold(arg, value.handle); err != nil {
			return prefixError("a captured value", err)
		}
	}
	return nil
}

func (c *call) hold(arg *argDef, h *TensorHandle) error {
	if h.isRef() {
		return c.holdVariable(arg, h.variable)
	}
	if h == nil || !c.ctx.takesHeld || !h.life.acquireHeld() {
		if err := h.acquire(); err != nil {
			return err
		}
	}
	c.inputs, c.handles = append(c.inputs, h), append(c.handles, h.c)
	c.hasHandles = c.hasHandles || h.dtype.isHandle()
	if !h.suits(c.ctx.shared) {
		return invalidf("the TensorHandle belongs to another Context; use CopyToDevice")
	}
	return nil
}

// holdVariable passes the variable itself where the op takes a resource, and elsewhere its value.
func (c *call) holdVariable(arg *argDef, v *Variable) error {
	if arg.dtype == Resource {
		return c.hold(arg, v.handle)
	}
	value, err := v.Read(c.ctx.untidy())
	if err != nil {
		return err
	}
	defer value.Close()
	return c.hold(arg, value)
}

// input returns the tensors of the input at this index.
func (c *call) input(index int) []*TensorHandle { return part(c.inputs, c.counts, index) }

// part returns the run at this index of values, which are cut into runs of the given lengths.
func part[T any](values []T, counts []int32, index int) []T {
	start := 0
	for _, count := range counts[:index] {
		start += int(count)
	}
	return values[start : start+int(counts[index])]
}

// infer sets the attrs that follow from an input. TensorFlow's own inference is wrong for lists.
func (c *call) infer(arg *argDef, handles []*TensorHandle) error {
	count := int64(len(handles))
	if index := arg.typeAttr; index >= 0 && count > 0 && !c.states[index].isSet {
		form := C.int(C.TFGO_TYPE_OF_INPUT)
		if c.def.hasLists {
			form = C.TFGO_TYPE
		}
		c.set(index, form, int64(handles[0].dtype), attrState{isInferred: true})
	}
	index := arg.lengthAttr()
	switch {
	case index < 0:
	case c.states[index].isSet:
		if c.states[index].count != count {
			return invalidf("the list has %d tensors, but must be as long as an earlier one, which has %d", count, c.states[index].count)
		}
	case index == arg.countAttr:
		c.set(index, C.TFGO_INT, count, attrState{isInferred: true, count: count})
	default:
		c.types = c.types[:0]
		for _, h := range handles {
			c.types = append(c.types, h.dtype)
		}
		start := len(c.encoder.b)
		c.encoder.err = nil
		putList(&c.encoder, typeKind, c.types, (*attrEncoder).putType)
		c.set(index, C.TFGO_PROTO, int64(len(c.encoder.b)-start), attrState{isInferred: true, count: count})
		return c.encoder.err
	}
	return nil
}

func (c *call) set(index int, form C.int, value int64, state attrState) {
	state.isSet = true
	c.states[index] = state
	c.mayVary = c.mayVary || form >= C.TFGO_INT
	c.attrs = append(c.attrs, C.tfgo_attr{name: c.def.attrs[index].cName, index: C.int(index), form: form, value: C.int64_t(value), length: C.int64_t(state.count)})
}

func (c *call) addAttr(attr Attr) (err error) {
	// The empty name is that of an option's zero value.
	if attr.Name == "" || attr.Name == gradientAttr {
		return nil
	}
	index := c.def.attrIndex(attr.Name)
	if index < 0 {
		return c.def.noSuchAttr(attr.Name)
	}
	wanted := c.def.attrs[index].typ
	raw, isRaw := attr.Value.(rawAttr)
	switch {
	case c.states[index].isInferred && !isRaw:
		return invalidf("the value follows from the inputs and cannot be set")
	case c.states[index].isSet:
		return nil
	case isRaw && wanted.kind != tensorKind:
		if attr.Value, err = raw.decode(wanted, nil); err != nil {
			return err
		}
	}
	// The commonest kinds spare TensorFlow the parsing, and the first three need no AttrValue.
	form, length := C.int(C.TFGO_PROTO), 0
	switch value := attr.Value.(type) {
	case int64:
		c.set(index, C.TFGO_INT, value, attrState{count: value})
		return wanted.check(attrType{kind: intKind})
	case bool:
		c.set(index, C.TFGO_BOOL, bit(value), attrState{})
		return wanted.check(attrType{kind: boolKind})
	case DataType:
		c.set(index, C.TFGO_TYPE, int64(value), attrState{})
		if err := value.check(); err != nil {
			return err
		}
		return wanted.check(attrType{kind: typeKind})
	case float32:
		form = C.TFGO_FLOAT
	case string:
		form, length = C.TFGO_STRING, len(value)
	}
	e, start := &c.encoder, len(c.encoder.b)
	if err := e.encode(attr.Value); err != nil {
		return err
	}
	c.set(index, form, int64(len(e.b)-start), attrState{count: int64(max(e.length, length))})
	if isRaw {
		return nil
	}
	return wanted.check(e.typ)
}

// rawAttrs returns every attr that the call sets, the inferred ones too.
func (c *call) rawAttrs() []Attr {
	attrs, protos := make([]Attr, len(c.attrs)), c.encoder.b
	for i, attr := range c.attrs {
		var e attrEncoder
		switch attr.form {
		case C.TFGO_INT:
			e.putInt(int64(attr.value))
		case C.TFGO_BOOL:
			e.putBool(attr.value != 0)
		case C.TFGO_TYPE, C.TFGO_TYPE_OF_INPUT:
			e.putType(DataType(attr.value))
		default:
			e.b, protos = protos[:attr.value], protos[attr.value:]
		}
		attrs[i] = Attr{c.def.attrs[attr.index].name, rawAttr(e.b)}
	}
	return attrs
}
