// Turns the arguments of the public functions into values, and their results back.

#include "internal.h"

typedef struct {
  const char* name;
  const void* const* arguments;
  void* const* outputs;
} request;

static value checked(sdk_tensor* tensor) {
  if (!tensor) fail(SDK_INVALID_ARGUMENT, "a tensor is NULL");
  return tensor;
}

static value ints_from(const int64_t* items, size_t count) {
  value list = nones(0);
  for (size_t i = 0; i < count; i++) append(list, new_int(items[i]));
  return list;
}

value tensors_from(sdk_tensors tensors) {
  value list = nones(0);
  for (size_t i = 0; i < tensors.count; i++) append(list, checked(tensors.items[i]));
  return list;
}

sdk_tensors hand_over(value tensors) {
  sdk_tensor** items = allocate(tensors->count, sizeof *items);
  for (size_t i = 0; i < tensors->count; i++) {
    items[i] = tensors->items[i] == none ? NULL : retain(tensors->items[i]);
  }
  return (sdk_tensors){items, tensors->count};
}

static value item_from(value kind, const void* items, size_t i) {
  if (is_word(kind, "int")) return new_int(((const int64_t*)items)[i]);
  if (is_word(kind, "float")) return new_float(((const float*)items)[i]);
  if (is_word(kind, "bool")) return new_bool(((const bool*)items)[i]);
  if (is_word(kind, "type")) return new_int(((const sdk_dtype*)items)[i]);
  if (is_word(kind, "tensor")) return checked(((sdk_tensor* const*)items)[i]);
  if (is_word(kind, "string")) {
    sdk_string string = ((const sdk_string*)items)[i];
    return new_bytes(string.items, string.count);
  }
  sdk_shape shape = ((const sdk_shape*)items)[i];
  return shape.rank < 0 ? none : ints_from(shape.dims, shape.rank);
}

static value argument_from(value kind, value is_list, const void* argument) {
  if (!is_list->integer) return item_from(kind, argument, 0);
  sdk_string any_list;  // all lists are laid out alike
  memcpy(&any_list, argument, sizeof any_list);
  value list = nones(0);
  while (list->count < any_list.count) append(list, item_from(kind, any_list.items, list->count));
  return list;
}

static void run(void* argument) {
  request* it = argument;
  value *plan = entry(it->name)->items, call = new_call(it->name, nones(0));
  EACH(arg, plan[INPUTS]) {
    append(call->items[INPUTS], argument_from(new_word("tensor"), arg->items[1], *it->arguments++));
  }
  EACH(attr, plan[ATTRS]) {
    const void* given = *it->arguments++;
    value* about = attr->items;
    if (given) set_attr(call, about[NAME]->bytes, argument_from(about[KIND], about[IS_LIST], given));
  }
  value outputs = take_steps(call);
  record(call);
  EACH(output, outputs) {
    void* place = *it->outputs++;
    if (place && output->kind == LIST) *(sdk_tensors*)place = hand_over(output);
    if (place && output->kind == TENSOR) *(sdk_tensor**)place = retain(output);
  }
}

sdk_code sdk_run(const char* op, const void* const* arguments, void* const* outputs) {
  return attempt(run, &(request){op, arguments, outputs});
}

static void operate(void* argument) {
  request* it = argument;
  value routine = new_word("operator_"), operands = tensors_from(*(sdk_tensors*)it->arguments[0]);
  append_bytes(routine, it->name, strlen(it->name));
  *(sdk_tensor**)it->outputs[0] = retain(invoke(routine->bytes, operands));
}

sdk_code sdk_operator(const char* word, sdk_tensors operands, sdk_tensor** result) {
  return attempt(operate, &(request){word, (const void*[]){&operands}, (void*[]){result}});
}

typedef struct {
  value tensor;
  sdk_dtype dtype;
  sdk_ints dims;
  const void* elements;
} parts;

static void make(void* argument) {
  parts* it = argument;
  it->tensor = retain(new_tensor(it->dtype, ints_from(it->dims.items, it->dims.count), it->elements));
}

static void read_dims(void* argument) {
  parts* it = argument;
  it->dims = (sdk_ints){dims_of(checked(it->tensor))->pointer, dims_of(it->tensor)->count};
}

static void read_elements(void* argument) {
  parts* it = argument;
  it->elements = elements_of(checked(it->tensor))->pointer;
}

static parts after(void (*work)(void*), parts it) {
  attempt(work, &it);
  return it;
}

sdk_tensor* sdk_tensor_new(sdk_dtype dtype, sdk_ints dims, const void* elements) {
  return after(make, (parts){NULL, dtype, dims, elements}).tensor;
}

sdk_dtype sdk_tensor_dtype(sdk_tensor* tensor) { return tensor ? tensor->integer : 0; }
sdk_ints sdk_tensor_dims(sdk_tensor* tensor) { return after(read_dims, (parts){tensor}).dims; }

const void* sdk_tensor_elements(sdk_tensor* tensor) {
  return after(read_elements, (parts){tensor}).elements;
}

static void hold(void* tensor) { retain(tensor); }
static void let_go(void* tensor) { release(tensor); }

sdk_tensor* sdk_retain(sdk_tensor* tensor) {
  if (tensor) attempt(hold, tensor);
  return tensor;
}

void sdk_release(sdk_tensor* tensor) {
  if (tensor) attempt(let_go, tensor);
}

void sdk_release_all(sdk_tensors tensors) {
  for (size_t i = 0; i < tensors.count; i++) sdk_release(tensors.items[i]);
  free((void*)tensors.items);
}

static void load(void* path) {
  TF_Library* library = TF_LoadLibrary(path, status);
  check_status();
  TF_DeleteLibraryHandle(library);  // the library itself stays loaded
}

sdk_code sdk_load_library(const char* path) { return attempt(load, (void*)path); }
