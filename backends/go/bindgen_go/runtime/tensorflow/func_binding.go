package tensorflow

import "slices"

// A binding says how one call of an op passes its functions and the values that they captured.
type binding struct {
	attrs    []Attr       // with each function compiled for this call
	captures [][]captured // by input: the values to append to that list
	defs     []*funcDef
	looped   int // how many of those values the op also returns, at the end of its outputs
}

func (b *binding) capturesOf(input int) []captured {
	if b.captures == nil {
		return nil
	}
	return b.captures[input]
}

func (def *opDef) funcUse(attr string) FuncUse {
	for _, use := range def.facts.Functions {
		if use.Attr == attr {
			return use
		}
	}
	return FuncUse{Attr: attr}
}

// isLoop reports whether the op feeds the results of a function back to it.
func (def *opDef) isLoop() bool {
	return slices.ContainsFunc(def.facts.Functions, func(use FuncUse) bool { return use.ReturnsCaptures })
}

func funcsIn(value any) []*Func {
	if f, ok := value.(*Func); ok {
		return []*Func{f}
	}
	funcs, _ := value.([]*Func)
	return funcs
}

// bindFuncs gives all functions that share an input, as the branches of If do, the same captures.
// length gives the number of tensors in an input list.
func bindFuncs(def *opDef, attrs []Attr, length func(input int) int) (binding, error) {
	b := binding{attrs: slices.Clone(attrs), captures: make([][]captured, len(def.inputs))}
	// Graphs pass attrs in random order, which must not decide the order of the captures.
	slices.SortStableFunc(b.attrs, func(x, y Attr) int { return def.attrIndex(x.Name) - def.attrIndex(y.Name) })
	if err := b.gather(def); err != nil {
		return binding{}, err
	}
	for _, use := range def.facts.Functions {
		if use.ReturnsCaptures {
			input := def.inputIndex(use.Captures)
			b.looped = len(b.captures[input])
			b.completeLoopShapes(use, length(input))
		}
		if err := b.inferResults(def, use, length); err != nil {
			return binding{}, attrError(use.ResultTypes, err)
		}
	}
	for i, attr := range b.attrs {
		compile := func(f *Func) (*Func, error) { return b.compile(def, def.funcUse(attr.Name), f) }
		var err error
		switch value := attr.Value.(type) {
		case *Func:
			b.attrs[i].Value, err = compile(value)
		case []*Func:
			b.attrs[i].Value, err = convertAll(value, compile)
		}
		if err != nil {
			return binding{}, attrError(attr.Name, err)
		}
	}
	return b, nil
}

func (b *binding) gather(def *opDef) error {
	for _, attr := range b.attrs {
		for _, f := range funcsIn(attr.Value) {
			if f == nil {
				return attrError(attr.Name, errNilFunc)
			}
			if f.source == nil || len(f.source.body.captures) == 0 {
				continue
			}
			input := def.inputIndex(def.funcUse(attr.Name).Captures)
			if input < 0 {
				return attrError(attr.Name, invalidf("%s cannot pass captured values to its function; make them parameters", def.name))
			}
			b.captures[input] = union(b.captures[input], f.source.body.captures)
		}
	}
	return nil
}

func union(values, more []captured) []captured {
	if values == nil {
		return slices.Clip(more)
	}
	seen := make(map[captureKey]bool, len(values))
	for _, value := range values {
		seen[value.key()] = true
	}
	for _, value := range more {
		if !seen[value.key()] {
			values = append(values, value)
		}
	}
	return values
}

func (b *binding) compile(def *opDef, use FuncUse, f *Func) (_ *Func, err error) {
	var captures []captured
	if input := def.inputIndex(use.Captures); input >= 0 {
		captures = b.captures[input]
	}
	returnsCaptures := use.ReturnsCaptures && b.looped > 0
	switch {
	case f.source == nil:
	case returnsCaptures || !slices.Equal(captures, f.source.body.captures):
		if f, err = f.source.compile(captures, returnsCaptures); err != nil {
			return nil, err
		}
	default:
		f = &Func{name: f.name, reference: f.reference, def: f.def}
	}
	if f.def != nil {
		b.defs = append(b.defs, f.def)
	}
	return f, nil
}

