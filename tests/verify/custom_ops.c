// An op library with two kernels on floats. DoubleInPlace writes to its input, and it ends the
// process if that is empty.

#include <stdint.h>
#include <stdlib.h>

#include "tensorflow/c/kernels.h"

void* TF_NewOpDefinitionBuilder(const char*);
void TF_OpDefinitionBuilderAddInput(void*, const char*);
void TF_OpDefinitionBuilderAddOutput(void*, const char*);
void TF_OpDefinitionBuilderSetShapeInferenceFunction(void*, void (*)(void*, void*));
void TF_ShapeInferenceContextSetUnknownShape(void*, void*);
void TF_RegisterOpDefinition(void*, void*);

static void compute(TF_OpKernelContext* context, bool in_place) {
  TF_Status* status = TF_NewStatus();
  TF_Tensor* x;
  TF_GetInput(context, 0, &x, status);
  int64_t dims[8], count = TF_TensorElementCount(x);
  if (in_place && count == 0) abort();
  for (int i = 0; i < TF_NumDims(x); i++) dims[i] = TF_Dim(x, i);
  TF_Tensor* y = TF_AllocateOutput(context, 0, TF_FLOAT, dims, TF_NumDims(x), 4 * count, status);
  float *in = TF_TensorData(x), *out = TF_TensorData(y);
  for (int64_t i = 0; i < count; i++) out[i] = in_place ? (in[i] *= 2) : in[i] * in[i] * in[i];
  TF_DeleteTensor(x);
  TF_DeleteTensor(y);
  TF_DeleteStatus(status);
}

static void cube(void* kernel, TF_OpKernelContext* context) { compute(context, false); }
static void double_in_place(void* kernel, TF_OpKernelContext* context) { compute(context, true); }

static void define(const char* name, void (*kernel)(void*, TF_OpKernelContext*)) {
  TF_Status* status = TF_NewStatus();
  void* op = TF_NewOpDefinitionBuilder(name);
  TF_OpDefinitionBuilderAddInput(op, "x: float");
  TF_OpDefinitionBuilderAddOutput(op, "y: float");
  TF_OpDefinitionBuilderSetShapeInferenceFunction(op, TF_ShapeInferenceContextSetUnknownShape);
  TF_RegisterOpDefinition(op, status);
  TF_RegisterKernelBuilder(name, TF_NewKernelBuilder(name, "CPU", NULL, kernel, NULL), status);
  TF_DeleteStatus(status);
}

__attribute__((constructor)) static void define_ops(void) {
  define("Cube", cube);
  define("DoubleInPlace", double_in_place);
}
