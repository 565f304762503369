// Makes tensors, and reads their shapes and elements.

#include "internal.h"

static void delete_handle(value it) { TFE_DeleteTensorHandle(it->pointer); }
static void delete_tensor(value it) { TF_DeleteTensor(it->pointer); }
static void delete_memory(value it) { free(it->pointer); }

// TensorFlow frees no strings in a buffer that it did not make.
static void delete_strings(void* data, size_t size, void* unused) {
  for (size_t i = 0; i < size / sizeof(TF_TString); i++) TF_StringDealloc((TF_TString*)data + i);
  free(data);
}

value tensor_from(TFE_TensorHandle* handle) {
  value tensor = nones(ELEMENTS + 1);
  tensor->kind = TENSOR;
  tensor->pointer = handle;
  tensor->destroy = delete_handle;
  tensor->integer = TFE_TensorHandleDataType(handle);
  return tensor;
}

// Refuses the shapes for which TensorFlow would end the process.
static size_t element_count(value dims) {
  int64_t count = 1, extent = sizeof(TF_TString);
  EACH(size, dims) {
    int64_t factor = size->integer ? size->integer : 1;
    if (factor < 0 || extent > INT64_MAX / factor || dims->count > MAX_RANK) {
      fail(SDK_INVALID_ARGUMENT, "no tensor can have this shape");
    }
    extent *= factor;
    count *= size->integer;
  }
  return count;
}

static size_t element_size(sdk_dtype dtype) {
  if (!DTYPE_SIZE(dtype)) fail(SDK_INVALID_ARGUMENT, "this dtype has no elements to read or write");
  return DTYPE_SIZE(dtype);
}

value new_tensor(sdk_dtype dtype, value dims, const void* elements) {
  size_t count = element_count(dims), size = count * element_size(dtype);
  int64_t sizes[MAX_RANK];
  for (size_t i = 0; i < dims->count; i++) sizes[i] = dims->items[i]->integer;
  TF_Tensor* tensor;
  if (dtype == SDK_DT_STRING) {
    // Kernels end the process on a buffer that is aligned to less.
    TF_TString* strings = aligned_alloc(64, size / 64 * 64 + 64);
    if (!strings) fail(SDK_RESOURCE_EXHAUSTED, "out of memory");
    for (size_t i = 0; i < count; i++) {
      const sdk_string* string = (const sdk_string*)elements + i;
      TF_StringInit(strings + i);
      TF_StringCopy(strings + i, string->items, string->count);
    }
    tensor = TF_NewTensor(dtype, sizes, dims->count, strings, size, delete_strings, NULL);
  } else {
    tensor = TF_AllocateTensor(dtype, sizes, dims->count, size);
    if (!tensor || (size && !TF_TensorData(tensor))) fail(SDK_RESOURCE_EXHAUSTED, "out of memory");
    if (size) memcpy(TF_TensorData(tensor), elements, size);
  }
  TFE_TensorHandle* handle = TFE_NewTensorHandle(new_object(tensor, delete_tensor)->pointer, status);
  check_status();
  return tensor_from(handle);
}

// A list of the sizes, whose `pointer` holds them as an array too.
value dims_of(value tensor) {
  if (tensor->items[DIMS] == none) {
    value dims = new_value(LIST);
    int rank = TFE_TensorHandleNumDims(tensor->pointer, status);
    check_status();
    int64_t* sizes = dims->pointer = allocate(rank, sizeof *sizes);
    dims->destroy = delete_memory;
    for (int i = 0; i < rank; i++) {
      append(dims, new_int(sizes[i] = TFE_TensorHandleDim(tensor->pointer, i, status)));
    }
    replace(tensor, DIMS, dims);
  }
  return tensor->items[DIMS];
}

// An object whose `pointer` holds the elements, and whose `integer` counts them.
value elements_of(value tensor) {
  if (tensor->items[ELEMENTS] != none) return tensor->items[ELEMENTS];
  element_size(tensor->integer);
  TF_Tensor* resolved = TFE_TensorHandleResolve(tensor->pointer, status);
  check_status();
  value elements = new_object(TF_TensorData(resolved), NULL);
  append(elements, new_object(resolved, delete_tensor));
  elements->integer = element_count(dims_of(tensor));
  if (tensor->integer == SDK_DT_STRING) {
    const TF_TString* stored = elements->pointer;
    sdk_string* strings = elements->pointer = allocate(elements->integer, sizeof *strings);
    elements->destroy = delete_memory;
    for (int64_t i = 0; i < elements->integer; i++) {
      strings[i] = (sdk_string){TF_StringGetDataPointer(stored + i), TF_StringGetSize(stored + i)};
    }
  }
  if (!elements->pointer) elements->pointer = elements;  // an empty tensor has no buffer
  replace(tensor, ELEMENTS, elements);
  return elements;
}
