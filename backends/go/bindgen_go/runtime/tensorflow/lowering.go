package tensorflow

import "slices"

// TensorFlow runs the functions of a branch or loop on one device, and does not cancel a loop,
// unless it is told to expand the op into single nodes.
const (
	loweringAttr = "_lower_using_switch_merge"
	roundsAttr   = "parallel_iterations"
)

// isBranchOrLoop reports whether the op only chooses which of its functions run, and how often.
func (def *opDef) isBranchOrLoop() bool {
	uses := def.facts.Functions
	return def.isLoop() || len(uses) > 0 && uses[0].TakesOnlyThat &&
		(len(uses) > 1 || def.attrs[def.attrIndex(uses[0].Attr)].typ.isList)
}

// lowering returns the attrs that have a call expanded, or nil if that would change its meaning.
// inputs has the call's tensors without the captures. The first one keeps a loop's rounds in order.
func (def *opDef) lowering(attrs []Attr, inputs []any) []Attr {
	if !def.isBranchOrLoop() || len(inputs) == 0 {
		return nil
	}
	for _, use := range def.facts.Functions {
		funcs := funcsIn(findAttr(attrs, use.Attr))
		if len(funcs) == 0 || slices.ContainsFunc(funcs, func(f *Func) bool { return f == nil || f.def == nil }) {
			return nil
		}
		// The ops themselves take any tensor for a condition.
		if def.isLoop() && !use.ReturnsCaptures {
			if results, _ := funcs[0].resultSpecs(false); len(results) != 1 || !isCondition(results[0]) {
				return nil
			}
		}
	}
	if !def.isLoop() && def.inputs[0].dtype == 0 {
		sizes, _ := dimsOf(inputs[0])
		if !isCondition(TensorSpec{dataTypeOfTensor(inputs[0]), shapeOf(sizes)}) {
			return nil
		}
	}
	if def.attrIndex(roundsAttr) >= 0 && def.conductWith(attrs)&varies != 0 {
		return []Attr{{loweringAttr, true}, {roundsAttr, int64(1)}}
	}
	return []Attr{{loweringAttr, true}}
}

func isCondition(spec TensorSpec) bool { return spec.DataType == Bool && len(spec.Shape.dims) == 0 }
