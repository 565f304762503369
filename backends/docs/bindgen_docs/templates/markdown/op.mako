<%! from bindgen_docs.to_markdown import code, fence, indent, text %>\
<!-- ${notice} -->

# ${page.op.name | text}

[${site | text}](../README.md)${"".join(f" · {badge}" for badge in page.badges)}

${page.summary}
% if page.deprecation:

**Deprecated.** ${page.deprecation}
% endif
% if page.description:

${page.description}
% endif
% if page.languages:

${"##"} Signatures
% endif
% for language in page.languages:

${"###"} ${language.title | text}
% if language.absence:

${language.absence | text}
% endif
% for symbol in language.wrappers + language.others:

${symbol.name | code}

${fence(symbol.declaration, language.name)}
% endfor
% endfor
% for section in page.sections:

${"##"} ${section.title}
% for member in section.members:

- **${member.name | code}**: ${member.type | code}\
% for phrase, value in member.facts:
; ${phrase}${value and " " + code(value)}\
% endfor

% if member.description:

${indent(member.description, "  ")}
% endif
% endfor
% endfor
% if page.op.aliases:

${"##"} Aliases

% for alias in page.op.aliases:
- ${alias.name | code}${" (deprecated)" if alias.deprecated else ""}
% endfor
% endif
% if page.family:

${"##"} Family

```mermaid
flowchart TD
% for row, box in enumerate(page.family.boxes):
  op${row}["${box.name.replace(">", "#gt;")}"]
% endfor
% for arrow in page.family.arrows:
  op${arrow.older} ${"-.->" if arrow.is_guess else "-->"} op${arrow.newer}
% endfor
```

${page.family.caption}

% for box in page.family.boxes:
% if box.file and not box.is_current:
- [${box.name | text}](${box.file})\
% else:
- ${box.name | text}\
% endif
${" (deprecated)" if box.is_deprecated else ""}
% endfor
% endif
