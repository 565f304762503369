// A function around one op, which leaves no kernel behind.

#include <stdio.h>

#include "internal.h"

static void delete_graph(value it) { TF_DeleteGraph(it->pointer); }

static void remove_function(value name) {
  TFE_ContextRemoveFunction(context, name->bytes, status);
  TF_SetStatus(status, SDK_OK, "");
}

static value numbered(const char* stem, uint64_t number) {
  char name[64];
  snprintf(name, sizeof name, "%s%llu", stem, (unsigned long long)number);
  return new_word(name);
}

static TF_Operation* finish(TF_OperationDescription* node) {
  TF_Operation* operation = TF_FinishOperation(node, status);
  check_status();
  return operation;
}

// The function's name, with which it is removed. It takes the call's tensors in one list.
value function_around(value call, value messages) {
  static uint64_t made;
  TF_Graph* graph = new_object(TF_NewGraph(), delete_graph)->pointer;
  value tensors = flattened(call->items[INPUTS]), arguments = new_word(""), results = new_word("");
  for (size_t i = 0; i < tensors->count; i++) {
    TF_OperationDescription* node = TF_NewOperation(graph, "Placeholder", numbered("x", i)->bytes);
    TF_SetAttrType(node, "dtype", tensors->items[i]->integer);
    append_bytes(arguments, &(TF_Output){finish(node), 0}, sizeof(TF_Output));
  }
  TF_OperationDescription* node = TF_NewOperation(graph, call->items[CALL_OP]->bytes, "op");
  const TF_Output* next = (TF_Output*)arguments->bytes;
  EACH(input, call->items[INPUTS]) {
    input->kind == LIST ? TF_AddInputList(node, next, input->count) : TF_AddInput(node, *next);
    next += as_list(input)->count;
  }
  EACH(attr, messages) {
    value message = attr->items[1];
    TF_SetAttrValueProto(node, attr->items[NAME]->bytes, message->bytes, message->count, status);
  }
  TF_Operation* operation = finish(node);
  int count = TF_OperationNumOutputs(operation);
  for (int i = 0; i < count; i++) append_bytes(results, &(TF_Output){operation, i}, sizeof *next);
  value name = numbered("one_call_", made++);
  TF_Function* function =
      TF_GraphToFunction(graph, name->bytes, 0, -1, NULL, tensors->count, (TF_Output*)arguments->bytes,
                         count, (TF_Output*)results->bytes, NULL, NULL, NULL, status);
  check_status();
  TFE_ContextAddFunction(context, function, status);
  TF_DeleteFunction(function);
  check_status();
  name->destroy = remove_function;
  return name;
}
