<%! from bindgen_docs.to_markdown import code, fence, text %>\
<!-- ${notice} -->

# Gradients

${"These ops have a gradient in every SDK that can differentiate." if categories else "None of these ops has a gradient."}
% for category in categories:

${"##"} ${category.title | text}

% for page in category.pages:
- [${page.op.name | text}](ops/${page.file})
% endfor
% endfor
