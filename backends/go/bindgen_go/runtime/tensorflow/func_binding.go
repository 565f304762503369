package tensorflow

import "slices"

// A binding says how one call of an op passes its functions and the values that they captured.
type binding struct {
	attrs    []Attr             // with each function compiled for this call
	captures map[int][]captured // by input: the values to append to that list
	library  []*funcDef
	looped   int // how many of those values the op also returns, at the end of its outputs
}

// captureInput returns the list input whose tensors become the last arguments of the function in
// this attr, or -1. OpDefs do not say which it is, but they name it by convention.
func (def *opDef) captureInput(attr string) int {
	// These split that list among the functions, or mix gradients into it.
	if def.attrIndex("other_arguments_lengths") >= 0 || def.name == "SymbolicGradient" {
		return -1
	}
	names := []string{attr + "_other_arguments", attr + "_other_args", "other_arguments", "captured_inputs", "captured_tensors"}
	switch attr {
	case "f", "then_branch", "else_branch", "branches", "cond", loopBodyAttr:
		names = append(names, "args", "input", "inputs")
	}
	for _, name := range names {
		isMatch := func(arg argDef) bool { return arg.name == name && arg.typesAttr >= 0 }
		if index := slices.IndexFunc(def.inputs, isMatch); index >= 0 {
			return index
		}
	}
	return -1
}

const loopBodyAttr = "body"

// isLoop reports whether the op, like While and For, feeds its body's results back to it.
func (def *opDef) isLoop() bool {
	input := def.captureInput(loopBodyAttr)
	return input >= 0 && def.attrIndex(loopBodyAttr) >= 0 &&
		len(def.outputs) == 1 && def.outputs[0].typesAttr == def.inputs[input].typesAttr
}

func funcsIn(value any) []*Func {
	if f, ok := value.(*Func); ok {
		return []*Func{f}
	}
	funcs, _ := value.([]*Func)
	return funcs
}

// bindFuncs gives all functions that share an input, as the branches of If do, the same captures.
func bindFuncs(def *opDef, attrs []Attr) (binding, error) {
	b := binding{attrs: slices.Clone(attrs), captures: map[int][]captured{}}
	// Graphs pass attrs in random order, which must not decide the order of the captures.
	slices.SortStableFunc(b.attrs, func(x, y Attr) int { return def.attrIndex(x.Name) - def.attrIndex(y.Name) })
	if err := b.gather(def); err != nil {
		return binding{}, err
	}
	if def.isLoop() {
		b.looped = len(b.captures[def.captureInput(loopBodyAttr)])
	}
	for i, attr := range b.attrs {
		compile := func(f *Func) (compiled *Func, err error) {
			if compiled = f; f.source != nil {
				compiled, err = f.source.compile(b.captures[def.captureInput(attr.Name)], b.looped > 0 && attr.Name == loopBodyAttr)
			}
			if err == nil {
				b.library = append(b.library, compiled.library...)
			}
			return compiled, err
		}
		var err error
		switch value := attr.Value.(type) {
		case *Func:
			b.attrs[i].Value, err = compile(value)
		case []*Func:
			b.attrs[i].Value, err = convertAll(value, compile)
		case []Shape:
			if attr.Name == "output_shapes" && len(value) > 0 {
				b.attrs[i].Value = append(slices.Clip(value), make([]Shape, b.looped)...)
			}
		}
		if err != nil {
			return binding{}, attrError(attr.Name, err)
		}
	}
	return b, nil
}

func (b *binding) gather(def *opDef) error {
	type passed struct {
		input int
		value captureKey
	}
	seen := map[passed]bool{}
	for _, attr := range b.attrs {
		for _, f := range funcsIn(attr.Value) {
			if f == nil {
				return attrError(attr.Name, errNilFunc)
			}
			if f.source == nil {
				continue
			}
			input := def.captureInput(attr.Name)
			for _, value := range f.source.body.captures {
				if input < 0 {
					return attrError(attr.Name, invalidf("%s cannot pass captured values to its function; make them parameters", def.name))
				}
				if key := (passed{input, value.key()}); !seen[key] {
					seen[key] = true
					b.captures[input] = append(b.captures[input], value)
				}
			}
		}
	}
	return nil
}
