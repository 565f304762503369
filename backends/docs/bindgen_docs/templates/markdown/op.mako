<%! from bindgen_docs.to_markdown import code, fence, indent, text %>\
<!-- ${notice} -->

# ${page.op.name | text}

[${site | text}](../README.md) · [${page.category[0] | text}](../${page.category[1]})${"".join(f" · {badge}" for badge in page.badges)}

${page.summary}
% if page.deprecation:

**Deprecated.** ${page.deprecation}
% endif
% if page.later_version:

${page.later_version}
% endif
% if page.description:

${page.description}
% endif
% if page.languages:

${"##"} In each language
% endif
% for language in page.languages:

${"###"} ${language.title | text}
% if language.absence:

${language.absence | text}
% endif
% for example in language.examples:

${fence(example, language.name)}
% endfor
% if language.examples and language.setup:

Examples fit into [this program](../${language.setup}#running-the-examples).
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

${"##"} Behaviour

% for topic, sentences in page.behaviour:
- **${topic}.** ${sentences}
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
