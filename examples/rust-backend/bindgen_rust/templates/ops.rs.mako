use crate::*;
% for view in views:
% for function in view.functions:

${function.doc}
${view.deprecation}${view.skip}${function.declaration}
${function.body}
}
% endfor
% if view.options_type:

options! { /** The optional attrs of [`${view.name_with}()`]. */ ${view.options_type} }

${view.skip}impl ${view.options_type} {\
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
${view.skip}pub struct ${view.outputs_type} {
% for doc, field in view.fields:
${doc}
    pub ${field},
% endfor
}
% endif
% endfor
