// Package models has a typed client for each SavedModel that this module was generated for.
package models

import (
	"context"

	tf "${runtime}"
)
% for client in clients:

// ${client.name} is the model ${client.model}. It is safe for concurrent use.
type ${client.name} struct {
	Model *tf.SavedModel
}

// ${client.loader} loads the model, and fails if it no longer fits this client.
${client.loader_header} {
	model, err := tf.LoadSavedModelFor(folder, options, tf.ClientSpec{
		Name: "${client.name}",
		Tags: ${client.tags},
		Signatures: []tf.SignatureSpec{
% for method in client.methods:
			{
				Key: ${method.key},
% for struct in (method.inputs, method.outputs):
% if struct.ports:
				${struct.role}: []tf.PortSpec{
% for port in struct.ports:
					${port},
% endfor
				},
% endif
% endfor
			},
% endfor
		},
	})
	if err != nil {
		return nil, err
	}
	return &${client.name}{model}, nil
}

// Close frees the model without waiting for the garbage collector.
func (c *${client.name}) Close() error { return c.Model.Close() }
% for method in client.methods:
% for struct in (method.inputs, method.outputs):

${struct.doc}
% if struct.fields:
type ${struct.name} struct {
% for field in struct.fields:
	${field.doc}
	${field.name} ${field.type} ${field.tag}
% endfor
}
% else:
type ${struct.name} struct{}
% endif
% endfor

${method.doc}
${method.header} {
	var out ${method.outputs.name}
	err := c.Model.CallStruct(ctx, ${method.key}, &in, &out)
	return out, err
}
% endfor
% endfor
