// TensorFlow's C API, reached through a table that ${prefix}_open fills at run time.

#ifndef ${guard}
#define ${guard}

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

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

// Likewise, but opens this file and not the one in TENSORFLOW_LIBRARY. It fails if another library
// is open already. After any failure, a later call tries again.
const char* ${prefix}_open_path(const char* path);

% for function in functions:
static inline ${function.result} ${function.name}(${function.parameter_list}) { ${function.forward(prefix + "_api")} }
% endfor

#ifdef __cplusplus
}
#endif

#endif
