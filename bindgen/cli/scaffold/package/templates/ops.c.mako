#include "ops.h"
% for view in views:

${view.declaration} {
  const void* sdk_arguments[] = {${", ".join(view.arguments)}};
  return sdk_run("${view.op.name}", sdk_arguments, (void*[]){${", ".join(view.outputs)}});
}
% endfor
