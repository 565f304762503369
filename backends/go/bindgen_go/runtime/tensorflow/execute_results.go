package tensorflow

// #include "glue.h"
import "C"

import (
	"slices"

	"tfsdk/tensorflow/internal/limit"
)

func (def *opDef) checkResults(results []any) error {
	if len(results) != len(def.outputs) {
		return invalidf("got %d results, but the op has %d", len(results), len(def.outputs))
	}
	for i, result := range results {
		single, _ := result.(**TensorHandle)
		list, _ := result.(*[]*TensorHandle)
		if isList := def.outputs[i].isList(); (isList && list == nil) || (!isList && single == nil) {
			return invalidf("the result %s needs a **TensorHandle, or a *[]*TensorHandle if it is a list", def.outputs[i].name)
		}
	}
	return nil
}

// checkOutputCount keeps a wrong count from exhausting memory.
func checkOutputCount(count int64) error {
	if count < 0 || count > limit.MaxOutputs {
		return invalidf("an op cannot have %d outputs; the limit is %d", count, limit.MaxOutputs)
	}
	return nil
}

func (c *call) reserveOutputs() error {
	total := 0
	for i := range c.def.outputs {
		count := int64(1)
		if index := c.def.outputs[i].lengthAttr(); index >= 0 {
			if count = c.def.attrs[index].defaultCount; c.states[index].isSet {
				count = c.states[index].count
			}
			if err := checkOutputCount(count); err != nil {
				return err
			}
		}
		c.counts, total = append(c.counts, int32(count)), total+int(count)
	}
	c.summaries = resized(c.summaries, total)
	c.handles = append(c.handles, make([]*C.TFE_TensorHandle, total)...)
	return nil
}

// output returns the tensors of the output at this index.
func (c *call) output(index int) []*TensorHandle {
	return part(c.outputs, c.counts[len(c.def.inputs):], index)
}

func (c *call) adoptOutputs() error {
	outputs := c.handles[len(c.inputs):]
	if made := slices.Index(outputs, nil); made >= 0 {
		for _, output := range outputs {
			C.TFE_DeleteTensorHandle(output)
		}
		return invalidf("%s produced %d outputs, not %d", c.def.name, made, len(outputs))
	}
	for i, output := range outputs {
		summary := &c.summaries[i]
		dtype := DataType(summary.dtype)
		size := max(int64(summary.elements), 0)*dtype.size() + int64(summary.text_size)
		if c.ctx.shared.isAsync || dtype.isHandle() {
			size, c.hasHandles = guessedSize, c.hasHandles || dtype.isHandle()
			for _, input := range c.inputs {
				size = max(size, input.size)
			}
		}
		c.outputs = append(c.outputs, ownHandle(output, c.ctx.shared, dtype, size))
	}
	return nil
}

// dropLooped closes the captured values that a loop returns after its own results.
func (c *call) dropLooped() {
	if looped := c.funcs.looped; looped > 0 {
		kept := len(c.outputs) - looped
		closeAll(c.outputs[kept:])
		clear(c.outputs[kept:])
		c.outputs = c.outputs[:kept]
		c.counts[len(c.counts)-1] -= int32(looped)
	}
}

func closeAll(handles []*TensorHandle) {
	for _, h := range handles {
		h.Close()
	}
}

func (c *call) deliver(results []any) {
	rest, counts := c.outputs, c.counts[len(c.def.inputs):]
	for i, result := range results {
		switch result := result.(type) {
		case **TensorHandle:
			*result = rest[0]
		case *[]*TensorHandle:
			*result = append(make([]*TensorHandle, 0, counts[i]), rest[:counts[i]]...)
		}
		rest = rest[counts[i]:]
	}
}
