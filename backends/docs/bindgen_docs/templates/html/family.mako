<%! from bindgen_docs.to_html import escaped %>\
<%page args="picture" expression_filter="escaped"/>\
<h2>Family</h2>
<figure class="family">
<svg viewBox="-2 -2 ${picture.width + 4} ${picture.height + 4}" width="${picture.width + 4}" role="group" aria-label="Related ops, oldest first">
<marker id="tip" viewBox="0 0 8 8" refX="8" refY="4" markerWidth="6" markerHeight="6" orient="auto"><path d="M0 0L8 4L0 8z"/></marker>
% for arrow in picture.arrows:
<path class="${'guessed' if arrow.is_guess else 'stated'}" d="${arrow.path}" marker-end="url(#tip)"/>
% endfor
% for box in picture.boxes:
% if box.is_current:
<g class="current">\
% elif box.file:
<a href="${box.file}">\
% else:
<g class="absent">\
% endif
<rect y="${box.top}" width="${picture.box_width}" height="${picture.box_height}" rx="7"/>\
<text x="${picture.box_width // 2}" y="${box.top + picture.box_height // 2}" class="${'deprecated' if box.is_deprecated else 'live'}">${box.name}</text>\
</${"a" if box.file and not box.is_current else "g"}>
% endfor
</svg>
<figcaption>${picture.caption}</figcaption>
</figure>
