<%! from bindgen_docs.to_html import escaped %>\
<%page expression_filter="escaped"/>\
<%namespace name="layout" file="layout.mako"/>\
<%namespace name="parts" file="parts.mako"/>\
${layout.top("Gradients", "")}
<h1>Gradients</h1>
<p class="summary">${"These ops have a gradient in every SDK that can differentiate." if categories else "None of these ops has a gradient."}</p>
% for category in categories:
<h2><a href="${category.file}">${category.title}</a> <small>${len(category.pages)}</small></h2>
<nav class="chips" aria-label="${category.title}">
% for page in category.pages:
<a href="ops/${page.file}">${page.op.name}</a>
% endfor
</nav>
% endfor
${layout.bottom()}
