<%! from bindgen_docs.to_markdown import code, text %>\
<!-- ${notice} -->

# Names

Every op and alias of [${site | text}](README.md), by namespace.
% for namespace in namespaces:

${"##"} ${namespace.title | text}
% for group in namespace.groups:
% if group.letter:

${"###"} ${group.letter}
% endif

% for entry in group.entries:
- [${entry.name | text}](ops/${entry.page.file})${" (deprecated)" if entry.is_deprecated else ""}${" is " + code(entry.page.op.name) if entry.is_alias else ""}
% endfor
% endfor
% endfor
