// Loops that would otherwise cross from Go to C once for each element.

#ifndef TFGO_GLUE_H
#define TFGO_GLUE_H

#include <stdlib.h>

#include "c_api.h"

// Package oplib sets this while an op library runs its init functions.
extern int tfgo_is_starting;

// Whether the program was linked statically. Opening TensorFlow would then crash it.
bool tfgo_is_static(void);

// Whether a library opens, but is no pluggable device. TensorFlow would abort on it.
bool tfgo_lacks_devices(const char* path);

// Gives the memory that malloc has left over back to the system.
void tfgo_return_free_memory(void);

// Memory that holds no Go pointer. Its own type would make cgo search it for one.
typedef char* tfgo_unchecked;

// Returns a tensor with unset content, or NULL when memory is short. Strings start out empty.
TF_Tensor* tfgo_allocate(TF_DataType dtype, const int64_t* dims, int rank, size_t size);

typedef struct {
  void* data;
  TF_DataType dtype;
  int rank;
  int64_t dims[4];  // the first ones
} tfgo_layout;

tfgo_layout tfgo_layout_of(const TF_Tensor* tensor);

// Runs a step, or goes on with the partial run `handle` if that is not NULL. Describes each result.
TF_Code tfgo_run(TF_Session* session, const TF_Buffer* options, const char* handle,
                 tfgo_unchecked feeds_at, tfgo_unchecked values_at, int feed_count,
                 tfgo_unchecked fetches_at, tfgo_unchecked results_at, tfgo_unchecked layouts_at,
                 int fetch_count, tfgo_unchecked targets_at, int target_count, TF_Status* status);

// An input of a node, as a number of consecutive outputs.
typedef struct {
  int count;
  bool is_list;
} tfgo_node_input;

// An attr of a node: a tensor, or else an AttrValue. The other fields are positions in `text`.
typedef struct {
  size_t name, start, end;
  TF_Tensor* tensor;
} tfgo_node_attr;

typedef struct {
  TF_Operation* op;  // NULL after an error
  int output_count;
  TF_DataType first_type;
} tfgo_node;

tfgo_node tfgo_node_of(TF_Operation* op);

// `text` starts with the op's type. `name` and `device` are positions in it.
tfgo_node tfgo_add_node(TF_Graph* graph, const char* text, size_t name, size_t device,
                        const tfgo_node_input* inputs, int input_count, tfgo_unchecked outputs_at,
                        tfgo_unchecked controls_at, int control_count, tfgo_unchecked attrs_at,
                        int attr_count, TF_Status* status);

// Returns the rank, or -1 after an error. Writes as many sizes as there is room for.
int tfgo_handle_dims(TFE_TensorHandle* handle, int64_t* dims, int room, TF_Status* status);

// The forms from TFGO_PROTO on have an AttrValue. For a float or a string, that ends in the value.
// TensorFlow infers a TFGO_TYPE_OF_INPUT itself.
enum { TFGO_TYPE_OF_INPUT, TFGO_TYPE, TFGO_BOOL, TFGO_INT, TFGO_PROTO, TFGO_FLOAT, TFGO_STRING };

typedef struct {
  const char* name;
  int index;  // in the op's definition
  int form;
  int64_t value;   // or the size of the next AttrValue in `protos`
  int64_t length;  // of a string
} tfgo_attr;

typedef struct {
  TF_DataType dtype;
  int64_t elements;
  int64_t text_size;
} tfgo_summary;

// Runs one op. The handles are the inputs and then room for the outputs. `op_at` holds NULL, or the
// TFE_Op that an earlier call in this context left there, which is quicker to reset than to make.
// An asynchronous context must not `measure` the outputs, which waits for their values.
TF_Code tfgo_execute(tfgo_unchecked context, tfgo_unchecked op_at, const char* type, const char* device,
                     tfgo_unchecked attrs_at, int attr_count, const char* protos,
                     tfgo_unchecked handles_at, int input_count, int output_count,
                     tfgo_summary* summaries, bool measure, tfgo_unchecked cancellation_at,
                     tfgo_unchecked status_at);

static inline void tfgo_delete_handle(tfgo_unchecked handle) {
  TFE_DeleteTensorHandle((TFE_TensorHandle*)handle);
}

#endif
