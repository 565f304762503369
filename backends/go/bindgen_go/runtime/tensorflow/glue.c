#include "glue.h"

#include <dlfcn.h>
#include <string.h>
#ifdef __GLIBC__
#include <malloc.h>
#endif

// TensorFlow copies a buffer that is aligned to less.
enum { ALIGNMENT = 64, STRING_DTYPE = 7 };

__attribute__((weak)) int tfgo_is_starting;

bool tfgo_is_static(void) {
  void* program = dlopen(NULL, RTLD_LAZY);
  return program == NULL || dlsym(program, "malloc") == NULL;
}

bool tfgo_lacks_devices(const char* path) {
  void* library = dlopen(path, RTLD_NOW);
  return library != NULL && !dlsym(library, "SE_InitPlugin") && !dlsym(library, "TFNPD_InitPlugin");
}

// Memory that is new to the process takes several times as long to fill, so the last large buffer is
// kept for the next tensor of its size. While it is spare, it starts with that size.
enum { LEAST_SPARE = 16 << 20, MOST_SPARE = 256 << 20 };
static size_t* spare;

static size_t* swap_spare(size_t* buffer) { return __atomic_exchange_n(&spare, buffer, __ATOMIC_ACQ_REL); }

void tfgo_return_free_memory(void) {
  free(swap_spare(NULL));
#ifdef __GLIBC__
  malloc_trim(0);
#endif
}

static void* allocate(size_t size) {
  if (size >= LEAST_SPARE) {
    size_t* buffer = swap_spare(NULL);
    if (buffer != NULL && *buffer == size) return buffer;
    free(buffer);
  }
  void* data;
  return posix_memalign(&data, ALIGNMENT, size > 0 ? size : 1) == 0 ? data : NULL;
}

static void free_numbers(void* data, size_t size, void* unused) {
  if (size >= LEAST_SPARE && size <= MOST_SPARE) {
    *(size_t*)data = size;
    data = swap_spare(data);
  }
  free(data);
}

static void free_strings(void* data, size_t size, void* unused) {
  for (size_t i = 0; i < size / sizeof(TF_TString); i++) TF_StringDealloc((TF_TString*)data + i);
  free(data);
}

TF_Tensor* tfgo_allocate(TF_DataType dtype, const int64_t* dims, int rank, size_t size) {
  void* data = allocate(size);
  if (data == NULL) return NULL;
  if (dtype != STRING_DTYPE) return TF_NewTensor(dtype, dims, rank, data, size, free_numbers, NULL);
  memset(data, 0, size);
  return TF_NewTensor(dtype, dims, rank, data, size, free_strings, NULL);
}

tfgo_layout tfgo_layout_of(const TF_Tensor* tensor) {
  tfgo_layout layout = {NULL, TF_TensorType(tensor), TF_NumDims(tensor), {0}};
  // An empty tensor may have no buffer, and asking for its data would crash.
  if (TF_TensorElementCount(tensor) > 0) layout.data = TF_TensorData(tensor);
  const int room = sizeof layout.dims / sizeof *layout.dims;
  for (int i = 0; i < layout.rank && i < room; i++) layout.dims[i] = TF_Dim(tensor, i);
  return layout;
}

TF_Code tfgo_run(TF_Session* session, const TF_Buffer* options, const char* handle,
                 tfgo_unchecked feeds_at, tfgo_unchecked values_at, int feed_count,
                 tfgo_unchecked fetches_at, tfgo_unchecked results_at, tfgo_unchecked layouts_at,
                 int fetch_count, tfgo_unchecked targets_at, int target_count, TF_Status* status) {
  const TF_Output *feeds = (TF_Output*)feeds_at, *fetches = (TF_Output*)fetches_at;
  TF_Tensor **values = (TF_Tensor**)values_at, **results = (TF_Tensor**)results_at;
  const TF_Operation** targets = (const TF_Operation**)targets_at;
  if (handle == NULL) {
    TF_SessionRun(session, options, feeds, values, feed_count, fetches, results, fetch_count,
                  targets, target_count, NULL, status);
  } else {
    TF_SessionPRun(session, handle, feeds, values, feed_count, fetches, results, fetch_count,
                   targets, target_count, status);
  }
  const TF_Code code = TF_GetCode(status);
  for (int i = 0; i < fetch_count && !code; i++) {
    ((tfgo_layout*)layouts_at)[i] = tfgo_layout_of(results[i]);
  }
  return code;
}

tfgo_node tfgo_node_of(TF_Operation* op) {
  const int count = op != NULL ? TF_OperationNumOutputs(op) : 0;
  return (tfgo_node){op, count, count > 0 ? TF_OperationOutputType((TF_Output){op, 0}) : 0};
}

