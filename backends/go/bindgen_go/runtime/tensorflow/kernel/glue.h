// The callbacks that TensorFlow is given, and what they gather so that Go is entered only once.

#ifndef TFGO_KERNEL_GLUE_H
#define TFGO_KERNEL_GLUE_H

#include <stdlib.h>

#include "c_api.h"

// An input or output. Setting an output gives it a tensor, or else stages it.
typedef struct {
  TF_Tensor* tensor;
  void* data;
  TF_DataType dtype;
  int rank;
  int64_t dims[4];  // the first ones
  bool is_forwarded;  // an output whose tensor is that of an input
  bool is_staged;     // a small output that waits in `stage` until Go has returned
  int64_t stage[32];
} tfgo_slot;

typedef struct {
  TF_OpKernelContext* context;
  TF_Status* status;
  int input_count, output_count;
  tfgo_slot* slots;  // the inputs, and then the outputs
} tfgo_frame;

// These set the output `index`, and return false after leaving an error in the frame's status.
// They take its address as a number, since cgo would search a pointer for Go's pointers.
bool tfgo_allocate_output(uintptr_t frame, int index, const int64_t* dims, int rank);
bool tfgo_forward_input(uintptr_t frame, int index, int input);

// TensorFlow tells a callback nothing of what it was registered for, so each device and each set of
// shape rules needs a function of its own. It passes its number on to Go.
enum { TFGO_DEVICES = 8, TFGO_SHAPE_FUNCTIONS = 256 };
TF_KernelBuilder* tfgo_new_kernel(const char* op, const char* device, int number);
TF_ShapeFunction tfgo_shape_function(int number);

#endif
