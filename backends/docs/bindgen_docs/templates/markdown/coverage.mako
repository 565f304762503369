<%! from bindgen_docs.to_markdown import text %>\
<!-- ${notice} -->

# Coverage

Which language wraps which op of [${site | text}](README.md). Ops that a language leaves out come first, with the reason.

| Op |\
% for title, total in table.totals:
 ${title | text} (${f"{total:,} of {len(table.rows):,}"}) |\
% endfor

| --- |${" --- |" * len(table.totals)}
% for row in table.rows:
% if row.file:
| [${row.op | text}](ops/${row.file}) |\
% else:
| ${row.op | text} |\
% endif
% for reason in row.omissions:
 ${text(reason) or "✓"} |\
% endfor

% endfor
