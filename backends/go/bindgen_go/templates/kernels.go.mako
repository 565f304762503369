package kernels

% if needs_tf:
import (
	tf "${runtime}"
	"${runtime}/kernel"
)
% else:
import "${runtime}/kernel"
% endif
% for view in views:
<%
    names = view.names
    interface = names.interface + view.type_arguments
    func = names.func + view.type_arguments
%>\
% for constraint in view.constraints:

// ${constraint.name} is a type that the attr ${constraint.attr} of [${names.interface}] allows.
type ${constraint.name} interface {
	${constraint.union}
}
% endfor

${view.doc}
type ${names.interface}${view.type_parameters} interface {
	// Compute may be called from several threads at once.
	Compute${view.signature}
}

// ${names.attrs} holds the attrs of one node.
% if view.fields:
type ${names.attrs} struct {
% for field in view.fields:
% if field is not view.fields[0]:

% endif
	${field.doc}
	${field.name} ${field.type}
% endfor
}
% else:
type ${names.attrs} struct{}
% endif

// ${names.func} lets a plain function serve as [${names.interface}].
type ${names.func}${view.type_parameters} func${view.signature}

// Compute calls f.
func (f ${func}) Compute${view.signature} {
	return f(${view.arguments})
}

// ${names.register_func} is [${names.register}] for a kernel that needs no state and no attrs.
func ${names.register_func}${view.type_parameters}(compute ${func}, options ...kernel.Option) error {
	if compute == nil {
		return ${names.register}${view.type_arguments}(nil)
	}
	return ${names.register}(func(${names.attrs}) (${interface}, error) {
		return compute, nil
	}, options...)
}

// ${names.register} defines the op, unless TensorFlow has it, and adds a kernel.
//
// TensorFlow calls create for each node. It calls the kernel's Close, if there is one, when it frees
// the node.
func ${names.register}${view.type_parameters}(create func(${names.attrs}) (${interface}, error), options ...kernel.Option) error {
	if create == nil {
		return kernel.Register(nil, nil)
	}
	definition := &kernel.Definition{
		Name: ${view.op_type},
% for head, items in view.definition.items():
		${head}{
% for item in items:
			${item},
% endfor
		},
% endfor
	}
% if view.op.is_stateful:
	definition.IsStateful = true
% endif
% for option in view.type_options:
	options = append([]kernel.Option{${option}}, options...)
% endfor
	return kernel.Register(definition, func(node *kernel.Node) (kernel.Instance, error) {
		var attrs ${names.attrs}
% for field in view.fields:
		attrs.${field.name} = kernel.Attr[${field.type}](node, ${field.key})
% endfor
		instance, err := create(attrs)
		return kernel.Instance{State: instance, Compute: func(call *kernel.Call) error {
			${view.results} := instance.Compute(${view.takes})
% if view.puts:
			if err == nil {
% for put in view.puts:
				${put}
% endfor
			}
% endif
			return err
		}}, err
	}, options...)
}
% endfor
