<%! from bindgen_docs.to_markdown import code, fence, text %>\
<!-- ${notice} -->

# ${site | text}

A reference of ${f"{count:,}"} ${"op" if count == 1 else "ops"}. The SDKs are made for TensorFlow ${versions[0]}, and run on ${versions[1]} or later.
% if sdks:

${"##"} Install an SDK

A program also needs TensorFlow's C library, which `pip install tensorflow` provides. Tell the program where it is with `export TENSORFLOW_LIBRARY=$(bindgen locate)`.
% endif
% for sdk in sdks:

[${sdk.title | text}](${sdk.file}):

${fence(sdk.install)}
% endfor
% if models:

${"##"} Models

% for model in models:
- [${model.export.name | text}](${model.file})
% endfor
% endif
% if categories:

${"##"} Ops by category

% for category in categories:
- [${category.title | text}](${category.file}) (${len(category.pages)})${category.blurb and ": " + category.blurb}
% endfor

You can also list [all names](names.md), the [ops that have a gradient](gradients.md) (${f"{gradients:,}"}), or [which language wraps which op](coverage.md).
% endif
% if text_hint:

The summaries and categories are model-written and model-labelled; ${text_hint}.
% endif
