package kernel

// #include "glue.h"
import "C"

import (
	"regexp"
	"slices"
	"sync"

	tf "tfsdk/tensorflow"
	"tfsdk/tensorflow/internal/wire"
)

// Option says which nodes a kernel is for.
type Option func(*registration) error

var deviceType = regexp.MustCompile(`^[A-Z][A-Z0-9_]*$`)

// OnDevice chooses a type of device, such as "GPU". The default is "CPU".
// Go can read only host memory, so TensorFlow moves the tensors of such a kernel there.
func OnDevice(device string) Option {
	return func(r *registration) error {
		if !deviceType.MatchString(device) {
			return invalidf(`%q is not a type of device, such as "CPU" or "GPU"`, device)
		}
		r.device = device
		return nil
	}
}

// Constrain limits a kernel to the nodes whose type attr has this value. A type argument other than
// [Any] does that already. The type 0 is no limit.
func Constrain(attr string, dtype tf.DataType) Option {
	return func(r *registration) error {
		if dtype == 0 {
			return nil
		}
		if earlier, ok := r.types[attr]; ok && earlier != dtype {
			return invalidf("the attr %s cannot be both %s and %s", attr, earlier.Name(), dtype.Name())
		}
		r.types[attr] = dtype
		return nil
	}
}

// Factory creates the kernel of one node.
type Factory func(*Node) (Instance, error)

type registration struct {
	device string
	types  map[string]tf.DataType
	create Factory
}

var (
	// TensorFlow holds locks of its own while it calls back, so callbacks never take registering.
	registering sync.Mutex
	registry    struct {
		sync.RWMutex
		kernels map[string][]*registration // by op
		devices []string                   // by the number of their callback
		shapes  []*Definition              // likewise
	}
)

// Register defines an op, unless TensorFlow has it, and adds a kernel. It is for generated code.
func Register(definition *Definition, create Factory, options ...Option) error {
	if definition == nil || create == nil {
		return invalidf("a kernel needs a definition, and a function that is not nil")
	}
	r := &registration{device: "CPU", types: map[string]tf.DataType{}, create: create}
	for _, option := range options {
		if option == nil {
			continue
		}
		if err := option(r); err != nil {
			return err
		}
	}
	if err := load(); err != nil {
		return err
	}
	registering.Lock()
	defer registering.Unlock()
	op, err := definition.ensure()
	if err != nil {
		return err
	}
	for attr, dtype := range r.types {
		if err := checkConstraint(op, attr, dtype); err != nil {
			return err
		}
	}
	if err := r.checkIsNew(definition.Name); err != nil {
		return err
	}
	return r.add(definition.Name, op)
}

// Fields of KernelList, KernelDef and its constraints.
const (
	listKernel        = 1
	kernelDevice      = 2
	kernelConstraint  = 3
	kernelLabel       = 5
	constraintAllowed = 2
)

// checkIsNew refuses a kernel that would share nodes with another. TensorFlow would accept it, and
// then fail those nodes.
func (r *registration) checkIsNew(op string) error {
	var list []byte
	err := withStatus(func(status *C.TF_Status) {
		if buffer := C.TF_GetRegisteredKernelsForOp(cString(op), status); buffer != nil {
			defer C.TF_DeleteBuffer(buffer)
			list = bytesOf(buffer)
		}
	})
	excludes := func(constraint []wire.Field) bool {
		dtype, ok := r.types[text(constraint, memberName)]
		return ok && !slices.Contains(allowedTypes(constraint, constraintAllowed), byte(dtype))
	}
	for _, other := range wire.Repeated(wire.Parse(list), listKernel, wire.Parse) {
		if text(other, kernelDevice) == r.device && text(other, kernelLabel) == "" &&
			!slices.ContainsFunc(wire.Repeated(other, kernelConstraint, wire.Parse), excludes) {
			return errorf(tf.AlreadyExists, "%s already has a %s kernel for these types", op, r.device)
		}
	}
	return err
}

func (r *registration) add(name string, op []wire.Field) error {
	device := slices.Index(registry.devices, r.device)
	if device < 0 {
		if device = len(registry.devices); device == C.TFGO_DEVICES {
			return errorf(tf.ResourceExhausted, "Go kernels can use only %d types of device", device)
		}
	}
	builder := C.tfgo_new_kernel(cString(name), cString(r.device), C.int(device))
	for attr, dtype := range r.types {
		err := withStatus(func(status *C.TF_Status) {
			C.TF_KernelBuilder_TypeConstraint(builder, cString(attr), C.TF_DataType(dtype), status)
		})
		if err != nil {
			C.TF_DeleteKernelBuilder(builder)
			return err
		}
	}
	if r.device != "CPU" {
		for _, arg := range append(wire.Repeated(op, opInput, wire.Parse), wire.Repeated(op, opOutput, wire.Parse)...) {
			C.TF_KernelBuilder_HostMemory(builder, cString(text(arg, memberName)))
		}
	}
	r.record(name, device)
	return withStatus(func(status *C.TF_Status) { C.TF_RegisterKernelBuilder(cString(name), builder, status) })
}

func (r *registration) record(op string, device int) {
	registry.Lock()
	defer registry.Unlock()
	if device == len(registry.devices) {
		registry.devices = append(registry.devices, r.device)
	}
	if registry.kernels == nil {
		registry.kernels = map[string][]*registration{}
	}
	registry.kernels[op] = append(registry.kernels[op], r)
}

// findFactory repeats the choice that TensorFlow has made, since it does not pass that on.
func findFactory(op string, device int, node *Node) (Factory, error) {
	registry.RLock()
	defer registry.RUnlock()
	for _, r := range registry.kernels[op] {
		suits := r.device == registry.devices[device]
		for attr, dtype := range r.types {
			suits = suits && Attr[tf.DataType](node, attr) == dtype
		}
		if suits {
			return r.create, nil
		}
	}
	return nil, errorf(tf.NotFound, "no Go kernel suits this %s node", op)
}
