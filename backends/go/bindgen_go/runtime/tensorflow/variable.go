package tensorflow

import (
	"tfsdk/tensorflow/internal/resource"
)

// Variable is a tensor of one type and shape whose value can change. Every tape watches it.
// It is safe for concurrent use, and is freed with its last handle.
type Variable struct {
	handle, ref *TensorHandle
	dtype       DataType
	shape       Shape
	readAttrs   []Attr
}

// NewVariable returns a variable that starts with the value of initial, on the device of ctx.
func NewVariable(ctx *Context, initial *TensorHandle) (*Variable, error) {
	sizes, err := initial.Shape()
	if err != nil {
		return nil, err
	}
	shape := MakeShape(sizes...)
	attrs := []Attr{{"dtype", initial.dtype}, {"shape", shape}, {"shared_name", resource.Anonymous}}
	handle, err := ctx.untidy().one("VarHandleOp", attrs)
	if err != nil {
		return nil, err
	}
	v := variableOf(handle, initial.dtype, shape)
	if err := v.Assign(ctx, initial); err != nil {
		handle.Close()
		return nil, err
	}
	handle.hasValue.Store(true)
	return v, nil
}

// variableOf takes over a resource handle that nothing else uses yet.
func variableOf(handle *TensorHandle, dtype DataType, shape Shape) *Variable {
	v := &Variable{handle: handle, dtype: dtype, shape: shape, readAttrs: []Attr{{"dtype", dtype}}}
	v.ref = &TensorHandle{context: handle.context, dtype: dtype, variable: v}
	handle.variable = v
	return v
}

// orZero lets a nil Variable give errors as a closed one does.
func (v *Variable) orZero() *Variable {
	if v == nil {
		return &Variable{}
	}
	return v
}

// Ref returns the variable as an input for any op. An op that takes a resource, such as
// ResourceApplyAdam, gets the variable itself. Any other gets the value at the time of the call.
func (v *Variable) Ref() *TensorHandle { return v.orZero().ref }

// Handle returns the variable as a tensor of type [Resource], which a function can take.
func (v *Variable) Handle() *TensorHandle { return v.orZero().handle }

// DataType returns the type of the elements.
func (v *Variable) DataType() DataType { return v.orZero().dtype }

// Shape returns the shape that every value of the variable has.
func (v *Variable) Shape() Shape { return v.orZero().shape }

// Read returns the current value. No later assignment changes the result.
func (v *Variable) Read(ctx *Context) (*TensorHandle, error) {
	return ctx.one("ReadVariableOp", v.orZero().readAttrs, v.Handle())
}

// Value returns a copy of the current value, as [Tensor.Decode] does.
func (v *Variable) Value() (any, error) { return v.Ref().Value() }

// Assign replaces the value by one of the same type and shape.
func (v *Variable) Assign(ctx *Context, value *TensorHandle) error {
	sizes, err := value.Shape()
	if err != nil {
		return err
	}
	if v != nil && (value.dtype != v.dtype || !v.shape.accepts(sizes)) {
		return invalidf("a %s variable of shape %v cannot take a %s tensor of shape %v", v.dtype, v.shape, value.dtype, MakeShape(sizes...))
	}
	return ctx.Execute("AssignVariableOp", []Operand{v.Handle(), value}, nil)
}

// String formats the current value.
func (v *Variable) String() string { return v.Ref().String() }

// Close frees the variable without waiting for the garbage collector. It always returns nil.
func (v *Variable) Close() error { return v.Handle().Close() }
