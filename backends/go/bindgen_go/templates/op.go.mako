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
	return setAttr(${setter.key}, value)
}
% endfor

${view.doc}
${wrapper.declaration} {
% if view.has_attrs:
	attrs := optionalAttr{${wrapper.attrs}}
% endif
% if view.option_type:
	for _, option := range optional {
		attrs.apply(option)
	}
% endif
% if view.resource_attr:
	attrs.nameResource(${view.resource_attr})
% endif
	node := ${wrapper.runtime_call}(${wrapper.arguments})
	return ${view.graph_results}
}
% endfor
