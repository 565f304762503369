<%! from bindgen_docs.to_html import escaped %>\
<%page expression_filter="escaped"/>\
<%namespace name="layout" file="layout.mako"/>\
<%namespace name="parts" file="parts.mako"/>\
${layout.top(category.title, "")}
<h1>${category.title}</h1>
<p class="summary">${category.blurb}</p>
${parts.ops(category.pages)}
${layout.bottom()}
