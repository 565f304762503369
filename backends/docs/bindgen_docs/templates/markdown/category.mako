<%! from bindgen_docs.to_markdown import code, fence, text %>\
<!-- ${notice} -->

# ${category.title | text}

[${site | text}](README.md)${category.blurb and " · " + category.blurb}

% for page in category.pages:
- [${page.op.name | text}](ops/${page.file})${" (deprecated)" if page.op.is_deprecated else ""}: ${page.summary}
% endfor
