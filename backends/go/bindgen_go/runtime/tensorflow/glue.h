// Loops that would otherwise cross from Go to C once for each element.

#ifndef TFGO_GLUE_H
#define TFGO_GLUE_H

#include <stdlib.h>

#include "c_api.h"

// Returns a tensor with unset content, or NULL when memory is short. Strings start out empty.
TF_Tensor* tfgo_allocate(TF_DataType dtype, const int64_t* dims, int rank, size_t size);

// Fills `count` strings from consecutive pieces of `text`.
void tfgo_set_strings(TF_TString* strings, size_t count, const char* text, const size_t* sizes);

void tfgo_view_strings(const TF_TString* strings, size_t count, TF_StringView* views);

enum { TFGO_TYPE, TFGO_INT, TFGO_BOOL, TFGO_PROTO };

typedef struct {
  const char* name;
  int form;
  int64_t value;  // for TFGO_PROTO, the size of the next AttrValue in `protos`
} tfgo_attr;

typedef struct {
  TF_DataType dtype;
  int64_t elements;
  int64_t text_size;
} tfgo_summary;

// Runs one op. `handles` holds the inputs and then room for the outputs.
// An asynchronous context must not `measure` them, which waits for the values.
TF_Code tfgo_execute(TFE_Context* context, const char* type, const char* device,
                     const tfgo_attr* attrs, int attr_count, const char* protos,
                     TFE_TensorHandle** handles, int input_count, int output_count,
                     tfgo_summary* summaries, bool measure, TF_Status* status);

#endif
