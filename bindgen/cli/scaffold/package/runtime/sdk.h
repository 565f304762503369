// TensorFlow's ops, run eagerly. ops.h has a function for each.
//
// A function that returns sdk_code gives SDK_OK, or else a code that sdk_error describes. One that
// returns a pointer gives NULL after a failure. Threads may share tensors, and take turns in calls.

#ifndef SDK_H
#define SDK_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#include "constants.h"

#ifdef __cplusplus
extern "C" {
#endif

// An immutable tensor. Pass each one that you are given to sdk_release.
typedef struct sdk_value sdk_tensor;
typedef struct sdk_value sdk_tape;

typedef struct { const char* items; size_t count; } sdk_string;
typedef struct { const int64_t* dims; int rank; } sdk_shape;  // -1 is an unknown rank or size

typedef struct { sdk_tensor* const* items; size_t count; } sdk_tensors;
typedef struct { const sdk_string* items; size_t count; } sdk_strings;
typedef struct { const int64_t* items; size_t count; } sdk_ints;
typedef struct { const float* items; size_t count; } sdk_floats;
typedef struct { const bool* items; size_t count; } sdk_bools;
typedef struct { const sdk_dtype* items; size_t count; } sdk_dtypes;
typedef struct { const sdk_shape* items; size_t count; } sdk_shapes;

#define SDK_LIST(list, item, ...) \
  ((list){(item[]){__VA_ARGS__}, sizeof((item[]){__VA_ARGS__}) / sizeof(item)})
#define SDK_INTS(...) SDK_LIST(sdk_ints, int64_t, __VA_ARGS__)
#define SDK_TENSORS(...) SDK_LIST(sdk_tensors, sdk_tensor*, __VA_ARGS__)
#define SDK_STRING(literal) ((sdk_string){literal, sizeof literal - 1})
#define SDK_SCALAR ((sdk_ints){NULL, 0})

// This thread's last failure.
const char* sdk_error(void);

// Copies the elements, which are in row-major order. Those of SDK_DT_STRING are sdk_string.
sdk_tensor* sdk_tensor_new(sdk_dtype dtype, sdk_ints dims, const void* elements);
sdk_dtype sdk_tensor_dtype(sdk_tensor* tensor);
// These two stay valid for as long as the tensor.
sdk_ints sdk_tensor_dims(sdk_tensor* tensor);
const void* sdk_tensor_elements(sdk_tensor* tensor);

// Gives the tensor again, to be released once more.
sdk_tensor* sdk_retain(sdk_tensor* tensor);
// These take NULL too. The second is for a list that a wrapper gave.
void sdk_release(sdk_tensor* tensor);
void sdk_release_all(sdk_tensors tensors);

// Runs an op. `arguments` points at each input and then at each attr, in the order of the op's
// definition, with NULL for an attr that is inferred or left at its default. `outputs` points at a
// sdk_tensor* or sdk_tensors for each output, with NULL for one that is not wanted.
sdk_code sdk_run(const char* op, const void* const* arguments, void* const* outputs);

// Applies the operator with this word, such as "add" or "negate", with NumPy's results.
sdk_code sdk_operator(const char* word, sdk_tensors operands, sdk_tensor** result);

// Records what this thread computes from these tensors or variables. Tapes nest.
sdk_tape* sdk_tape_start(sdk_tensors sources);
// Ends and releases the innermost tape. Each seed is the gradient that reaches its target. This
// gives a gradient for each source, or NULL where no target depends on it.
sdk_code sdk_tape_finish(sdk_tape* tape, sdk_tensors targets, sdk_tensors seeds,
                         sdk_tensors* gradients);

// Registers the ops and kernels of a shared library. This runs the library's code.
sdk_code sdk_load_library(const char* path);

#ifdef __cplusplus
}
#endif

#endif
