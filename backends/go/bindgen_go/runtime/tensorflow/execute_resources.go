package tensorflow

import (
	"maps"
	"slices"
	"strings"

	"tfsdk/tensorflow/internal/resource"
)

// An eager wrapper gives the name resource.Anonymous for a resource that should die with its
// handles. Of TensorFlow's ops only VarHandleOp understands that, so these see to the others.

// anonymousTwins are ops that make the same resource without a name.
var anonymousTwins = map[string]string{
	"HashTableV2":                 "AnonymousHashTable",
	"IteratorV2":                  "AnonymousIteratorV3",
	"MutableDenseHashTableV2":     "AnonymousMutableDenseHashTable",
	"MutableHashTableOfTensorsV2": "AnonymousMutableHashTableOfTensors",
	"MutableHashTableV2":          "AnonymousMutableHashTable",
}

func isAboutSharing(attr string) bool {
	return attr == "container" || attr == "shared_name" || attr == resource.NodeNameSharing
}

// withLocalResource makes a node in the body of a function create its resource anew in each call,
// unless the caller named it.
func withLocalResource(args OpSpec) OpSpec {
	if name, _ := args.Attrs["shared_name"].(string); !resource.IsNewName(name) {
		return args
	}
	args.Attrs = maps.Clone(args.Attrs)
	if twin, ok := anonymousTwins[args.Type]; ok {
		args.Type = twin
		maps.DeleteFunc(args.Attrs, func(name string, _ any) bool { return isAboutSharing(name) })
	} else if args.Type == "VarHandleOp" {
		args.Attrs["shared_name"] = resource.Anonymous
	}
	return args
}

// anonymousAttr returns the index of the attr that asks for an anonymous resource, or -1.
func (def *opDef) anonymousAttr(attrs []Attr) int {
	if !def.canShare {
		return -1
	}
	return slices.IndexFunc(attrs, func(attr Attr) bool { return attr.Value == any(resource.Anonymous) })
}

// createAnonymous runs an op whose attr at this index asks for an anonymous resource.
func (c *Context) createAnonymous(opType string, inputs []Operand, attrs []Attr, index int, results []any) error {
	attrs = slices.Clone(attrs)
	if twin, ok := anonymousTwins[opType]; ok {
		attrs = slices.DeleteFunc(attrs, func(attr Attr) bool { return isAboutSharing(attr.Name) })
		return c.Execute(twin, inputs, attrs, results...)
	}
	attrs[index].Value = resource.NewName()
	if err := c.Execute(opType, inputs, attrs, results...); err != nil {
		return err
	}
	if strings.HasSuffix(opType, "QueueV2") && len(results) == 1 {
		if queue, ok := results[0].(**TensorHandle); ok {
			(*queue).claim.ownsQueue.Store(true)
		}
	}
	return nil
}

// noteUse ends a handle's ownership of its queue once a copy of it may exist. A queue has no
// anonymous form, so TensorFlow does not count its handles.
func (c *call) noteUse(h *TensorHandle) {
	if isOwnOp := len(c.inputs) == 1 && strings.HasPrefix(c.def.name, "Queue"); !isOwnOp {
		h.claim.ownsQueue.Store(false)
	}
}

func (c *claim) destroyQueue() {
	last := &TensorHandle{life: openLifetime(), c: c.handle, claim: new(claim), context: c.context, dtype: Resource}
	// This fails only for a closed context, which frees the queue itself.
	(&Context{shared: c.context}).Execute("DestroyResourceOp", []Operand{last}, nil)
}
