package tensorflow

// #include "glue.h"
import "C"

import (
	"encoding/binary"
	"slices"
	"strconv"

	"tfsdk/tensorflow/internal/field"
	"tfsdk/tensorflow/internal/limit"
	"tfsdk/tensorflow/internal/wire"
)

// A context keeps the kernel of an op for good, with all that the kernel has made of its functions,
// but drops that of a function along with the function. So such an op runs as a function's one node.

var configAttr, executorAttr = C.CString("config_proto"), C.CString("executor_type")

func (c *call) runWithFuncs() error {
	c.conduct = c.def.conductWith(c.given)
	if code := c.def.inlinable(c.given); code != nil && c.ctx.tape.follows(c.inputs) {
		return c.replay(code)
	}
	if !c.def.facts.KeepsFunctions || c.def.facts.FreedBy != "" {
		return c.runAsFunction()
	}
	// TensorFlow does not keep the kernel of a dataset.
	callees, err := c.ctx.shared.functions.useAll(c.funcs.defs)
	if err != nil {
		return err
	}
	c.holds = newOwner(func() { releaseDefinitions(callees) })
	c.holds.isOfFunctions = true
	return c.launch(c.def.cName, c.attrs, c.encoder.b)
}

// replay runs the ops of a called function one by one, so that tapes record each of them.
func (c *call) replay(code *funcCode) error {
	if err := code.checkCall(promisedBy(c.given), len(c.inputs), func(i int) DataType { return c.inputs[i].dtype }); err != nil {
		return prefixError(c.def.name, err)
	}
	m := newEagerMachine(c.ctx)
	defer m.sweep()
	results, err := newReplay(m, code, func(i int) (any, error) { return c.inputs[i], nil }).runAll()
	if err == nil {
		c.isRecorded = true
		c.outputs, err = appendConverted(c.outputs, results, m.export)
	}
	return err
}

func (c *call) runAsFunction() error {
	shared, facts := c.ctx.shared, c.def.facts
	isSmall := c.isSmallLoop()
	var lowering []Attr
	if c.def.hasFuncs && (shared.deviceCount > 1 || c.isCancellable()) {
		lowering = c.def.lowering(c.given, listOf(c.inputs[:len(c.inputs)-c.funcs.looped]))
	}
	key := c.appendAttrs([]byte{byte(len(lowering))})
	for _, input := range c.inputs {
		key = append(key, byte(input.dtype))
	}
	function, err := shared.functions.use(string(key), c.funcs.defs, func(name string) (int64, error) {
		if err := c.funcs.checkSignatures(c.def, func(index int) []DataType {
			return convertPlain(listOf(c.input(index)), true, dataTypeOfTensor).([]DataType)
		}); err != nil {
			return 0, err
		}
		message := c.asFunctionDef(name, lowering)
		return int64(len(message)), withStatus(func(status *C.TF_Status) {
			C.TFE_ContextAddFunctionDef(shared.c, (*C.char)(cBytes(message)), C.size_t(len(message)), status)
		})
	})
	if err != nil {
		return prefixError(c.def.name, err)
	}
	var attrs []C.tfgo_attr
	var e attrEncoder
	send := func(name *C.char, value string) {
		start := len(e.b)
		e.putString(value)
		attrs = append(attrs, C.tfgo_attr{name: name, form: C.TFGO_PROTO, value: C.int64_t(len(e.b) - start)})
	}
	if isSmall {
		send(executorAttr, "SINGLE_THREADED_EXECUTOR")
	} else if c.def.hasFuncs {
		// With this attr a function is optimized, as it would be by the op that calls it.
		send(configAttr, shared.config)
	}
	err = c.launch(cString(function.name), attrs, e.b)
	switch {
	case c.isUnnamed && facts.FreedBy != "" && err == nil:
		c.maker = function.discard
		return nil
	case len(c.funcs.defs) > 0 && !c.isUnnamed:
		// The kernels may have state, as with a seed, which lasts as long as the Func.
		slices.MaxFunc(c.funcs.defs, func(a, b *funcDef) int { return int(a.serial - b.serial) }).native.hold(function)
	}
	function.release()
	return err
}

