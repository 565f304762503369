// Records the calls of one thread, and walks them backwards for gradients.
//
// A tape keeps its marks on the tensors themselves. After its other items, a tensor that depends on
// a source has a mark: the tape's number, and the gradient so far.

#include "internal.h"

enum { SOURCES, CALLS, OUTER };
static _Thread_local value innermost;

static value mark_of(value tape, value tensor) {
  for (size_t i = ELEMENTS + 1; i < tensor->count; i++) {
    if (tensor->items[i]->integer == tape->integer) return tensor->items[i];
  }
  return NULL;
}

static void track(value tape, value tensor) {
  if (!DTYPE_CARRIES_GRADIENT(tensor->integer) || mark_of(tape, tensor)) return;
  append(tensor, nones(1));
  tensor->items[tensor->count - 1]->integer = tape->integer;
}

// Takes the mark off, and gives its gradient.
static value untrack(value tape, value tensor) {
  for (size_t i = ELEMENTS + 1; i < tensor->count; i++) {
    value mark = tensor->items[i];
    if (mark->integer != tape->integer) continue;
    tensor->items[i] = tensor->items[--tensor->count];
    adopt(mark);
    return mark->items[0];
  }
  return none;
}

static bool tracks(value tape, value input) {
  value tensors = as_list(input);
  EACH(tensor, tensors) if (mark_of(tape, tensor)) return true;
  return false;
}

void record(value call) {
  if (!innermost || plan_of(call)->items[GRADIENT]->kind == BOOL) return;
  value inputs = flattened(call->items[INPUTS]), outputs = flattened(call->items[OUTPUTS]);
  for (value tape = innermost; tape != none; tape = tape->items[OUTER]) {
    if (!tracks(tape, inputs)) continue;
    EACH(tensor, outputs) track(tape, tensor);
    append(tape->items[CALLS], call);
  }
}

static void add(value tape, value tensor, value gradient) {
  value mark = mark_of(tape, tensor);
  if (!mark || gradient == none) return;
  value sum = mark->items[0];
  replace(mark, 0, sum == none ? gradient : invoke("do_add_gradients", LIST_OF(sum, gradient)));
}

// Passes the gradients of a call's outputs on to its inputs.
static void undo(value tape, value call) {
  value given = nones(0), wanted = nones(0), rule = plan_of(call)->items[GRADIENT];
  bool is_reached = false;
  EACH(output, call->items[OUTPUTS]) {
    value tensors = as_list(output), gradients = nones(0);
    EACH(tensor, tensors) append(gradients, untrack(tape, tensor));
    EACH(gradient, gradients) is_reached |= gradient != none;
    append(given, output->kind == LIST ? gradients : gradients->items[0]);
  }
  if (!is_reached) return;
  if (rule == none) {
    fail(SDK_UNIMPLEMENTED, "%s has no gradient: give it one under `gradient` in an overlay",
         call->items[CALL_OP]->bytes);
  }
  EACH(input, call->items[INPUTS]) append(wanted, new_bool(tracks(tape, input)));
  value* results = run_for(rule, call, given, wanted)->items;
  EACH(input, call->items[INPUTS]) {
    value result = *results++;
    if (input->kind == TENSOR) add(tape, input, result);
    for (size_t i = 0; input->kind == LIST && i < result->count; i++) {
      add(tape, input->items[i], result->items[i]);
    }
  }
}

typedef struct {
  value tape;
  sdk_tensors tensors, seeds, *gradients;
} request;

static void start(void* argument) {
  static int64_t made;
  request* it = argument;
  value sources = tensors_from(it->tensors);
  it->tape = innermost = retain(LIST_OF(sources, nones(0), innermost ? innermost : none));
  it->tape->integer = ++made;
  EACH(source, sources) track(it->tape, source);
}

static void walk(void* argument) {
  request* it = argument;
  value tape = it->tape, *calls = tape->items[CALLS]->items, gradients = nones(0);
  value targets = tensors_from(it->tensors), seeds = tensors_from(it->seeds);
  if (targets->count != seeds->count) fail(SDK_INVALID_ARGUMENT, "each target needs a seed");
  for (size_t i = 0; i < targets->count; i++) {
    value target = targets->items[i], seed = seeds->items[i];
    if (seed->integer != target->integer || !equal(dims_of(seed), dims_of(target))) {
      fail(SDK_INVALID_ARGUMENT, "a seed needs the dtype and shape of its target");
    }
    add(tape, target, seed);
  }
  for (size_t i = tape->items[CALLS]->count; i > 0; i--) undo(tape, calls[i - 1]);
  EACH(source, tape->items[SOURCES]) {
    value mark = mark_of(tape, source), sum = mark ? mark->items[0] : none;
    append(gradients, sum == none ? none : invoke("do_dense", LIST_OF(sum)));
  }
  *it->gradients = hand_over(gradients);
}

static void clear(void* argument) {
  value tape = argument;
  EACH(call, tape->items[CALLS]) {
    value outputs = flattened(call->items[OUTPUTS]);
    EACH(tensor, outputs) untrack(tape, tensor);
  }
  EACH(source, tape->items[SOURCES]) untrack(tape, source);
  release(tape);
}

static void refuse(void* unused) { fail(SDK_INVALID_ARGUMENT, "this is not the innermost tape"); }

sdk_tape* sdk_tape_start(sdk_tensors sources) {
  request it = {.tensors = sources};
  attempt(start, &it);
  return it.tape;
}

sdk_code sdk_tape_finish(sdk_tape* tape, sdk_tensors targets, sdk_tensors seeds,
                         sdk_tensors* gradients) {
  if (!tape || tape != innermost) return attempt(refuse, NULL);
  innermost = tape->items[OUTER] == none ? NULL : tape->items[OUTER];
  sdk_code code = attempt(walk, &(request){tape, targets, seeds, gradients});
  attempt(clear, tape);
  return code;
}
