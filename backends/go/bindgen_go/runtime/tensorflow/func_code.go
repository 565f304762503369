package tensorflow

import (
	"slices"
	"strconv"
	"strings"
	"sync"

	"tfsdk/tensorflow/internal/field"
	"tfsdk/tensorflow/internal/wire"
)

// A funcCode is the body of a function as calls in an order in which they can run. The bodies of
// the functions that it simply calls are among them. The first tensors are its arguments.
type funcCode struct {
	history
	signature *opDef
	results   []int32
	producers []int32 // the entry that makes each tensor, or -1
	conduct   conduct
	isChanged []bool // by tensor: it may be a resource that the function changes

	gradientTypes func() ([]any, error)
}

// A funcParser turns a FunctionDef into a funcCode.
type funcParser struct {
	*funcCode
	callees []*funcDef
	nodes   map[string][]wire.Field
	tensors map[string][]int32 // by the name of an argument, or by "node:output"
	visited map[string]bool
}

func parseFunc(message []byte, callees []*funcDef) (*funcCode, error) {
	fields := wire.Parse(message)
	code := &funcCode{signature: parseOpDef(wire.Find(fields, field.FunctionDefSignature).Data)}
	p := funcParser{code, callees, map[string][]wire.Field{}, map[string][]int32{}, map[string]bool{}}
	for _, arg := range code.signature.inputs {
		if arg.dtype == 0 || arg.isList() {
			return nil, errorf(Unimplemented, "the function %s is generic", code.signature.name)
		}
		p.tensors[arg.name] = []int32{code.addTensor(arg.dtype, -1)}
	}
	names := wire.Repeated(fields, field.FunctionDefNodeDef, func(message []byte) string {
		node := wire.Parse(message)
		name := string(wire.Find(node, field.NodeDefName).Data)
		p.nodes[name] = node
		return name
	})
	for _, name := range names {
		if err := p.visit(name); err != nil {
			return nil, prefixError("the node "+name+" of "+code.signature.name, err)
		}
	}
	returned := entriesOf(fields, field.FunctionDefRet)
	for _, arg := range code.signature.outputs {
		numbers, err := p.resolve(string(returned[arg.name]))
		if err != nil {
			return nil, err
		}
		code.results = append(code.results, numbers...)
	}
	code.markChanged()
	code.gradientTypes = sync.OnceValues(code.findGradientTypes)
	return code, nil
}

func entriesOf(fields []wire.Field, number int) map[string][]byte {
	entries := map[string][]byte{}
	for _, entry := range wire.Repeated(fields, number, wire.Parse) {
		entries[string(wire.Find(entry, field.AttrEntryKey).Data)] = wire.Find(entry, field.AttrEntryValue).Data
	}
	return entries
}

func (code *funcCode) addTensor(dtype DataType, producer int) int32 {
	code.types, code.producers = append(code.types, dtype), append(code.producers, int32(producer))
	return int32(len(code.types) - 1)
}

// resolve returns the tensors that an input such as "x", "node:output:0" or "^node" stands for.
func (p *funcParser) resolve(input string) ([]int32, error) {
	parts := strings.Split(strings.TrimPrefix(input, "^"), ":")
	if err := p.visit(parts[0]); err != nil || strings.HasPrefix(input, "^") {
		return nil, err
	}
	numbers, ok := p.tensors[strings.Join(parts[:min(len(parts), 2)], ":")]
	if ok && len(parts) < 3 {
		return numbers, nil
	}
	if index, err := strconv.Atoi(parts[len(parts)-1]); err == nil && index >= 0 && index < len(numbers) {
		return numbers[index : index+1], nil
	}
	return nil, errorf(Unimplemented, "the tensor %q is missing, or is part of a cycle", input)
}

func (p *funcParser) callee(name string) *funcDef {
	if index := slices.IndexFunc(p.callees, func(def *funcDef) bool { return def.name == name }); index >= 0 {
		return p.callees[index]
	}
	return nil
}

// visit adds a node after all that it waits for.
func (p *funcParser) visit(name string) (err error) {
	node, ok := p.nodes[name]
	if !ok || p.visited[name] {
		return nil
	}
	p.visited[name] = true
	e := entry{name: name, device: string(wire.Find(node, field.NodeDefDevice).Data)}
	for _, input := range wire.Repeated(node, field.NodeDefInput, func(data []byte) string { return string(data) }) {
		numbers, err := p.resolve(input)
		if e.inputs = append(e.inputs, numbers...); err != nil {
			return err
		}
	}
	opType := string(wire.Find(node, field.NodeDefOp).Data)
	if callee := p.callee(opType); callee != nil {
		code, err := callee.code()
		if err != nil {
			return err
		}
		return p.inline(&e, code, code.signature.outputs)
	}
	if e.def, err = lookUpOp(opType); err != nil {
		return err
	}
	given := entriesOf(node, field.NodeDefAttr)
	if e.attrs, err = p.decodeAttrs(e.def, given); err != nil {
		return err
	}
	if given[overrideAttr] != nil && !e.def.hasFuncs {
		return p.addRefusing(&e)
	}
	if code := e.def.inlinable(e.attrs); code != nil {
		return p.inline(&e, code, e.def.outputs)
	}
	return p.add(&e)
}

