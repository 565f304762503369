<%! from bindgen_docs.to_html import escaped %>\
<%page expression_filter="escaped"/>\
<%namespace name="layout" file="layout.mako"/>\
${layout.top("Coverage", "")}
<h1>Coverage</h1>
<p class="summary">Which language wraps which op. Ops that a language leaves out come first, with the reason.</p>
<table class="coverage">
<thead><tr><th scope="col">Op</th>
% for title, total in table.totals:
<th scope="col">${title} <small>${f"{total:,} of {len(table.rows):,}"}</small></th>
% endfor
</tr></thead>
<tbody>
% for row in table.rows:
% if row.file:
<tr><th scope="row"><a href="ops/${row.file}">${row.op}</a></th>\
% else:
<tr><th scope="row">${row.op}</th>\
% endif
% for reason in row.omissions:
% if reason:
<td class="gap">${reason}</td>\
% else:
<td>✓</td>\
% endif
% endfor
</tr>
% endfor
</tbody>
</table>
${layout.bottom()}
