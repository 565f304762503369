package tensorflow

import "slices"

// A history lists calls of ops, each after those that made its inputs. Tensors go by number.
// A tape, a graph and the body of a function each have one.
type history struct {
	entries []entry
	types   []DataType
}

// An entry is one call of an op.
type entry struct {
	def             *opDef
	name, device    string
	attrs           []Attr
	node            *Operation // gives the attrs instead
	inputs, outputs []int32
	counts          []int32 // the tensors in each input and then each output; nil if all are 1
	conduct         conduct
	isStale         func() bool // a variable that its functions read has been changed since; or nil
}

func anyOf(numbers []int32, isMarked []bool) bool {
	return slices.ContainsFunc(numbers, func(number int32) bool { return isMarked[number] })
}

func (e *entry) inputNumbers(index int) []int32 {
	if e.counts == nil {
		return e.inputs[index : index+1]
	}
	return part(e.inputs, e.counts, index)
}

func (e *entry) outputNumbers(index int) []int32 {
	if e.counts == nil {
		return e.outputs[index : index+1]
	}
	return part(e.outputs, e.counts[len(e.def.inputs):], index)
}

// input and output return what get gives for the tensor, or the list of that.
func (e *entry) input(index int, get func(int32) (any, error)) (any, error) {
	return gather(&e.def.inputs[index], e.inputNumbers(index), get)
}

func (e *entry) output(index int, get func(int32) (any, error)) (any, error) {
	return gather(&e.def.outputs[index], e.outputNumbers(index), get)
}

func gather(arg *argDef, numbers []int32, get func(int32) (any, error)) (any, error) {
	if arg.isList() {
		return convertAll(numbers, get)
	}
	return get(numbers[0])
}

func (e *entry) attr(name string) (any, error) {
	if value := findAttr(e.attrs, name); value != nil || name == gradientAttr && e.node == nil {
		return plainOf(value), nil
	}
	if e.node != nil && (e.def.attrIndex(name) >= 0 || name == gradientAttr) {
		value, err := e.node.Attr(name)
		return plainOf(value), err
	}
	return e.def.plainDefault(name), nil
}

// A walk goes through a history backwards, and applies the gradient rule of each call.
type walk struct {
	*history
	m     machine
	value func(number int32) (any, error)
	begin func(*entry) // is told of each entry whose rule is about to run; or nil
	done  func(*entry) // is told of each entry that is no longer needed; or nil

	gradients []any
	isSource  []bool
	leads     []bool // to a source
}

func (w *walk) gradient(number int32) (any, error) { return w.gradients[number], nil }

// run returns the gradient of each source, or nil for one without. The caller must release them.
func (w *walk) run(ys []int32, seeds []any, sources []int32) ([]any, error) {
	w.gradients = make([]any, len(w.types))
	defer release(w.gradients)
	w.markPaths(sources)
	for i, y := range ys {
		if err := w.add(y, seeds[i]); err != nil {
			return nil, err
		}
	}
	for i := len(w.entries) - 1; i >= 0; i-- {
		e := &w.entries[i]
		isReached := slices.ContainsFunc(e.outputs, func(number int32) bool { return w.gradients[number] != nil })
		if isReached && anyOf(e.inputs, w.leads) && !e.def.facts.StopsGradient {
			if err := w.step(e); err != nil {
				return nil, prefixError("the gradient of "+e.def.name, err)
			}
		}
		for _, number := range e.outputs {
			if !w.isSource[number] {
				release(w.gradients[number])
				w.gradients[number] = nil
			}
		}
		if w.done != nil {
			w.done(e)
		}
	}
	found, _ := convertAll(sources, w.gradient)
	retain(found)
	return found, nil
}

func (w *walk) markPaths(sources []int32) {
	w.isSource, w.leads = make([]bool, len(w.types)), make([]bool, len(w.types))
	for _, number := range sources {
		w.isSource[number], w.leads[number] = true, w.types[number].carriesGradient()
	}
	for i := range w.entries {
		if e := &w.entries[i]; !e.def.facts.StopsGradient && anyOf(e.inputs, w.leads) {
			for _, number := range e.outputs {
				w.leads[number] = w.types[number].carriesGradient()
			}
		}
	}
}

