package tensorflow

// #include "glue.h"
import "C"

import (
	"bytes"
	"slices"
)

// Tensors, handles and kernels share memory, so the few kernels that write to it are given copies.

// overwrittenInputs holds the inputs that each op writes to. A dense table takes them for its buckets.
var overwrittenInputs = map[string][]int{
	"InplaceAdd":          {0},
	"InplaceSub":          {0},
	"InplaceUpdate":       {0},
	"LookupTableImport":   {1, 2},
	"LookupTableImportV2": {1, 2},
}

// A dense table gives out its buckets, and goes on writing to them.
var lendingOps = map[string]bool{"LookupTableExport": true, "LookupTableExportV2": true}

// canCopy reports whether DeepCopy takes the type.
func canCopy(dtype DataType) bool { return dtype != Resource && dtype != Variant }

// runOnCopies is call.run and call.deliver for an op that overwrites its inputs or lends its outputs.
func (c *Context) runOnCopies(call *call, results []any) error {
	for _, i := range call.def.overwritten {
		if canCopy(call.inputs[i].dtype) {
			copied, err := c.deepCopy(call.inputs[i])
			if err != nil {
				return prefixError(call.def.name, err)
			}
			defer copied.Close()
			call.handles[i] = copied.c
		}
	}
	if err := call.run(c.device); err != nil {
		return err
	}
	if !call.def.lends {
		return call.deliver(results)
	}
	// Reading these back from results would move the results of every eager call to the heap.
	var keys, values *TensorHandle
	err := call.deliver([]any{&keys, &values})
	for i, output := range []*TensorHandle{keys, values} {
		if err == nil && canCopy(output.dtype) {
			defer output.Close()
			output, err = c.deepCopy(output)
		}
		*results[i].(**TensorHandle) = output
	}
	return err
}

func (c *Context) deepCopy(h *TensorHandle) (*TensorHandle, error) {
	copied := new(*TensorHandle)
	err := c.Execute("DeepCopy", []Operand{h}, nil, copied)
	return *copied, err
}

// addOnCopies adds, to the body of a function, a node that overwrites its inputs or lends its
// outputs. A plain graph gets no further nodes: its sessions copy feeds and fetches.
func (g *Graph) addOnCopies(def *opDef, args OpSpec) (op *Operation, err error) {
	if def.lends {
		return g.addLending(def, args)
	}
	args.Input = slices.Clone(args.Input)
	for i, input := range args.Input {
		if output, ok := input.(Output); ok && slices.Contains(def.overwritten, i) {
			if args.Input[i], err = g.addCopy(output, args); err != nil {
				return nil, err
			}
		}
	}
	return g.add(def, args)
}

// addLending returns a node that passes on copies of the op's outputs, so that whatever waits for
// the node also waits for those.
func (g *Graph) addLending(def *opDef, args OpSpec) (*Operation, error) {
	lender := args
	lender.Name = g.freeName(args.Name + "/lent")
	op, err := g.add(def, lender)
	if err != nil {
		return nil, err
	}
	copies := make(OutputList, op.NumOutputs())
	for i := range copies {
		if copies[i], err = g.addCopy(op.Output(i), args); err != nil {
			return nil, err
		}
	}
	return g.AddOperation(OpSpec{Type: "IdentityN", Name: args.Name, Input: []Input{copies}, Device: args.Device})
}

func (g *Graph) addCopy(source Output, user OpSpec) (Output, error) {
	if !canCopy(source.DataType()) {
		return source, nil
	}
	op, err := g.AddOperation(OpSpec{
		Type: "DeepCopy", Name: g.freeName(user.Name + "/copy"), Input: []Input{source},
		ControlDependencies: user.ControlDependencies, Device: user.Device,
	})
	return op.Output(0), err
}

// noteImport notes the size of a serialized graph, and what its nodes and functions may write to.
func (g *Graph) noteImport(def []byte) {
	g.noteData(int64(len(def)))
	g.mayLend.Store(true)
	// Many models import into other kinds of table, which copy what they are given.
	if bytes.Contains(def, []byte("Inplace")) || bytes.Contains(def, []byte("DenseHashTable")) {
		g.mayOverwrite.Store(true)
	}
}

func (t *Tensor) hasElements() bool { return t.data != nil && t.dtype.checkHasValues() == nil }

// clone copies an open tensor that has elements.
func (t *Tensor) clone() (*Tensor, error) {
	copied, err := allocateTensor(t.dtype, t.shape)
	if err != nil {
		return nil, err
	}
	if t.dtype == String {
		values := make([]string, t.count())
		t.getStrings(values)
		return copied.setStrings(values)
	}
	copy(copied.bytes(), t.bytes())
	return copied, nil
}

// copyFeeds replaces the fed tensors by copies that last as long as the step.
func (st *step) copyFeeds() error {
	for i, t := range st.fed {
		if !t.hasElements() {
			continue
		}
		copied, err := t.usedClone()
		if err != nil {
			return err
		}
		t.release()
		st.fed[i], st.values[i] = copied, copied.c
	}
	return nil
}

// unshare replaces each fetched tensor that may be the very memory of a ref variable or a table.
func unshare(fetched []*Tensor) (err error) {
	for i, t := range fetched {
		if t.c != nil && t.hasElements() && C.TF_TensorMaybeMove(t.c) == nil {
			fetched[i], err = t.clone()
			if t.Close(); err != nil {
				return err
			}
		}
	}
	return nil
}
