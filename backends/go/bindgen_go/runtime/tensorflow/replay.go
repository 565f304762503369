package tensorflow

import (
	"slices"
	"strings"
)

// A replay issues the calls of a function's body one by one, and each only when it is needed.
type replay struct {
	m        machine
	code     *funcCode
	argument func(index int) (any, error)
	values   []any // by tensor
	isAgain  bool  // the function has run before, and this must give what it gave then
}

func newReplay(m machine, code *funcCode, argument func(int) (any, error)) *replay {
	return &replay{m: m, code: code, argument: argument, values: make([]any, len(code.types))}
}

// runAll runs the function with its effects, in their order.
func (r *replay) runAll() ([]any, error) {
	// A read must keep its place among the writes, so what is needed is settled first.
	isNeeded, mustRun := make([]bool, len(r.values)), make([]bool, len(r.code.entries))
	for _, number := range r.code.results {
		isNeeded[number] = true
	}
	for i := len(mustRun) - 1; i >= 0; i-- {
		e := &r.code.entries[i]
		// The calls bring their own checks again.
		isCheck := e.def.name == "Assert" && strings.Contains(e.name, checkMarker)
		if mustRun[i] = e.conduct&hasEffect != 0 && !isCheck || anyOf(e.outputs, isNeeded); mustRun[i] {
			for _, number := range e.inputs {
				isNeeded[number] = true
			}
		}
	}
	for i := range mustRun {
		if mustRun[i] {
			if err := r.run(i); err != nil {
				return nil, err
			}
		}
	}
	return convertAll(r.code.results, r.value)
}

func (r *replay) value(number int32) (_ any, err error) {
	switch producer := r.code.producers[number]; {
	case r.values[number] != nil:
	case producer < 0:
		r.values[number], err = r.argument(int(number))
	default:
		err = r.run(int(producer))
	}
	return r.values[number], err
}

func (r *replay) run(index int) error {
	e := &r.code.entries[index]
	if r.isAgain && (e.conduct&varies != 0 || e.conduct&isStateful != 0 && anyOf(e.inputs, r.code.isChanged)) {
		return errorf(Unimplemented, "the gradient needs the result of %s (%s) inside a function, which would differ if it "+
			"were computed again; compute it outside the function, and pass it in", e.def.name, e.name)
	}
	inputs := make([]any, len(e.def.inputs))
	for i := range inputs {
		var err error
		if inputs[i], err = e.input(i, r.value); err != nil {
			return err
		}
	}
	defer r.m.place(r.m.place(e.device))
	outputs, err := r.m.apply(e.def, inputs, e.attrs)
	if err != nil {
		return err
	}
	for i, value := range flattened(outputs) {
		r.values[e.outputs[i]] = value
	}
	return nil
}

// again prepares to compute values of a function that has run on these arguments before.
func again(m machine, function any, args []any) (*replay, error) {
	code, err := codeOf(function)
	if err == nil {
		err = code.checkCall(nil, len(args), func(i int) DataType { return dataTypeOfTensor(args[i]) })
	}
	if err != nil {
		return nil, err
	}
	r := newReplay(m, code, func(i int) (any, error) { return args[i], nil })
	r.isAgain = true
	return r, nil
}

// withCaptures adds what a function from a rule has captured to its arguments.
func withCaptures(function any, args []any) []any {
	if f, _ := function.(*Func); f != nil && f.source != nil {
		args = slices.Clip(args)
		for _, value := range f.source.body.captures {
			if value.handle != nil {
				args = append(args, value.handle)
			} else {
				args = append(args, value.output)
			}
		}
	}
	return args
}

func codeOf(function any) (*funcCode, error) {
	f, _ := function.(*Func)
	if f == nil || f.def == nil {
		return nil, errorf(Unimplemented, "a gradient needs the body of the function %q, which is not at hand", f.Name())
	}
	return f.def.code()
}

// callAgain computes the results of a function without its effects.
func callAgain(m machine, function any, args []any) ([]any, error) {
	r, err := again(m, function, withCaptures(function, args))
	if err != nil {
		return nil, err
	}
	if r.code.conduct&changesResource != 0 {
		return nil, errorf(Unimplemented, "the gradient of a loop runs it again, so its functions cannot change a "+
			"variable or another resource; change it outside the loop")
	}
	return convertAll(r.code.results, r.value)
}

// pullBack turns the gradients of a function's results into those of its arguments.
// isWanted may be nil, to ask for all of them.
func pullBack(m machine, function any, args, seeds []any, isWanted []bool) ([]any, error) {
	r, err := again(m, function, withCaptures(function, args))
	if err != nil {
		return nil, err
	}
	return r.pullBack(len(args), seeds, isWanted)
}

func (r *replay) pullBack(count int, seeds []any, isWanted []bool) ([]any, error) {
	var sources []int32
	for i := 0; i < count; i++ {
		if isWanted == nil || isWanted[i] {
			sources = append(sources, int32(i))
		}
	}
	w := walk{history: &r.code.history, m: r.m, value: r.value}
	found, err := w.run(r.code.results[:min(len(seeds), len(r.code.results))], seeds, sources)
	defer release(found)
	gradients := make([]any, count)
	for i, gradient := range found {
		gradients[sources[i]] = gradient
	}
	return gradients, err
}

// findGradientTypes pulls back through the function in a graph that is then dropped.
func (code *funcCode) findGradientTypes() ([]any, error) {
	count := len(code.signature.inputs)
	specs := make([]TensorSpec, count, count+len(code.results))
	for i := range specs {
		specs[i].DataType = code.types[i]
	}
	for _, number := range code.results {
		specs = append(specs, TensorSpec{DataType: code.types[number]})
	}
	g, args, err := newBody(specs)
	if err != nil {
		return nil, err
	}
	seeds := listOf(args[count:])
	for i, seed := range args[count:] {
		if seed.DataType() == Resource {
			seeds[i] = nil // the type of its variable is not known here
		}
	}
	r := newReplay(newGraphMachine(g, ""), code, func(i int) (any, error) { return args[i], nil })
	types, err := r.pullBack(count, seeds, nil)
	for i, gradient := range types {
		if gradient != nil {
			types[i] = int64(dataTypeOfTensor(flattened([]any{gradient})[0]))
		}
	}
	return types, err
}