func (w *walk) add(number int32, gradient any) (err error) {
	if gradient == nil || !w.leads[number] {
		return nil
	}
	earlier := w.gradients[number]
	if earlier != nil {
		if gradient, err = ownRules.invoke(w.m, addGradientsRule, earlier, gradient); err != nil {
			return err
		}
	}
	retain(gradient)
	release(earlier)
	w.gradients[number] = gradient
	return nil
}

func (w *walk) step(e *entry) error {
	if e.isStale != nil && e.isStale() {
		return errorf(FailedPrecondition, "a variable that its functions read has been changed since they ran; take the gradient before the change")
	}
	if w.begin != nil {
		w.begin(e)
	}
	defer w.m.place(w.m.place(e.device))
	if e.def.isCall {
		isWanted, _ := convertAll(e.inputs, func(number int32) (bool, error) { return w.leads[number], nil })
		gradients, err := w.throughCall(e, isWanted)
		for i := 0; i < len(gradients) && err == nil; i++ {
			err = w.add(e.inputs[i], gradients[i])
		}
		return err
	}
	result, err := w.applyRule(e)
	gradients, _ := result.([]any)
	for i := 0; i < len(gradients) && err == nil; i++ {
		numbers := e.inputNumbers(i)
		if !e.def.inputs[i].isList() {
			err = w.add(numbers[0], gradients[i])
			continue
		}
		list, _ := gradients[i].([]any)
		if gradients[i] != nil && len(list) != len(numbers) {
			return errorf(Internal, "its rule gave %d gradients for the %d tensors of %s", len(list), len(numbers), e.def.inputs[i].name)
		}
		for j := 0; j < len(list) && err == nil; j++ {
			err = w.add(numbers[j], list[j])
		}
	}
	return err
}

func (w *walk) applyRule(e *entry) (any, error) {
	rule, err := e.def.gradientRule()
	if err != nil {
		return nil, err
	}
	if rule == nil {
		return nil, errorf(NotFound, "this SDK has no rule for it; give %s a `gradient` in a YAML overlay and generate "+
			"the SDK again with that op, or call it in a function that has a gradient from WithGradient", e.def.name)
	}
	return rule.call(w.m, func(p *parameter) (any, error) {
		switch p.source {
		case fromInput:
			return e.input(p.position, w.value)
		case fromOutput:
			return e.output(p.position, w.value)
		case fromGradient:
			return e.output(p.position, w.gradient)
		case fromWanted:
			return anyOf(e.inputNumbers(p.position), w.leads), nil
		}
		return e.attr(p.name)
	})
}

// dense turns a gradient that holds only some rows into a tensor.
func dense(m machine, gradient any) (any, error) {
	if _, isSparse := gradient.([]any); !isSparse {
		return gradient, nil
	}
	return ownRules.invoke(m, denseRule, gradient)
}

// seedsFor returns the given gradient of each y, or ones where there is none.
func seedsFor(m machine, ys, given []any) (seeds []any, err error) {
	if len(given) != 0 && len(given) != len(ys) {
		return nil, invalidf("got %d incoming gradients for %d results", len(given), len(ys))
	}
	seeds = make([]any, len(ys))
	for i, y := range ys {
		switch dtype := dataTypeOfTensor(y); {
		case len(given) > 0:
			seeds[i], err = given[i], checkSeed(y, given[i])
		case dtype.carriesGradient() && !dtype.isHandle():
			seeds[i], err = onesLike(m, y)
		}
		if err != nil {
			return nil, err
		}
	}
	return seeds, nil
}

func onesLike(m machine, y any) (any, error) {
	if sizes, _ := dimsOf(y); sizes != nil && len(sizes.([]any)) == 0 {
		return m.constant(int64(1), dataTypeOfTensor(y))
	}
	return applyOne(m, "OnesLike", y)
}

func checkSeed(y, seed any) error {
	want, _ := dimsOf(y)
	got, _ := dimsOf(seed)
	wanted, given := shapeOf(want), shapeOf(got)
	fits := given.dims == nil || wanted.dims == nil ||
		slices.EqualFunc(wanted.dims, given.dims, func(a, b int64) bool { return a < 0 || b < 0 || a == b })
	if dtype := dataTypeOfTensor(y); dtype != Resource && (!fits || dtype != dataTypeOfTensor(seed)) {
		return invalidf("a %s result of shape %v cannot have a %s gradient of shape %v", dtype, wanted, dataTypeOfTensor(seed), given)
	}
	return nil
}
