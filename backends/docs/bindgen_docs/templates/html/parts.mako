<%! from bindgen_docs.to_html import declaration, escaped, snippet %>\
<%page expression_filter="escaped"/>\
<%def name="tabs(languages)">\
<div role="tablist" aria-label="Language">
% for language in languages:
<button type="button" role="tab" id="tab-${language.name}" aria-controls="in-${language.name}">${language.title}</button>
% endfor
</div>\
</%def>
<%def name="panel(language)">\
<div role="tabpanel" id="in-${language.name}" aria-labelledby="tab-${language.name}" tabindex="0">\
</%def>
<%def name="signatures(languages)">\
<section class="signatures" aria-label="In each language">
${tabs(languages)}
% for language in languages:
${panel(language)}
% if language.examples:
<div class="example">
<h2>Example\
% if language.setup:
 <a href="../${language.setup}#running-the-examples">How to run it</a>\
% endif
</h2>
% for example in language.examples:
<pre><code>${snippet(example) | n}</code></pre>
% endfor
</div>
% endif
% for symbol in language.wrappers:
<p>${symbol.name}</p>
<pre><code>${declaration(symbol) | n}</code></pre>
% endfor
% if language.absence:
<p class="absence">${language.absence}</p>
% endif
% if language.others:
<details><summary>Related declarations (${len(language.others)})</summary>
% for symbol in language.others:
<p>${symbol.name}</p>
<pre><code>${declaration(symbol) | n}</code></pre>
% endfor
</details>
% endif
</div>
% endfor
</section>\
</%def>
<%def name="ops(pages)">\
<dl class="index">
% for page in pages:
<div><dt><a href="ops/${page.file}" class="${'deprecated' if page.op.is_deprecated else 'live'}">${page.op.name}</a></dt><dd>${page.summary | n}</dd></div>
% endfor
</dl>\
</%def>
