<%! from bindgen_docs.to_markdown import code, fence, text %>\
<!-- ${notice} -->

# ${model.export.name | text}

A SavedModel with ${"the tags " + ", ".join(map(code, model.export.tags)) if model.export.tags else "no tags"}. Its client has a method for each signature.
% for signature in model.export.signatures:

${"##"} ${signature.key | code}

% for title, ports in (("Input", signature.inputs), ("Output", signature.outputs)):
% for port in ports:
- ${title} ${port.key | code}: ${port.describe() | code}${", which has a default" if port.has_default else ""}
% endfor
% endfor
% endfor
% for language in model.languages:

${"##"} ${language.title | text}
% for symbol in language.wrappers + language.others:

${fence(symbol.declaration, language.name)}
% endfor
% endfor