// completeLoopShapes adds unknown shapes for the captures. Where a loop has no shapes at all,
// TensorFlow would take its results to have those of its inputs, though the body may change them.
func (b *binding) completeLoopShapes(use FuncUse, count int) {
	body, _ := findAttr(b.attrs, use.Attr).(*Func)
	if shapes, _ := findAttr(b.attrs, use.ResultShapes).([]Shape); use.ResultShapes != "" && body != nil && body.def != nil {
		if len(shapes) == 0 {
			shapes = make([]Shape, count)
		}
		b.set(use.ResultShapes, append(slices.Clip(shapes), make([]Shape, b.looped)...))
	}
}

// inferResults sets the types and shapes that a function determines, where the caller gave none.
func (b *binding) inferResults(def *opDef, use FuncUse, length func(int) int) error {
	funcs := funcsIn(findAttr(b.attrs, use.Attr))
	if use.ResultTypes == "" || len(funcs) == 0 || funcs[0].def == nil {
		return nil
	}
	types, hasTypes := findAttr(b.attrs, use.ResultTypes).([]DataType)
	shapes, hasShapes := findAttr(b.attrs, use.ResultShapes).([]Shape)
	lacksTypes := len(types) == 0 && (hasTypes || findAttr(b.attrs, use.ResultTypes) == nil)
	lacksShapes := len(shapes) == 0 && use.ResultShapes != "" && (hasShapes || findAttr(b.attrs, use.ResultShapes) == nil)
	if !lacksTypes && !lacksShapes {
		return nil
	}
	specs, err := funcs[0].resultSpecs(use.ReturnsDataset)
	if err != nil {
		return err
	}
	if use.ResultsAfter != "" {
		specs = specs[min(length(def.inputIndex(use.ResultsAfter)), len(specs)):]
	}
	types, shapes = make([]DataType, len(specs)), make([]Shape, len(specs))
	for i, spec := range specs {
		types[i], shapes[i] = spec.DataType, spec.Shape
	}
	if lacksTypes {
		b.set(use.ResultTypes, types)
	}
	if lacksShapes {
		b.set(use.ResultShapes, shapes)
	}
	return nil
}

// checkSignatures refuses functions that do not suit a branch, loop or call. TensorFlow crashes on
// some of those as it expands the op. typesIn gives the types of an input, captures included.
func (b *binding) checkSignatures(def *opDef, typesIn func(input int) []DataType) error {
	for _, use := range def.facts.Functions {
		if !use.TakesOnlyThat || use.Captures == "" {
			continue
		}
		funcs, arguments := funcsIn(findAttr(b.attrs, use.Attr)), typesIn(def.inputIndex(use.Captures))
		if len(funcs) == 0 {
			return attrError(use.Attr, invalidf("it needs a function"))
		}
		results, _ := findAttr(b.attrs, use.ResultTypes).([]DataType)
		if use.ReturnsCaptures {
			results = arguments
		}
		for _, f := range funcs {
			code, err := codeOf(f)
			if err != nil {
				continue // TensorFlow may know the function
			}
			err = code.checkCall(results, len(arguments), func(i int) DataType { return arguments[i] })
			if err == nil && def.isLoop() && !use.ReturnsCaptures && len(code.results) != 1 {
				err = invalidf("the condition of a loop has one result, not %d", len(code.results))
			}
			if err != nil {
				return attrError(use.Attr, err)
			}
		}
	}
	return nil
}

func (b *binding) set(name string, value any) {
	b.attrs = append(slices.DeleteFunc(b.attrs, func(attr Attr) bool { return attr.Name == name }), Attr{name, value})
}

func (f *Func) resultSpecs(ofDataset bool) ([]TensorSpec, error) {
	switch {
	case ofDataset && (f.source == nil || f.source.body.elements == nil):
		return nil, invalidf("the elements of the function's dataset are not known, so give their types and shapes")
	case ofDataset:
		return f.source.body.elements, nil
	case f.source != nil:
		return f.source.body.specs, nil
	}
	code, err := f.def.code()
	if err != nil {
		return nil, err
	}
	return convertAll(code.results, func(number int32) (TensorSpec, error) { return TensorSpec{DataType: code.types[number]}, nil })
}
