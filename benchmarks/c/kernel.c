// A trivial kernel, called eagerly as in calls.c: kernel CALLS [LIBRARY].
// CopyFirst takes a float vector `x`, and allocates a scalar `y` that holds its first element.
// Given an op library, the program calls the kernel in that instead of its own.

#include "support.h"

static TFE_TensorHandle* vector;

static void compute(void* state, TF_OpKernelContext* kernel) {
  TF_Status* outcome = TF_NewStatus();
  TF_Tensor *x = NULL, *y = NULL;
  TF_GetInput(kernel, 0, &x, outcome);
  if (!TF_GetCode(outcome)) y = TF_AllocateOutput(kernel, 0, FLOAT, NULL, 0, sizeof(float), outcome);
  if (TF_GetCode(outcome)) {
    TF_OpKernelContext_Failure(kernel, outcome);
  } else {
    *(float*)TF_TensorData(y) = *(const float*)TF_TensorData(x);
  }
  TF_DeleteTensor(x);
  TF_DeleteTensor(y);
  TF_DeleteStatus(outcome);
}

static void define(void) {
  TF_OpDefinitionBuilder* op = TF_NewOpDefinitionBuilder("CopyFirst");
  TF_OpDefinitionBuilderAddInput(op, "x: float");
  TF_OpDefinitionBuilderAddOutput(op, "y: float");
  TF_OpDefinitionBuilderSetShapeInferenceFunction(op, TF_ShapeInferenceContextSetUnknownShape);
  TF_RegisterOpDefinition(op, status);
  TF_KernelBuilder* kernel = TF_NewKernelBuilder("CopyFirst", "CPU", NULL, compute, NULL);
  TF_RegisterKernelBuilder("CopyFirst", kernel, status);
  check();
}

static void call(void) {
  TFE_TensorHandle* output;
  TFE_Op* op = TFE_NewOp(context, "CopyFirst", status);
  TFE_OpAddInput(op, vector, status);
  TFE_Execute(op, &output, &(int){1}, status);
  check();
  TFE_DeleteOp(op);
  TFE_DeleteTensorHandle(output);
}

int main(int count, char** arguments) {
  if (count < 2) return 2;
  start();
  if (count > 2) {
    TF_LoadLibrary(arguments[2], status);
    check();
  } else {
    define();
  }
  vector = TFE_NewTensorHandle(tensor(FLOAT, 1, (int64_t[]){4}, (float[]){1, 2, 3, 4}, 16), status);
  report("CopyFirst", call, atoi(arguments[1]));
}
