<%namespace name="shared" file="shared.go.mako"/>\
${shared.header()}\
% for view in views:
<% wrapper = view.wrappers[package] %>\
% if view.enums or view.option_type:
${shared.types(view)}\
% endif
% for setter in view.setters:

${setter.doc}
${setter.declaration} {
	return ${view.option_type}{Name: ${setter.key}, Value: value}
}
% endfor

${view.doc}
${wrapper.declaration} {
% if view.has_attrs:
	attrs := []tf.Attr{${wrapper.attrs}}
% endif
% if view.option_type:
	for _, option := range optional {
		attrs = append(attrs, tf.Attr(option))
	}
% endif
% if view.resource_attr:
	attrs = nameResource(attrs, ${view.resource_attr})
% endif
	err = ${wrapper.runtime_call}(${wrapper.arguments})
	return
}
% endfor