tfgo_node tfgo_add_node(TF_Graph* graph, const char* text, size_t name, size_t device,
                        const tfgo_node_input* inputs, int input_count, tfgo_unchecked outputs_at,
                        tfgo_unchecked controls_at, int control_count, tfgo_unchecked attrs_at,
                        int attr_count, TF_Status* status) {
  const TF_Output* outputs = (TF_Output*)outputs_at;
  TF_Operation** controls = (TF_Operation**)controls_at;
  const tfgo_node_attr* attrs = (tfgo_node_attr*)attrs_at;
  TF_OperationDescription* node = TF_NewOperation(graph, text, text + name);
  if (text[device] != '\0') TF_SetDevice(node, text + device);
  for (int i = 0; i < input_count; outputs += inputs[i++].count) {
    if (inputs[i].is_list) {
      TF_AddInputList(node, outputs, inputs[i].count);
    } else {
      TF_AddInput(node, *outputs);
    }
  }
  for (int i = 0; i < control_count; i++) TF_AddControlInput(node, controls[i]);
  for (int i = 0; i < attr_count; i++) {
    const tfgo_node_attr* attr = &attrs[i];
    if (attr->tensor != NULL) {
      TF_SetAttrTensor(node, text + attr->name, attr->tensor, status);
    } else {
      TF_SetAttrValueProto(node, text + attr->name, text + attr->start, attr->end - attr->start, status);
    }
  }
  return tfgo_node_of(TF_FinishOperation(node, status));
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

int tfgo_handle_dims(TFE_TensorHandle* handle, int64_t* dims, int room, TF_Status* status) {
  const int rank = TFE_TensorHandleNumDims(handle, status);
  for (int i = 0; i < rank && i < room; i++) dims[i] = TFE_TensorHandleDim(handle, i, status);
  return TF_GetCode(status) ? -1 : rank;
}

static void set_attr(TFE_Op* op, const tfgo_attr* attr, const char** protos, TF_Status* status) {
  const char* proto = *protos;
  const char* end = *protos += attr->form >= TFGO_PROTO ? attr->value : 0;
  float number;
  switch (attr->form) {
    case TFGO_TYPE_OF_INPUT:
      break;
    case TFGO_TYPE:
      TFE_OpSetAttrType(op, attr->name, (TF_DataType)attr->value);
      break;
    case TFGO_INT:
      TFE_OpSetAttrInt(op, attr->name, attr->value);
      break;
    case TFGO_BOOL:
      TFE_OpSetAttrBool(op, attr->name, attr->value != 0);
      break;
    case TFGO_FLOAT:
      memcpy(&number, end - sizeof number, sizeof number);
      TFE_OpSetAttrFloat(op, attr->name, number);
      break;
    case TFGO_STRING:
      TFE_OpSetAttrString(op, attr->name, end - attr->length, attr->length);
      break;
    default:
      TFE_OpSetAttrValueProto(op, attr->name, proto, attr->value, status);
  }
}

TF_Code tfgo_execute(tfgo_unchecked context, tfgo_unchecked op_at, const char* type, const char* device,
                     tfgo_unchecked attrs_at, int attr_count, const char* protos,
                     tfgo_unchecked handles_at, int input_count, int output_count,
                     tfgo_summary* summaries, bool measure, tfgo_unchecked cancellation_at,
                     tfgo_unchecked status_at) {
  TFE_CancellationManager* cancellation = (TFE_CancellationManager*)cancellation_at;
  TF_Status* status = (TF_Status*)status_at;
  TFE_Op** op = (TFE_Op**)op_at;
  const tfgo_attr* attrs = (tfgo_attr*)attrs_at;
  TFE_TensorHandle** handles = (TFE_TensorHandle**)handles_at;
  TFE_TensorHandle** outputs = handles + input_count;
  if (*op == NULL) {
    *op = TFE_NewOp((TFE_Context*)context, type, status);
    if (*op == NULL) return TF_GetCode(status);
  }
  TFE_OpReset(*op, type, device, status);
  for (int i = 0; i < attr_count && !TF_GetCode(status); i++) {
    set_attr(*op, &attrs[i], &protos, status);
  }
  for (int i = 0; i < input_count && !TF_GetCode(status); i++) {
    TFE_OpAddInput(*op, handles[i], status);
  }
  if (cancellation != NULL && !TF_GetCode(status)) {
    TFE_OpSetCancellationManager(*op, cancellation, status);
  }
  if (!TF_GetCode(status)) TFE_Execute(*op, outputs, &output_count, status);
  TF_Code code = TF_GetCode(status);
  if (code || cancellation != NULL) {
    // An op that has not run still holds its inputs, and none may outlive its manager.
    TFE_DeleteOp(*op);
    *op = NULL;
  } else if (TFE_OpGetFlatInputCount(*op, status) > 0) {
    // So does one that TensorFlow has replaced by another, as it does for oneDNN.
    TFE_OpReset(*op, type, device, status);
  }
  for (int i = 0; i < output_count && !code; i++) {
    if (outputs[i] != NULL) summaries[i] = summarize(outputs[i], measure, status);
  }
  return code;
}
