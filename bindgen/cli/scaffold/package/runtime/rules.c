// Runs the routines of the table: gradients, guards and operators.

#include "internal.h"

static value run_block(value block, value slots);

static value value_of(value operand, value slots) {
  return operand->kind == INT ? slots->items[operand->integer] : operand->items[0];
}

static value read_all(value operands, value slots) {
  value all = nones(0);
  EACH(operand, operands) append(all, value_of(operand, slots));
  return all;
}

static value apply(value* step, value slots) {
  value call = new_call(step[2]->bytes, read_all(step[3], slots));
  EACH(attr, step[4]) set_attr(call, attr->items[NAME]->bytes, value_of(attr->items[1], slots));
  value outputs = take_steps(call);
  record(call);
  return outputs->count == 1 ? outputs->items[0] : outputs;
}

static value each(value* step, value slots) {
  value lists = read_all(step[3], slots), results = nones(0);
  for (size_t round = 0;; round++) {
    for (size_t i = 0; i < lists->count; i++) {
      if (round >= lists->items[i]->count) return results;
      replace(slots, step[2]->items[i]->integer, lists->items[i]->items[round]);
    }
    append(results, run_block(step[4], slots));
  }
}

static value run_step(value* step, value slots) {
  if (is_word(step[0], "compute")) return compute(step[2], read_all(step[3], slots));
  if (is_word(step[0], "apply")) return apply(step, slots);
  if (is_word(step[0], "invoke")) return invoke(step[2]->bytes, read_all(step[3], slots));
  if (is_word(step[0], "each")) return each(step, slots);
  if (!is_word(step[0], "branch")) fail(SDK_UNIMPLEMENTED, "this SDK builds no functions");
  return run_block(step[value_of(step[2], slots)->integer ? 3 : 4], slots);
}

static value run_block(value block, value slots) {
  EACH(step, block->items[0]) replace(slots, step->items[1]->integer, run_step(step->items, slots));
  return value_of(block->items[1], slots);
}

value invoke(const char* routine, value arguments) {
  value *parts = entry(routine)->items, slots = nones(parts[0]->integer);
  if (arguments->count != parts[1]->count) fail(SDK_INVALID_ARGUMENT, "wrong number of operands");
  for (size_t i = 0; i < arguments->count; i++) {
    replace(slots, parts[1]->items[i]->items[0]->integer, arguments->items[i]);
  }
  return run_block(parts[2], slots);
}

// Runs a routine that reads an op's call. The last two have an item for each output and input.
value run_for(value routine, value call, value gradients, value wanted) {
  value arguments = nones(0), *attrs = plan_of(call)->items[ATTRS]->items;
  EACH(parameter, entry(routine->bytes)->items[1]) {
    value source = parameter->items[1];
    int64_t at = parameter->items[2]->integer;
    append(arguments, is_word(source, "attr")       ? attr_of(call, attrs[at]->items[NAME]->bytes)
                      : is_word(source, "input")    ? call->items[INPUTS]->items[at]
                      : is_word(source, "output")   ? call->items[OUTPUTS]->items[at]
                      : is_word(source, "gradient") ? gradients->items[at]
                                                    : wanted->items[at]);
  }
  return invoke(routine->bytes, arguments);
}

// Whether a bool, or each element of a tensor of bools, is true.
bool holds(value condition) {
  if (condition->kind != TENSOR) return condition->integer;
  value elements = elements_of(condition);
  return !memchr(elements->pointer, false, elements->integer);
}