// isSmallLoop reports whether one thread runs the call faster than many. Such a loop holds a
// thread of the pool and cannot be cancelled, so it must not wait for anything.
func (c *call) isSmallLoop() bool {
	if !c.def.isLoop() || c.conduct&isStateful != 0 || c.ctx.shared.deviceCount > 1 || c.isCancellable() {
		return false
	}
	nodes := 0
	for _, def := range c.funcs.defs {
		code, err := def.code()
		if err != nil || def.callees != nil || code.conduct&isControlFlow != 0 {
			return false
		}
		nodes += len(code.entries)
	}
	return nodes <= limit.SmallLoopNodes
}

// appendAttrs appends bytes that tell the op and its attrs from any others.
func (c *call) appendAttrs(b []byte) []byte {
	b = append(append(b, c.def.name...), 0, byte(len(c.attrs)))
	for _, attr := range c.attrs {
		// The order of attrs is the caller's, so each needs its index.
		b = binary.AppendVarint(append(b, byte(attr.index)), int64(attr.value))
	}
	return append(b, c.encoder.b...)
}

// asFunctionDef returns a function whose only node is this call, with some more attrs.
func (c *call) asFunctionDef(name string, more []Attr) []byte {
	const node = "call"
	attrs := c.rawAttrs()
	signature := wire.AppendBytes(nil, field.OpDefName, name)
	addArg := func(number int, name string, dtype DataType) {
		arg := wire.AppendVarint(wire.AppendBytes(nil, field.ArgDefName, name), field.ArgDefType, int64(dtype))
		signature = wire.AppendBytes(signature, number, arg)
	}
	call := wire.AppendBytes(wire.AppendBytes(nil, field.NodeDefName, node), field.NodeDefOp, c.def.name)
	for i, input := range c.inputs {
		addArg(field.OpDefInputArg, "x"+strconv.Itoa(i), input.dtype)
		call = wire.AppendBytes(call, field.NodeDefInput, "x"+strconv.Itoa(i))
	}
	for _, attr := range attrs {
		call = appendEntry(call, field.NodeDefAttr, attr.Name, attr.Value.(rawAttr))
	}
	for i, attr := range c.def.attrs {
		if !c.states[i].isSet && attr.byDefault != nil {
			call = appendEntry(call, field.NodeDefAttr, attr.name, attr.byDefault)
		}
	}
	for _, attr := range more {
		var e attrEncoder
		e.encode(attr.Value)
		call = appendEntry(call, field.NodeDefAttr, attr.Name, e.b) // the last entry with a key counts
	}
	body := wire.AppendBytes(nil, field.FunctionDefNodeDef, call)
	for i := range c.def.outputs {
		arg := &c.def.outputs[i]
		for j, dtype := range c.def.typesOf(arg, attrs) {
			result := "y" + strconv.Itoa(i) + "_" + strconv.Itoa(j)
			addArg(field.OpDefOutputArg, result, dtype)
			body = appendEntry(body, field.FunctionDefRet, result, []byte(node+":"+arg.name+":"+strconv.Itoa(j)))
		}
	}
	signature = wire.AppendBytes(wire.AppendVarint(signature, field.OpDefIsStateful, 1), field.OpDefControlOutput, node)
	body = appendEntry(body, field.FunctionDefControlRet, node, []byte(node))
	return wire.AppendBytes(body, field.FunctionDefSignature, signature)
}

// appendEntry appends one entry of a map from strings.
func appendEntry(b []byte, number int, key string, value []byte) []byte {
	b, start := wire.BeginMessage(b, number)
	b = wire.AppendBytes(wire.AppendBytes(b, field.AttrEntryKey, key), field.AttrEntryValue, value)
	return wire.EndMessage(b, start)
}
