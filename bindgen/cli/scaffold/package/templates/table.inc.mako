% for name, text in table.items():
{"${name}", "${text}"},
% endfor
