// Hands one op to TensorFlow.

#include "internal.h"

static void delete_op(value it) { TFE_DeleteOp(it->pointer); }

static TFE_Op* new_op(value name) {
  TFE_Op* op = TFE_NewOp(context, name->bytes, status);
  check_status();
  return new_object(op, delete_op)->pointer;
}

static int64_t output_count(value call, value counter) {
  if (counter == none) return 1;
  value attr = attr_of(call, counter->bytes);
  int64_t count = attr->kind == LIST ? (int64_t)attr->count : attr->integer;
  if (count < 0 || count > MAX_OUTPUTS) fail(SDK_INVALID_ARGUMENT, "a list cannot be that long");
  return count;
}

// TensorFlow keeps a kernel for each set of attrs, but frees those of a function that is removed.
static bool has_too_many_kernels(value call, value messages) {
  value plan = plan_of(call);
  if (!plan->pointer) plan->pointer = retain(nones(0));
  value seen = plan->pointer;
  EACH(known, seen) if (equal(known, messages)) return false;
  if (seen->count >= MAX_ATTR_SETS) return !TF_OpIsStateful(call->items[CALL_OP]->bytes, status);
  append(seen, messages);
  return false;
}

// TensorFlow crashes on a surplus input, and takes from the next list when one is too short.
static void check_lengths(TFE_Op* op, value call) {
  value* inputs = call->items[INPUTS]->items;
  EACH(arg, plan_of(call)->items[INPUTS]) {
    int expected = TFE_OpGetInputLength(op, arg->items[NAME]->bytes, status);
    check_status();
    if ((size_t)expected != as_list(*inputs++)->count) {
      fail(SDK_INVALID_ARGUMENT, "%s needs %d tensors", arg->items[NAME]->bytes, expected);
    }
  }
}

// Gives the call's outputs. All of its attrs must be set.
value execute(value call) {
  value *plan = plan_of(call)->items, messages = nones(0);
  TFE_Op* op = new_op(call->items[CALL_OP]);
  for (size_t i = 0; i < plan[ATTRS]->count; i++) {
    EACH(given, call->items[ATTRS]->items[i]) {
      value attr = plan[ATTRS]->items[i], message = encode_attr(attr, given);
      TFE_OpSetAttrValueProto(op, attr->items[NAME]->bytes, message->bytes, message->count, status);
      check_status();
      append(messages, LIST_OF(attr->items[NAME], message));
    }
  }
  check_lengths(op, call);
  int wanted = 0;
  EACH(counter, plan[OUTPUTS]) wanted += output_count(call, counter);
  if (has_too_many_kernels(call, messages)) op = new_op(function_around(call, messages));
  value inputs = flattened(call->items[INPUTS]), outputs = nones(0), made = nones(0);
  EACH(tensor, inputs) {
    TFE_OpAddInput(op, tensor->pointer, status);
    check_status();
  }
  value room = new_word("");
  for (int i = 0; i < wanted; i++) append_bytes(room, &(void*){NULL}, sizeof(void*));
  TFE_TensorHandle** handles = (TFE_TensorHandle**)room->bytes;
  TFE_Execute(op, handles, &(int){wanted}, status);
  check_status();
  for (int i = 0; i < wanted; i++) {
    if (handles[i]) append(made, tensor_from(handles[i]));
  }
  if (made->count != (size_t)wanted) fail(SDK_FAILED_PRECONDITION, "the op gave too few outputs");
  value* next = made->items;
  EACH(counter, plan[OUTPUTS]) {
    append(outputs, counter == none ? *next : list_from(next, output_count(call, counter)));
    next += output_count(call, counter);
  }
  return outputs;
}
