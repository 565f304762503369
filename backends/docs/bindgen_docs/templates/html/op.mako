<%page expression_filter="h"/>\
<%! from bindgen_docs.to_html import declaration %>\
<%namespace name="layout" file="layout.mako"/>\
${layout.top(page.op.name, "../")}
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
% if page.languages:
<section class="signatures" aria-label="Signatures">
<div role="tablist" aria-label="Language">
% for language in page.languages:
<button type="button" role="tab" id="tab-${language.name}" aria-controls="in-${language.name}">${language.title}</button>
% endfor
</div>
% for language in page.languages:
<div role="tabpanel" id="in-${language.name}" aria-labelledby="tab-${language.name}" tabindex="0">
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
</section>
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
