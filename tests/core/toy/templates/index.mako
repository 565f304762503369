${greeting} ${loud} ${width} ${style}
% for view in views:
${view.name}
% endfor
