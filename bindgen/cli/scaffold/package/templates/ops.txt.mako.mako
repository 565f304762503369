<%text>module ${module}
% for view in views:

${view.comment}
${view.declaration}
% endfor
</%text>\
