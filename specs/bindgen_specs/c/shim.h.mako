// TensorFlow's C API, reached through a table that ${prefix}_open fills at run time.

#ifndef ${guard}
#define ${guard}

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

${types}
struct ${prefix}_table {
% for function in functions:
  ${function.result} (*${function.name})(${function.parameter_list});
% endfor
};

extern struct ${prefix}_table ${prefix}_api;

// Opens the library once. Returns NULL, or a message that says how to get one.
// No function below may be called unless this has returned NULL.
const char* ${prefix}_open(void);

% for function in functions:
static inline ${function.result} ${function.name}(${function.parameter_list}) { ${function.forward(prefix + "_api")} }
% endfor

#endif
