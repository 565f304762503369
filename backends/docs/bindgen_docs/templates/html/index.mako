<%! from bindgen_docs.to_html import escaped, snippet %>\
<%page expression_filter="escaped"/>\
<%namespace name="layout" file="layout.mako"/>\
<%namespace name="parts" file="parts.mako"/>\
${layout.top("Home", "")}
<h1>${site}</h1>
<p class="summary">A reference of ${f"{count:,}"} ${"op" if count == 1 else "ops"}. The SDKs are made for TensorFlow ${versions[0]}, and run on ${versions[1]} or later.</p>
% if sdks:
<h2>Install an SDK</h2>
<section class="signatures" aria-label="Installing">
${parts.tabs(sdks)}
% for sdk in sdks:
${parts.panel(sdk)}
<div class="example install"><pre><code>${snippet(sdk.install) | n}</code></pre></div>
<a href="${sdk.file}">More about the ${sdk.title} SDK and its runtime</a>
</div>
% endfor
</section>
<p>A program also needs TensorFlow’s C library, which <code>pip install tensorflow</code> provides. Tell the program where it is with <code>export TENSORFLOW_LIBRARY=$(bindgen locate)</code>.</p>
% endif
% if models:
<h2>Models</h2>
<nav class="chips" aria-label="Models">
% for model in models:
<a href="${model.file}">${model.export.name}</a>
% endfor
</nav>
% endif
% if categories:
<h2>Ops by category</h2>
<nav class="cards" aria-label="Categories">
% for category in categories:
<a href="${category.file}"><b>${category.title} <small>${len(category.pages)}</small></b><span>${category.blurb}</span></a>
% endfor
</nav>
<p>You can also list <a href="names.html">all names</a>, the <a href="gradients.html">ops that have a gradient</a> (${f"{gradients:,}"}), or <a href="coverage.html">which language wraps which op</a>.</p>
% endif
% if text_hint:
<p class="aside">The summaries and categories are model-written and model-labelled; ${text_hint.partition("`")[0]}<code>${text_hint.split("`")[1]}</code>.</p>
% endif
${layout.bottom()}
