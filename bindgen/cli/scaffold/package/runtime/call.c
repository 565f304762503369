// Takes the planned steps of a call. Wrappers and rules are both written in these terms.

#include "internal.h"

value new_call(const char* op, value inputs) {
  return LIST_OF(inputs, none, nones(entry(op)->items[ATTRS]->count), new_word(op));
}

value plan_of(value call) { return entry(call->items[CALL_OP]->bytes); }

static size_t position_of(value call, const char* name) {
  value attrs = plan_of(call)->items[ATTRS];
  size_t i = 0;
  while (i < attrs->count && !is_word(attrs->items[i]->items[NAME], name)) i++;
  return i;
}

// An attr that the op lacks is left out.
void set_attr(value call, const char* name, value given) {
  size_t i = position_of(call, name);
  if (i < call->items[ATTRS]->count) replace(call->items[ATTRS], i, LIST_OF(given));
}

// Its value in this call, which may be its default.
value attr_of(value call, const char* name) {
  size_t i = position_of(call, name);
  value given = call->items[ATTRS]->items[i];
  if (!given->count) given = plan_of(call)->items[ATTRS]->items[i]->items[DEFAULT];
  return given->count ? given->items[0] : none;
}

static value inferred(value inputs, value how, value sources) {
  value first = as_list(inputs->items[sources->items[0]->integer]), dtypes = nones(0);
  if (is_word(how, "length")) return new_int(first->count);
  EACH(source, sources) {
    value tensors = as_list(inputs->items[source->integer]);
    EACH(tensor, tensors) append(dtypes, new_int(tensor->integer));
    if (is_word(how, "dtypes")) return dtypes;
  }
  return dtypes->count ? dtypes->items[0] : none;
}

// Sets each attr that follows from the inputs, or whose default TensorFlow does not know.
static void complete_attrs(value call) {
  EACH(attr, plan_of(call)->items[ATTRS]) {
    const char* name = attr->items[NAME]->bytes;
    value *rule = attr->items[INFERENCE]->items, found = none;
    if (rule) found = inferred(call->items[INPUTS], rule[0], rule[1]);
    // Placement reads type attrs before TensorFlow fills in their defaults.
    bool must_send = attr->items[SENDS_DEFAULT]->integer || is_word(attr->items[KIND], "type");
    if (found != none) {
      set_attr(call, name, found);
    } else if (must_send && attr->items[DEFAULT]->count) {
      set_attr(call, name, attr_of(call, name));
    }
  }
}

static value copy_of(value it) {
  if (it->kind == TENSOR) return DTYPE_SIZE(it->integer) ? run_on("DeepCopy", it) : it;
  value copies = nones(0);
  EACH(tensor, it) append(copies, copy_of(tensor));
  return copies;
}

static value with_copies(value values, value positions) {
  value list = list_from(values->items, values->count);
  EACH(at, positions) replace(list, at->integer, copy_of(values->items[at->integer]));
  return list;
}

// Gives the call its outputs, and returns them.
value take_steps(value call) {
  value *plan = plan_of(call)->items, inputs = call->items[INPUTS];
  complete_attrs(call);
  EACH(at, plan[VARIABLES]) {
    // TensorFlow reads an anonymous variable that has no value as an empty tensor.
    if (!holds(run_on("VarIsInitializedOp", inputs->items[at->integer]))) {
      fail(SDK_FAILED_PRECONDITION, "the variable has no value");
    }
  }
  if (plan[GUARD] != none) run_for(plan[GUARD]->items[0], call, none, none);
  // A tape records the call as it was written.
  value sent, naming = make_distinct(call, &sent);
  replace(sent, INPUTS, with_copies(inputs, plan[COPIED_INPUTS]));
  replace(call, OUTPUTS, with_copies(execute(sent), plan[COPIED_OUTPUTS]));
  keep_alive(call, naming);
  return call->items[OUTPUTS];
}

// Runs an op that has one input, and that no tape needs to see.
value run_on(const char* op, value tensor) {
  value outputs = take_steps(new_call(op, LIST_OF(tensor)));
  return outputs->count ? outputs->items[0] : none;
}
