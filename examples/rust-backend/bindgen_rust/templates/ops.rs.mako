use crate::*;
% for view in views:
<% skip = "#[rustfmt::skip]\n" if view.is_too_wide else "" %>\
% for function in view.functions:

${function.doc}
% if view.deprecation:
#[deprecated = ${view.deprecation}]
% endif
${skip}${function.declaration}
${function.body}
}
% endfor
% if view.options_type:

/// The optional attrs of [`${view.name_with}()`].
#[derive(Clone, Debug, Default)]
#[must_use]
${skip}pub struct ${view.options_type}(Attrs);

${skip}impl ${view.options_type} {
    /// Every attr at its default.
    pub fn new() -> Self {
        Self::default()
    }
% for setter in view.setters:

${setter.doc}
${setter.declaration}
${setter.body}
        self
    }
% endfor
}
% endif
% if view.outputs_type:

/// The outputs of the op `${view.op.name}`.
#[derive(Clone, Debug)]
${skip}pub struct ${view.outputs_type} {
% for doc, field in view.fields:
${doc}
    pub ${field},
% endfor
}
% endif
% endfor
