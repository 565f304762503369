<%! from bindgen_docs.to_html import escaped %>\
<%page expression_filter="escaped"/>\
<%namespace name="layout" file="layout.mako"/>\
<%namespace name="parts" file="parts.mako"/>\
${layout.top(model.export.name, "")}
<h1>${model.export.name}</h1>
<p class="summary">A SavedModel with ${"the tags " + ", ".join(model.export.tags) if model.export.tags else "no tags"}. Its client has a method for each signature.</p>
% if model.languages:
${parts.signatures(model.languages)}
% endif
% for signature in model.export.signatures:
<h2>${signature.key}</h2>
% for title, ports in (("Inputs", signature.inputs), ("Outputs", signature.outputs)):
% if ports:
<h3>${title}</h3>
<dl class="members">
% for port in ports:
<div><dt><b>${port.key}</b></dt><dd><code>${port.describe()}</code>${", which has a default" if port.has_default else ""}</dd></div>
% endfor
</dl>
% endif
% endfor
% endfor
${layout.bottom()}
