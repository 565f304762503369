package tensorflow

// #include "glue.h"
import "C"

import "slices"

// length returns the number of tensors in an output.
func (c *call) length(arg *argDef) int64 {
	index := arg.lengthAttr()
	switch {
	case index < 0:
		return 1
	case c.states[index].isSet:
		return c.states[index].count
	}
	return c.def.attrs[index].defaultCount
}

func (c *call) reserveResults(results []any) error {
	total := 0
	for i, result := range results {
		arg := &c.def.outputs[i]
		single, _ := result.(**TensorHandle)
		list, _ := result.(*[]*TensorHandle)
		if isList := arg.lengthAttr() >= 0; (isList && list == nil) || (!isList && single == nil) {
			return invalidf("the result %s needs a **TensorHandle, or a *[]*TensorHandle if it is a list", arg.name)
		}
		if err := checkOutputCount(c.length(arg)); err != nil {
			return err
		}
		total += int(c.length(arg))
	}
	c.summaries = resized(c.summaries, total)
	c.handles = append(c.handles, make([]*C.TFE_TensorHandle, total)...)
	return nil
}

// An op that calls a function returns what that does, whatever its attrs promised.
func (c *call) checkOutputs(outputs []*C.TFE_TensorHandle) error {
	if made := slices.Index(outputs, nil); made >= 0 {
		return invalidf("%s produced %d outputs, not %d", c.def.name, made, len(outputs))
	}
	if !c.def.hasFuncs || len(c.def.outputs) != 1 || c.def.outputs[0].typesAttr < 0 {
		return nil
	}
	for i, promised := range c.states[c.def.outputs[0].typesAttr].types {
		if got := DataType(c.summaries[i].dtype); got != promised {
			return invalidf("output %d of %s is of type %s, not %s", i, c.def.name, got.Name(), promised.Name())
		}
	}
	return nil
}

func (c *call) deliver(results []any) error {
	outputs, next := c.handles[len(c.inputs):], 0
	if err := c.checkOutputs(outputs); err != nil {
		for _, output := range outputs {
			C.TFE_DeleteTensorHandle(output)
		}
		return err
	}
	take := func() *TensorHandle {
		next++
		return c.adopt(outputs[next-1], c.summaries[next-1])
	}
	for i, result := range results {
		switch result := result.(type) {
		case **TensorHandle:
			*result = take()
		case *[]*TensorHandle:
			list := make([]*TensorHandle, c.length(&c.def.outputs[i]))
			for j := range list {
				list[j] = take()
			}
			kept := len(list) - c.looped
			for _, h := range list[kept:] {
				h.Close()
			}
			*result = slices.Clip(list[:kept])
		}
	}
	return nil
}

// guessedSize is the least that is counted for memory that cannot be measured.
const guessedSize = 32 << 10

func (c *call) adopt(output *C.TFE_TensorHandle, summary C.tfgo_summary) *TensorHandle {
	dtype := DataType(summary.dtype)
	size := max(int64(summary.elements), 0)*dtype.size() + int64(summary.text_size)
	if c.context.isAsync || dtype == Resource || dtype == Variant {
		size = guessedSize
		for _, input := range c.inputs {
			size = max(size, input.size)
		}
	}
	return ownHandle(output, c.context, dtype, size)
}
