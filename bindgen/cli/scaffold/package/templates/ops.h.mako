// A function for each op. Optional attrs go in a struct of pointers, where NULL means the default.

#ifndef SDK_OPS_H
#define SDK_OPS_H

#include "sdk.h"
% for view in views:
% if view.options:

struct ${view.name}_options {
% for field in view.options:
  ${field};
% endfor
};
% endif

${view.comment}
${view.declaration};
% endfor

#endif
