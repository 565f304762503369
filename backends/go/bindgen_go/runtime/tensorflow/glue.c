#include "glue.h"

// TensorFlow copies a buffer that is aligned to less.
enum { ALIGNMENT = 64, STRING_DTYPE = 7 };

static void free_numbers(void* data, size_t size, void* unused) { free(data); }

static void free_strings(void* data, size_t size, void* unused) {
  for (size_t i = 0; i < size / sizeof(TF_TString); i++) TF_StringDealloc((TF_TString*)data + i);
  free(data);
}

TF_Tensor* tfgo_allocate(TF_DataType dtype, const int64_t* dims, int rank, size_t size) {
  void* data;
  if (posix_memalign(&data, ALIGNMENT, size > 0 ? size : 1) != 0) return NULL;
  if (dtype != STRING_DTYPE) return TF_NewTensor(dtype, dims, rank, data, size, free_numbers, NULL);
  for (size_t i = 0; i < size / sizeof(TF_TString); i++) TF_StringInit((TF_TString*)data + i);
  return TF_NewTensor(dtype, dims, rank, data, size, free_strings, NULL);
}

void tfgo_set_strings(TF_TString* strings, size_t count, const char* text, const size_t* sizes) {
  for (size_t i = 0; i < count; text += sizes[i++]) {
    if (sizes[i] > 0) TF_StringCopy(&strings[i], text, sizes[i]);
  }
}

void tfgo_view_strings(const TF_TString* strings, size_t count, TF_StringView* views) {
  for (size_t i = 0; i < count; i++) {
    views[i] = (TF_StringView){TF_StringGetDataPointer(&strings[i]), TF_StringGetSize(&strings[i])};
  }
}

static tfgo_summary summarize(TFE_TensorHandle* handle, bool measure, TF_Status* status) {
  tfgo_summary summary = {TFE_TensorHandleDataType(handle), 0, 0};
  if (measure) summary.elements = TFE_TensorHandleNumElements(handle, status);
  if (summary.dtype == STRING_DTYPE && summary.elements > 0) {
    TF_Tensor* tensor = TFE_TensorHandleResolve(handle, status);
    const TF_TString* strings = tensor != NULL ? TF_TensorData(tensor) : NULL;
    for (int64_t i = 0; strings != NULL && i < summary.elements; i++) {
      summary.text_size += TF_StringGetSize(&strings[i]);
    }
    TF_DeleteTensor(tensor);
  }
  // An output that cannot be measured reports its error when it is used.
  if (TF_GetCode(status)) TF_SetStatus(status, 0, "");
  return summary;
}

static void set_attr(TFE_Op* op, const tfgo_attr* attr, const char** protos, TF_Status* status) {
  switch (attr->form) {
    case TFGO_TYPE:
      TFE_OpSetAttrType(op, attr->name, (TF_DataType)attr->value);
      break;
    case TFGO_INT:
      TFE_OpSetAttrInt(op, attr->name, attr->value);
      break;
    case TFGO_BOOL:
      TFE_OpSetAttrBool(op, attr->name, attr->value != 0);
      break;
    default:
      TFE_OpSetAttrValueProto(op, attr->name, *protos, attr->value, status);
      *protos += attr->value;
  }
}

TF_Code tfgo_execute(TFE_Context* context, const char* type, const char* device,
                     const tfgo_attr* attrs, int attr_count, const char* protos,
                     TFE_TensorHandle** handles, int input_count, int output_count,
                     tfgo_summary* summaries, bool measure, TF_Status* status) {
  TFE_TensorHandle** outputs = handles + input_count;
  TFE_Op* op = TFE_NewOp(context, type, status);
  if (op == NULL) return TF_GetCode(status);
  if (device != NULL) TFE_OpSetDevice(op, device, status);
  for (int i = 0; i < attr_count && !TF_GetCode(status); i++) {
    set_attr(op, &attrs[i], &protos, status);
  }
  for (int i = 0; i < input_count && !TF_GetCode(status); i++) {
    TFE_OpAddInput(op, handles[i], status);
  }
  if (!TF_GetCode(status)) TFE_Execute(op, outputs, &output_count, status);
  TFE_DeleteOp(op);
  TF_Code code = TF_GetCode(status);
  for (int i = 0; i < output_count && !code; i++) {
    if (outputs[i] != NULL) summaries[i] = summarize(outputs[i], measure, status);
  }
  return code;
}