func (p *funcParser) decodeAttrs(def *opDef, given map[string][]byte) (attrs []Attr, err error) {
	for _, attr := range append(slices.Clip(def.attrs), attrDef{name: gradientAttr}) {
		raw, ok := given[attr.name]
		if !ok {
			continue
		}
		value, err := rawAttr(raw).decode(attr.typ, p.callee)
		if t, ok := value.(*Tensor); err != nil {
			return nil, attrError(attr.name, err)
		} else if ok && t.dtype.isHandle() {
			value = rawAttr(raw)
		}
		attrs = append(attrs, Attr{attr.name, value})
	}
	return attrs, nil
}

func (p *funcParser) add(e *entry) error {
	def, total := e.def, 0
	for i := range def.inputs {
		count := len(def.typesOf(&def.inputs[i], e.attrs))
		e.counts, total = append(e.counts, int32(count)), total+count
	}
	if total != len(e.inputs) {
		return invalidf("it has %d inputs, but its attrs ask for %d", len(e.inputs), total)
	}
	for i := range def.outputs {
		start := len(e.outputs)
		for _, dtype := range def.typesOf(&def.outputs[i], e.attrs) {
			e.outputs = append(e.outputs, p.addTensor(dtype, len(p.entries)))
		}
		e.counts = append(e.counts, int32(len(e.outputs)-start))
		p.tensors[e.name+":"+def.outputs[i].name] = e.outputs[start:]
	}
	// A call leaves out the attrs that follow from its inputs.
	for i, arg := range def.inputs {
		e.attrs = slices.DeleteFunc(e.attrs, func(attr Attr) bool {
			index := def.attrIndex(attr.Name)
			return index >= 0 && (index == arg.lengthAttr() || index == arg.typeAttr && e.counts[i] > 0)
		})
	}
	e.conduct = def.conductWith(e.attrs)
	for _, index := range def.facts.CopiedInputs {
		for _, number := range part(e.inputs, e.counts, index) {
			if producer := p.producers[number]; producer < 0 || p.entries[producer].def.name != "DeepCopy" {
				e.conduct |= overwrites
			}
		}
	}
	p.entries, p.conduct = append(p.entries, *e), p.conduct|e.conduct
	return nil
}

// inline adds the body of a callee in place of a node that calls it and has these outputs.
func (p *funcParser) inline(call *entry, callee *funcCode, outputs []argDef) error {
	if err := callee.checkCall(promisedBy(call.attrs), len(call.inputs), func(i int) DataType { return p.types[call.inputs[i]] }); err != nil {
		return err
	}
	numbers := slices.Clone(call.inputs)
	for number := len(numbers); number < len(callee.types); number++ {
		numbers = append(numbers, p.addTensor(callee.types[number], len(p.entries)+int(callee.producers[number])))
	}
	renumber := func(old []int32) []int32 {
		renumbered, _ := convertAll(old, func(number int32) (int32, error) { return numbers[number], nil })
		return renumbered
	}
	for _, e := range callee.entries {
		e.name, e.inputs, e.outputs = call.name+"/"+e.name, renumber(e.inputs), renumber(e.outputs)
		if e.device == "" {
			e.device = call.device
		}
		p.entries = append(p.entries, e)
	}
	p.conduct |= callee.conduct
	for i, results := 0, renumber(callee.results); i < len(outputs); i++ {
		if p.tensors[call.name+":"+outputs[i].name] = results; !outputs[i].isList() {
			p.tensors[call.name+":"+outputs[i].name] = results[i : i+1]
		}
	}
	return nil
}

// inlinable returns the body of the function, if all that the op does with these attrs is to run it.
func (def *opDef) inlinable(attrs []Attr) *funcCode {
	f, _ := findAttr(attrs, callFuncAttr).(*Func)
	if !def.isCall || f == nil || f.def == nil || findAttr(attrs, gradientAttr) != nil {
		return nil
	}
	if code, err := f.def.code(); err == nil && code.conduct&isControlFlow == 0 {
		return code
	}
	return nil
}

func promisedBy(call []Attr) []DataType {
	types, _ := findAttr(call, callTypesAttr).([]DataType)
	return types
}

// checkCall compares the signature with the arguments, and with the results if any are promised.
func (code *funcCode) checkCall(promised []DataType, count int, typeOf func(argument int) DataType) error {
	if want := len(code.signature.inputs); count != want {
		return invalidf("the function takes %d arguments, not %d", want, count)
	}
	for i := 0; i < count; i++ {
		if dtype := typeOf(i); dtype != code.types[i] {
			return invalidf("argument %d of the function is of type %s, not %s", i, code.types[i], dtype)
		}
	}
	if len(promised) > 0 && !slices.EqualFunc(promised, code.results, func(dtype DataType, n int32) bool { return dtype == code.types[n] }) {
		return invalidf("the results of the function are not of the types %v", promised)
	}
	return nil
}

// markChanged follows each resource that is changed back to its origin, and from there to its copies.
func (code *funcCode) markChanged() {
	code.isChanged = make([]bool, len(code.types))
	mark := func(numbers []int32) {
		for _, number := range numbers {
			code.isChanged[number] = code.isChanged[number] || code.types[number] == Resource
		}
	}
	for i := len(code.entries) - 1; i >= 0; i-- {
		if e := &code.entries[i]; e.conduct&changesResource != 0 || anyOf(e.outputs, code.isChanged) {
			mark(e.inputs)
		}
	}
	for i := range code.entries {
		if e := &code.entries[i]; anyOf(e.inputs, code.isChanged) {
			mark(e.outputs)
		}
	}
}
