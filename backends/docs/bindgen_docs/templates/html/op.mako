<%! from bindgen_docs.to_html import escaped %>\
<%page expression_filter="escaped"/>\
<%namespace name="parts" file="parts.mako"/>\
<%namespace name="layout" file="layout.mako"/>\
${layout.top(page.op.name, "../")}
<a class="above" href="../${page.category[1]}">${page.category[0]}</a>
<div class="title">
<h1>${page.op.name}</h1>
% for badge in page.badges:
<span class="badge" data-badge="${badge}">${badge}</span>
% endfor
</div>
<p class="summary">${page.summary | n}</p>
% if page.deprecation:
<p class="deprecation"><strong>Deprecated.</strong> ${page.deprecation | n}</p>
% endif
% if page.later_version:
<p>${page.later_version | n}</p>
% endif
% if page.languages:
${parts.signatures(page.languages)}
% endif
% if page.description:
<div class="prose">
${page.description | n}
</div>
% endif
% for section in page.sections:
<h2>${section.title}</h2>
<dl class="members">
% for member in section.members:
<div id="${member.anchor}">
% if member.type_anchor:
<dt><b>${member.name}</b> <a href="#${member.type_anchor}">${member.type}</a></dt>
% else:
<dt><b>${member.name}</b> <span>${member.type}</span></dt>
% endif
<dd class="prose">
% if member.description:
${member.description | n}
% endif
% if member.facts:
<ul class="facts">
% for phrase, value in member.facts:
% if value:
<li>${phrase} <code>${value}</code></li>
% else:
<li>${phrase}</li>
% endif
% endfor
</ul>
% endif
</dd>
</div>
% endfor
</dl>
% endfor
<h2>Behaviour</h2>
<dl class="members behaviour">
% for topic, text in page.behaviour:
<div><dt>${topic}</dt><dd>${text | n}</dd></div>
% endfor
</dl>
% if page.op.aliases:
<h2>Aliases</h2>
<ul class="aliases">
% for alias in page.op.aliases:
<li><code>${alias.name}</code>${" (deprecated)" if alias.deprecated else ""}</li>
% endfor
</ul>
% endif
% if page.family:
<%include file="family.mako" args="picture=page.family"/>\
% endif
${layout.bottom()}
