<%! from bindgen_docs.to_html import escaped, snippet %>\
<%page expression_filter="escaped"/>\
<%namespace name="layout" file="layout.mako"/>\
<%namespace name="parts" file="parts.mako"/>\
<%def name="anchor(entry)">\
% if entry.anchor:
 id="${entry.anchor}"\
% endif
</%def>\
<%def name="declared(entry)">\
<pre><code>${snippet(entry.source) | n}</code></pre>
${entry.doc | n}\
</%def>\
${layout.top(sdk.title + " SDK", "")}
<h1>The ${sdk.title} SDK</h1>
<div class="prose runtime">
<h2>Installing</h2>
<pre><code>${snippet(sdk.install) | n}</code></pre>
% if sdk.program:
<h2 id="running-the-examples">Running the examples</h2>
<p>Each op’s example fits into this program. Its comments give the values of the printed tensors, with floats rounded to four digits.</p>
<pre><code>${snippet(sdk.program) | n}</code></pre>
% endif
% if sdk.runtime:
<h2>The runtime</h2>
<nav class="chips" aria-label="Declarations">
% for entry in sdk.runtime:
% if entry.anchor:
<a href="#${entry.anchor}">${entry.name}</a>
% endif
% endfor
</nav>
% endif
% for entry in sdk.runtime:
<section${anchor(entry)}>
<h3>${entry.name}</h3>
${declared(entry)}
% for member in entry.members:
<div${anchor(member)}>${declared(member)}</div>
% endfor
</section>
% endfor
</div>
${layout.bottom()}
