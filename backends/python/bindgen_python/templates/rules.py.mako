"""${summary}"""

from typing import Any
% if imports:

${imports}
% endif

# fmt: off
% for constant in constants:
${constant}
% endfor
% for function in functions:


${function}
% endfor
% for table in tables:
% if functions and table is tables[0]:


% endif
${table}
% endfor
