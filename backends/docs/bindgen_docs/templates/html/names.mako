<%! from bindgen_docs.to_html import escaped %>\
<%page expression_filter="escaped"/>\
<%namespace name="layout" file="layout.mako"/>\
${layout.top("Names", "")}
<h1>Names</h1>
<p class="summary">Every op and alias, by namespace. Names that are struck through are deprecated.</p>
% if len(namespaces) > 1:
<nav class="chips" aria-label="Namespaces">
% for namespace in namespaces:
<a href="#${namespace.anchor}">${namespace.title} <small>${namespace.size}</small></a>
% endfor
</nav>
% endif
% for namespace in namespaces:
<h2 id="${namespace.anchor}">${namespace.title}</h2>
% if len(namespace.groups) > 1:
<nav class="chips" aria-label="${namespace.title} by letter">
% for group in namespace.groups:
<a href="#${group.anchor}">${group.letter}</a>
% endfor
</nav>
% endif
% for group in namespace.groups:
% if group.letter:
<h3 id="${group.anchor}">${group.letter}</h3>
% endif
<ul class="names">
% for entry in group.entries:
<li><a href="ops/${entry.page.file}" class="${'deprecated' if entry.is_deprecated else 'live'}">${entry.name}</a>\
% if entry.is_alias:
 <small>is ${entry.page.op.name}</small>\
% endif
</li>
% endfor
</ul>
% endfor
% endfor
${layout.bottom()}
