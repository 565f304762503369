package tensorflow

import (
	"slices"
	"sync"
	"sync/atomic"
)

// Tape records eager ops, so that their results can be differentiated. It records the calls that
// are made with its [Tape.Context], from any number of goroutines, and no others.
type Tape struct {
	outer, inner *Context

	mu           sync.Mutex
	isEnded      bool
	isPersistent bool
	history
	numbers map[uint64]int32 // by the id of a watched handle, or of one that depends on one
	values  []*TensorHandle  // by number; only those that a rule will read
	room    []int32          // for the numbers of entries
}

// Gradient is the gradient of one source. Values is nil if the result does not depend on the source.
//
// A gather from a variable gives a sparse gradient, which the ResourceSparseApply ops take: Values
// then has one row for each of the Indices, and the rows of equal indices add up.
type Gradient struct {
	Values, Indices *TensorHandle
	denseShape      *TensorHandle
}

var handleCount atomic.Uint64

// NewTape returns a tape that watches every [Variable] and the given tensors. If ctx is the context
// of another tape, that one also records this one's gradients, which gives higher derivatives.
func NewTape(ctx *Context, watched ...*TensorHandle) (*Tape, error) {
	if err := ctx.acquire(); err != nil {
		return nil, err
	}
	defer ctx.shared.release()
	const room = 32 // for the tensors of a small model
	t := &Tape{outer: ctx, numbers: make(map[uint64]int32, room), values: make([]*TensorHandle, 0, room)}
	t.entries, t.types = make([]entry, 0, room/2), make([]DataType, 0, room)
	t.inner = ctx.derive(func(inner *Context) { inner.tape = t })
	return t, t.Watch(watched...)
}

// Context returns the context whose calls the tape records. Once the tape has ended, that runs ops
// as the one given to [NewTape] does.
func (t *Tape) Context() *Context {
	if t == nil {
		return nil
	}
	return t.inner
}

// Persist lets the tape give any number of gradients, until [Tape.Close].
func (t *Tape) Persist() {
	if t.lock() == nil {
		t.isPersistent = true
		t.mu.Unlock()
	}
}

func (t *Tape) lock() error {
	if t == nil || t.outer == nil {
		return invalidf("a Tape is nil, or is not from NewTape")
	}
	if t.mu.Lock(); t.isEnded {
		t.mu.Unlock()
		return errorf(FailedPrecondition, "a Tape was %w, or has given its gradients; call Persist to get several", ErrClosed)
	}
	return nil
}

// Watch has the tape record the ops that depend on these tensors from now on.
func (t *Tape) Watch(handles ...*TensorHandle) error {
	handles, err := acquireAll(handles)
	defer releaseAll(handles)
	if err == nil {
		err = t.lock()
	}
	if err != nil {
		return err
	}
	defer t.mu.Unlock()
	for _, h := range handles {
		if !h.dtype.carriesGradient() {
			return invalidf("a %s tensor has no gradient, so a tape cannot watch it", h.dtype)
		}
		t.watch(h)
	}
	return nil
}

// acquireAll returns those that it has acquired, with a variable's Handle in place of its Ref.
func acquireAll(handles []*TensorHandle) (acquired []*TensorHandle, err error) {
	for _, h := range handles {
		if h.isRef() {
			h = h.variable.handle
		}
		if err := h.acquire(); err != nil {
			return acquired, err
		}
		acquired = append(acquired, h)
	}
	return acquired, nil
}

func releaseAll(handles []*TensorHandle) {
	for _, h := range handles {
		if h != nil {
			h.release()
		}
	}
}

// find returns the number of a handle that the tape follows.
func (t *Tape) find(h *TensorHandle) (int32, bool) {
	if id := h.claim.id.Load(); id != 0 {
		number, ok := t.numbers[id]
		return number, ok
	}
	return 0, false
}

func (t *Tape) watch(h *TensorHandle) int32 {
	number, ok := t.find(h)
	if !ok {
		h.claim.id.CompareAndSwap(0, handleCount.Add(1))
		number = t.newNumber(h)
		t.numbers[h.claim.id.Load()] = number
	}
	return number
}

func (t *Tape) newNumber(h *TensorHandle) int32 {
	t.types, t.values = append(t.types, h.dtype), append(t.values, nil)
	return int32(len(t.types) - 1)
}

func (t *Tape) isFollowed(h *TensorHandle) bool {
	_, ok := t.find(h)
	return ok || h.variable != nil && h.variable.dtype.carriesGradient()
}

// follows reports whether this tape or one around it would record a call with these inputs.
func (t *Tape) follows(inputs []*TensorHandle) bool {
	if t == nil {
		return false
	}
	t.mu.Lock()
	isFollowed := !t.isEnded && slices.ContainsFunc(inputs, t.isFollowed)
	t.mu.Unlock()
	return isFollowed || t.outer.tape.follows(inputs)
}

func (t *Tape) record(c *call) {
	if c.def.facts.StopsGradient || !slices.ContainsFunc(c.outputs, func(h *TensorHandle) bool { return h.dtype.carriesGradient() }) {
		return
	}
	t.mu.Lock()
	defer t.mu.Unlock()
	if t.isEnded || !slices.ContainsFunc(c.inputs, t.isFollowed) {
		return
	}
	e := entry{def: c.def, device: c.ctx.device, inputs: t.number(c.inputs, false), outputs: t.number(c.outputs, true)}
	if c.def.hasLists {
		e.counts = slices.Clone(c.counts)
	}
	t.keepWhatIsRead(&e, c)
	t.entries = append(t.entries, e)
}

