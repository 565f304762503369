package tensorflow

// #include "glue.h"
import "C"

import (
	"slices"

	"tfsdk/tensorflow/internal/resource"
)

// runWithCare runs an op whose facts ask for more than that.
func (c *call) runWithCare() error {
	facts := c.def.facts
	if err := c.checkInputs(); err != nil {
		return err
	}
	// Tensors, handles and kernels share memory, so a kernel that writes to it is given a copy.
	for _, index := range facts.CopiedInputs {
		for i, input := range c.input(index) {
			if input.dtype.isHandle() {
				continue
			}
			copied, err := c.ctx.aside().one("DeepCopy", nil, input)
			if err != nil {
				return prefixError(c.def.name, err)
			}
			defer copied.Close()
			part(c.handles, c.counts, index)[i] = copied.c
		}
	}
	if err := c.dispatch(); err != nil {
		return err
	}
	for _, index := range facts.CopiedOutputs {
		for i, output := range c.output(index) {
			if output.dtype.isHandle() {
				continue
			}
			copied, err := c.ctx.aside().one("DeepCopy", nil, output)
			if output.Close(); err != nil {
				return prefixError(c.def.name, err)
			}
			c.output(index)[i] = copied
		}
	}
	return nil
}

func (c *call) checkInputs() error {
	for _, index := range c.def.facts.NeedsValue {
		for _, variable := range c.input(index) {
			if err := c.ctx.requireValue(variable); err != nil {
				return prefixError(c.def.name, err)
			}
		}
	}
	if c.def.facts.EagerGuard == "" {
		return nil
	}
	m := newEagerMachine(c.ctx.aside())
	defer m.sweep()
	return c.def.runGuard(m, c.def.facts.EagerGuard, c.given, func(index int) any {
		return argumentOf(&c.def.inputs[index], c.input(index))
	})
}

const noValue = "the variable has no value"

// requireValue fails for a variable without a value, which TensorFlow would read as empty.
func (c *Context) requireValue(variable *TensorHandle) error {
	if variable.hasValue.Load() {
		return nil
	}
	answer, err := c.aside().one("VarIsInitializedOp", nil, variable)
	if err != nil {
		return err
	}
	defer answer.Close()
	hasValue, err := answer.Value()
	if err == nil && hasValue != true {
		return errorf(FailedPrecondition, noValue)
	}
	variable.hasValue.Store(err == nil)
	return err
}

func (c *call) dispatch() error {
	switch {
	case c.def.hasFuncs:
		return c.runWithFuncs()
	case c.isUnnamed && c.def.facts.FreedBy != "":
		return c.runAsFunction()
	case c.def.name == "Const" && c.ctx.device == "":
		// If the op ran, TensorFlow would keep the value for as long as the context.
		value, _ := findAttr(c.given, "value").(*Tensor)
		if findAttr(c.given, "dtype") == any(value.DataType()) {
			h, err := NewTensorHandle(value)
			c.outputs = append(c.outputs, h)
			return err
		}
	}
	return c.run()
}

// unshareResource changes a call that asks for a resource of its own, so that it gets one that can
// be freed.
func (c *call) unshareResource() (err error) {
	if name, _ := findAttr(c.given, c.def.facts.NameAttr).(string); name == resource.Anonymous {
		c.isUnnamed = true
		var def *opDef
		if def, c.given, err = c.def.unshared(c.given); err == nil {
			c.def = def
		}
	}
	return err
}

// unshared returns the op and attrs that make the op's resource without a name that others know.
func (def *opDef) unshared(attrs []Attr) (*opDef, []Attr, error) {
	facts := def.facts
	attrs = slices.DeleteFunc(attrs, func(attr Attr) bool { return attr.Name == facts.NameAttr })
	switch {
	case facts.Twin != "":
		twin, err := lookUpOp(facts.Twin)
		isLost := func(attr Attr) bool { return def.attrIndex(attr.Name) >= 0 && twin.attrIndex(attr.Name) < 0 }
		if err == nil {
			attrs = slices.DeleteFunc(attrs, isLost)
		}
		return twin, attrs, err
	case facts.AnonymousName != "":
		return def, append(attrs, Attr{facts.NameAttr, facts.AnonymousName}), nil
	}
	return def, append(attrs, Attr{facts.NameAttr, resource.NewName()}), nil
}
