package tensorflow

import (
	"runtime"
	"sync"
)

// A frame is one call of a routine.
type frame struct {
	m     machine
	slots []any

	inputs []any // room for those of an op
	attrs  []Attr
}

func (f *frame) get(o operand) any {
	if o.slot < 0 {
		return o.literal
	}
	return f.slots[o.slot]
}

func (f *frame) getAll(operands []operand) []any {
	values := make([]any, len(operands))
	for i, o := range operands {
		values[i] = f.get(o)
	}
	return values
}

func (f *frame) run(b *block) (_ any, err error) {
	for i := range b.steps {
		step := &b.steps[i]
		if f.slots[step.target], err = step.run(f); err != nil {
			return nil, err
		}
	}
	return f.get(b.result), nil
}

var frames = sync.Pool{New: func() any { return new(frame) }}

func (r *routine) newFrame(m machine) *frame {
	f := frames.Get().(*frame)
	f.m, f.slots = m, resized(f.slots, r.slotCount)
	return f
}

func (f *frame) recycle() {
	f.m, f.slots = nil, emptied(f.slots)
	frames.Put(f)
}

// call runs a routine from outside the rules.
func (r *routine) call(m machine, bind func(*parameter) (any, error)) (_ any, err error) {
	f := r.newFrame(m)
	defer f.recycle()
	for i := range r.parameters {
		p := &r.parameters[i]
		if f.slots[p.slot], err = bind(p); err != nil {
			return nil, err
		}
	}
	// Plain values have no declared types, so a rule can index past a list, or add a string.
	defer func() {
		cause := recover()
		if mistake, ok := cause.(runtime.Error); ok {
			err = invalidf("a rule does not suit the inputs or attrs of this call: %w", mistake)
		} else if cause != nil {
			panic(cause)
		}
	}()
	return f.run(&r.body)
}

func (b *ruleBook) invoke(m machine, name string, args ...any) (any, error) {
	r, err := b.routine(name)
	if err != nil {
		return nil, err
	}
	return r.call(m, func(p *parameter) (any, error) { return args[p.position], nil })
}

// runGuard runs one of the op's guards on a call. input gives the tensor or list at an index.
func (def *opDef) runGuard(m machine, name string, attrs []Attr, input func(index int) any) error {
	guard, err := def.rules.routine(name)
	if err != nil {
		return err
	}
	_, err = guard.call(m, func(p *parameter) (any, error) {
		if p.source == fromInput {
			return input(p.position), nil
		}
		if index := def.attrIndex(p.name); index >= 0 {
			return plainOf(def.attrValue(index, attrs)), nil
		}
		return lackedAttr{}, nil
	})
	return err
}

func (b *ruleBook) invokeStep(name string, args []operand) func(*frame) (any, error) {
	find := sync.OnceValues(func() (*routine, error) { return b.routine(name) })
	return func(f *frame) (any, error) {
		r, err := find()
		if err != nil {
			return nil, err
		}
		inner := r.newFrame(f.m)
		for i, arg := range args {
			inner.slots[r.parameters[i].slot] = f.get(arg)
		}
		result, err := inner.run(&r.body)
		inner.recycle()
		return result, err
	}
}

func applyStep(opType string, inputs []operand, pairs []any) func(*frame) (any, error) {
	names, values := make([]string, len(pairs)), make([]operand, len(pairs))
	for i, pair := range pairs {
		names[i], values[i] = pair.([]any)[0].(string), operandOf(pair.([]any)[1])
	}
	return func(f *frame) (any, error) {
		def, err := lookUpOp(opType)
		if err != nil {
			return nil, err
		}
		f.attrs, f.inputs = f.attrs[:0], f.inputs[:0]
		for i, name := range names {
			index, value := def.attrIndex(name), f.get(values[i])
			if _, isLacked := value.(lackedAttr); isLacked {
				continue
			} else if index < 0 {
				return nil, def.noSuchAttr(name)
			}
			f.attrs = append(f.attrs, Attr{name, attrFromPlain(value, def.attrs[index].typ)})
		}
		for _, input := range inputs {
			f.inputs = append(f.inputs, f.get(input))
		}
		outputs, err := f.m.apply(def, f.inputs, f.attrs)
		clear(f.attrs)
		clear(f.inputs)
		if len(outputs) == 1 {
			return outputs[0], err
		}
		return outputs, err
	}
}

func branchStep(condition operand, then, otherwise block) func(*frame) (any, error) {
	return func(f *frame) (any, error) {
		if f.get(condition).(bool) {
			return f.run(&then)
		}
		return f.run(&otherwise)
	}
}

func eachStep(items, lists []operand, body block) func(*frame) (any, error) {
	return func(f *frame) (_ any, err error) {
		results := make([]any, len(f.get(lists[0]).([]any)))
		for i := range results {
			for j, item := range items {
				f.slots[item.slot] = f.get(lists[j]).([]any)[i]
			}
			if results[i], err = f.run(&body); err != nil {
				return nil, err
			}
		}
		return results, nil
	}
}

func traceStep(arguments int, like operand, body block) func(*frame) (any, error) {
	return func(f *frame) (any, error) {
		types := convertPlain(f.get(like), true, dataTypeOfTensor).([]DataType)
		return NewFunc(types, func(g *Graph, args []Output) ([]Output, error) {
			m := newGraphMachine(g, "")
			inner := frame{m: m, slots: f.slots}
			inner.slots[arguments] = listOf(args)
			results, err := inner.run(&body)
			if err != nil {
				return nil, err
			}
			return convertAll(results.([]any), m.output)
		})
	}
}