func (t *Tape) number(handles []*TensorHandle, areNew bool) []int32 {
	if len(t.room) < len(handles) {
		t.room = make([]int32, max(len(handles), 128))
	}
	numbers := t.room[:len(handles):len(handles)]
	t.room = t.room[len(handles):]
	for i, h := range handles {
		if h.dtype.carriesGradient() && (areNew || t.isFollowed(h)) {
			numbers[i] = t.watch(h)
		} else {
			numbers[i] = t.newNumber(h)
		}
	}
	return numbers
}

func (t *Tape) keep(numbers []int32, handles []*TensorHandle) {
	for i, number := range numbers {
		if t.values[number] == nil {
			handles[i].life.retain()
			t.values[number] = handles[i]
		}
	}
}

// keepWhatIsRead keeps the tensors and attrs of a call that its gradient will need.
func (t *Tape) keepWhatIsRead(e *entry, c *call) {
	if c.def.hasFuncs {
		t.keep(e.inputs, c.inputs)
		t.keep(e.outputs, c.outputs)
		for _, attr := range c.given {
			e.attrs = append(e.attrs, Attr{attr.Name, plainOf(attr.Value)})
		}
		if inputs := slices.Clone(c.inputs); c.conduct&isStateful != 0 && findAttr(c.given, gradientAttr) == nil {
			before := writesTo(inputs)
			e.isStale = func() bool { return writesTo(inputs) != before }
		}
		return
	}
	rule, _ := c.def.gradientRule() // the walk reports an error
	for i := 0; rule != nil && i < len(rule.parameters); i++ {
		switch p := &rule.parameters[i]; p.source {
		case fromInput:
			t.keep(e.inputNumbers(p.position), c.input(p.position))
		case fromOutput:
			t.keep(e.outputNumbers(p.position), c.output(p.position))
		case fromAttr:
			if value := findAttr(c.given, p.name); value != nil {
				e.attrs = append(e.attrs, Attr{p.name, plainOf(value)})
			}
		}
	}
}

// recordCopy notes that a handle is another's copy, which gets its gradient.
func (t *Tape) recordCopy(original, copied *TensorHandle) error {
	if t == nil {
		return nil
	}
	def, err := lookUpOp("Identity")
	for ; t != nil && err == nil; t = t.outer.tape {
		t.record(&call{ctx: t.outer, def: def, inputs: []*TensorHandle{original}, outputs: []*TensorHandle{copied}, counts: []int32{1, 1}})
	}
	return err
}

// Gradient returns the gradient of the sum of y with respect to each source, which is a watched
// tensor, one that depends on one, or the Ref of a variable. It ends a tape that does not persist.
func (t *Tape) Gradient(y *TensorHandle, sources ...*TensorHandle) ([]Gradient, error) {
	return t.Gradients([]*TensorHandle{y}, nil, sources...)
}

// Gradients is [Tape.Gradient] for several results. seeds has the incoming gradient of each of ys,
// or is empty for ones.
func (t *Tape) Gradients(ys, seeds []*TensorHandle, sources ...*TensorHandle) ([]Gradient, error) {
	all, err := acquireAll(append(append(slices.Clip(ys), seeds...), sources...))
	defer releaseAll(all)
	if err == nil {
		err = t.lock()
	}
	if err != nil {
		return nil, err
	}
	sources = all[len(ys)+len(seeds):]
	yNumbers, sourceNumbers := t.number(all[:len(ys)], false), t.number(sources, false)
	// The walk has the values to itself, so that it needs no lock.
	past, values := t.history, t.values
	if t.isPersistent {
		values = slices.Clone(values)
		retain(listOf(slices.DeleteFunc(slices.Clone(values), func(h *TensorHandle) bool { return h == nil })))
	} else {
		t.end()
	}
	t.mu.Unlock()
	defer releaseAll(values)

	m := newEagerMachine(t.outer)
	defer m.sweep()
	start, err := seedsFor(m, listOf(all[:len(ys)]), listOf(all[len(ys):][:len(seeds)]))
	if err != nil {
		return nil, err
	}
	w := walk{history: &past, m: m, value: func(number int32) (any, error) { return values[number], nil }}
	w.done = func(e *entry) {
		m.sweep()
		for _, number := range e.outputs {
			releaseAll(values[number : number+1])
			values[number] = nil
		}
	}
	found, err := w.run(yNumbers, start, sourceNumbers)
	defer release(found)
	gradients := make([]Gradient, len(found))
	for i := 0; i < len(found) && err == nil; i++ {
		gradients[i], err = m.exportGradient(found[i], sources[i].dtype == Resource)
	}
	if err != nil {
		return nil, err
	}
	return gradients, nil
}

func (t *Tape) end() {
	t.isEnded, t.history, t.numbers, t.values, t.room = true, history{}, nil, nil, nil
}

// Close ends the tape and frees what it holds, without waiting for the garbage collector.
// It always returns nil.
func (t *Tape) Close() error {
	if t.lock() == nil {
		values := t.values
		t.end()
		t.mu.Unlock()
		releaseAll(values)
	}
	return nil
}

// Dense returns the gradient as one tensor of its source's shape, or nil if there is none.
func (g Gradient) Dense(ctx *Context) (*TensorHandle, error) {
	if g.denseShape == nil {
		return g.Values, nil
	}
	parts, err := acquireAll([]*TensorHandle{g.Values, g.Indices, g.denseShape})
	defer releaseAll(parts)
	if err != nil || ctx == nil {
		return nil, invalidf("Dense needs a context, and a gradient that is open")
	}
	m := newEagerMachine(ctx)
	defer m.sweep()
	whole, err := dense(m, listOf(parts))
	if err != nil {
		return nil, err
	}
	gradient, err := m.exportGradient(whole, false)
	return gradient.Values, err
}
