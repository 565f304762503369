<%! from bindgen_docs.to_markdown import code, fence, text %>\
<!-- ${notice} -->

# The ${sdk.title | text} SDK

${"##"} Installing

${fence(sdk.install)}
% if sdk.program:

${"##"} Running the examples

Each op's example fits into this program. Its comments give the values of the printed tensors, with floats rounded to four digits.

${fence(sdk.program, sdk.name)}
% endif
% for declaration in sdk.runtime:

${"##"} ${declaration.name | text}
% for entry in (declaration, *declaration.members):

${fence(entry.source, sdk.name)}
% if entry.doc:

${entry.doc}
% endif
% endfor
% endfor
