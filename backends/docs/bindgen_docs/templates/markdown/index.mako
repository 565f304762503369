<%! from bindgen_docs.to_markdown import code, text %>\
<!-- ${notice} -->

# ${site | text}

${f"{count:,}"} ${"op" if count == 1 else "ops"}, by namespace. [Coverage](coverage.md) shows which language wraps which op.
% for namespace in namespaces:

${"##"} ${namespace.title | text}
% for group in namespace.groups:
% if group.letter:

${"###"} ${group.letter}
% endif

% for entry in group.entries:
- [${entry.name | text}](ops/${entry.page.file})${" (deprecated)" if entry.is_deprecated else ""}: \
% if entry.is_alias:
Alias of ${entry.page.op.name | code}.
% else:
${entry.page.summary}
% endif
% endfor
% endfor
% endfor
