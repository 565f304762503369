#include "glue.h"

#include <string.h>

#include "_cgo_export.h"

enum { RESOURCE_EXHAUSTED = 8, SLOTS_ON_STACK = 16 };

static void describe(tfgo_slot* slot) {
  const int room = sizeof slot->dims / sizeof *slot->dims;
  bool is_empty = false;
  slot->rank = TF_NumDims(slot->tensor);
  for (int i = 0; i < slot->rank; i++) {
    const int64_t size = TF_Dim(slot->tensor, i);
    if (i < room) slot->dims[i] = size;
    is_empty |= size == 0;
  }
  // An empty tensor may have no buffer, and asking for its data would crash.
  slot->data = is_empty ? NULL : TF_TensorData(slot->tensor);
}

bool tfgo_allocate_output(uintptr_t address, int index, const int64_t* dims, int rank) {
  tfgo_frame* frame = (tfgo_frame*)address;
  tfgo_slot* slot = &frame->slots[frame->input_count + index];
  slot->tensor = TF_AllocateOutput(frame->context, index, slot->dtype, dims, rank, 0, frame->status);
  if (slot->tensor != NULL) describe(slot);
  return slot->tensor != NULL;
}

bool tfgo_forward_input(uintptr_t address, int index, int input) {
  tfgo_frame* frame = (tfgo_frame*)address;
  TF_SetOutput(frame->context, index, frame->slots[input].tensor, frame->status);
  if (TF_GetCode(frame->status)) return false;
  tfgo_slot* slot = &frame->slots[frame->input_count + index];
  *slot = frame->slots[input];
  slot->is_forwarded = true;
  return true;
}

static bool gather(tfgo_frame* frame) {
  tfgo_slot* slot = frame->slots;
  for (int i = 0; i < frame->input_count; i++, slot++) {
    TF_GetInput(frame->context, i, &slot->tensor, frame->status);
    if (slot->tensor == NULL) return false;
    slot->dtype = TF_TensorType(slot->tensor);
    describe(slot);
  }
  for (int i = 0; i < frame->output_count; i++) {
    slot[i].dtype = TF_ExpectedOutputDataType(frame->context, i);
  }
  return true;
}

static void unstage(tfgo_frame* frame) {
  tfgo_slot* slot = frame->slots + frame->input_count;
  for (int i = 0; i < frame->output_count; i++, slot++) {
    if (!slot->is_staged || TF_GetCode(frame->status)) continue;
    if (tfgo_allocate_output((uintptr_t)frame, i, slot->dims, slot->rank)) {
      memcpy(slot->data, slot->stage, TF_TensorByteSize(slot->tensor));
    }
  }
}

static void run(void* instance, tfgo_frame* frame) {
  const int count = frame->input_count + frame->output_count;
  for (int i = 0; i < count; i++) {
    frame->slots[i].tensor = NULL;
    frame->slots[i].is_forwarded = frame->slots[i].is_staged = false;
  }
  if (gather(frame)) tfgoCompute(instance, frame);
  unstage(frame);
  for (int i = 0; i < count; i++) {
    if (!frame->slots[i].is_forwarded) TF_DeleteTensor(frame->slots[i].tensor);
  }
}

static void compute(void* instance, TF_OpKernelContext* context) {
  tfgo_slot nearby[SLOTS_ON_STACK];
  tfgo_frame frame = {context, TF_NewStatus(), TF_NumInputs(context), TF_NumOutputs(context), nearby};
  const int count = frame.input_count + frame.output_count;
  if (count > SLOTS_ON_STACK) frame.slots = malloc(count * sizeof *frame.slots);
  if (frame.slots != NULL) {
    run(instance, &frame);
  } else {
    TF_SetStatus(frame.status, RESOURCE_EXHAUSTED, "there is no memory for a kernel's arguments");
  }
  if (TF_GetCode(frame.status)) TF_OpKernelContext_Failure(context, frame.status);
  if (frame.slots != nearby) free(frame.slots);
  TF_DeleteStatus(frame.status);
}

static void* create(int number, TF_OpKernelConstruction* construction) {
  TF_Status* status = TF_NewStatus();
  TF_Buffer* node = TF_OpKernelConstruction_GetNodeDef(construction, status);
  uintptr_t instance = node != NULL ? tfgoCreate(number, node, status) : 0;
  if (instance == 0) TF_OpKernelConstruction_Failure(construction, status);
  TF_DeleteBuffer(node);
  TF_DeleteStatus(status);
  return (void*)instance;
}

static void release(void* instance) {
  if (instance != NULL) tfgoDelete(instance);
}

// These give F consecutive octal numbers.
#define EACH_8(F, n) F(n##0) F(n##1) F(n##2) F(n##3) F(n##4) F(n##5) F(n##6) F(n##7)
#define EACH_32(F, a, b, c, d) EACH_8(F, a) EACH_8(F, b) EACH_8(F, c) EACH_8(F, d)
#define EACH_64(F, n) EACH_32(F, n##0, n##1, n##2, n##3) EACH_32(F, n##4, n##5, n##6, n##7)
#define EACH_256(F) EACH_64(F, 00) EACH_64(F, 01) EACH_64(F, 02) EACH_64(F, 03)

#define DEFINE_CREATE(n) \
  static void* create_##n(TF_OpKernelConstruction* c) { return create(n, c); }
#define DEFINE_INFER(n) \
  static void infer_##n(TF_ShapeInferenceContext* c, TF_Status* s) { tfgoInfer(n, c, s); }
#define NAME_CREATE(n) create_##n,
#define NAME_INFER(n) infer_##n,

EACH_8(DEFINE_CREATE, 0)
EACH_256(DEFINE_INFER)

TF_KernelBuilder* tfgo_new_kernel(const char* op, const char* device, int number) {
  static const TF_KernelCreate creators[TFGO_DEVICES] = {EACH_8(NAME_CREATE, 0)};
  return TF_NewKernelBuilder(op, device, creators[number], compute, release);
}

TF_ShapeFunction tfgo_shape_function(int number) {
  static const TF_ShapeFunction functions[TFGO_SHAPE_FUNCTIONS] = {EACH_256(NAME_INFER)};
  return functions[number];
}
