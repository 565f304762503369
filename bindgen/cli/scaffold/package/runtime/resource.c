// Keeps the resources of separate calls apart, and frees each once no tensor can reach it.
//
// An owner is a list of the other owners that it keeps alive. If it must free a resource, its
// `pointer` holds the op that does so, the name that was made up, and a handle of its own.

#include <stdio.h>

#include "internal.h"

enum { NAME_ATTR, UNLESS, TWIN, ANONYMOUS_NAME, FREED_BY };

// Names to use again, since TensorFlow keeps a kernel for each name that it sees.
static struct sdk_value free_names;

static value fresh_name(void) {
  static unsigned long long made;
  if (free_names.count) {
    value name = free_names.items[--free_names.count];
    adopt(name);
    return name;
  }
  char name[64];
  // The address sets this SDK's names apart from those of another in the same process.
  snprintf(name, sizeof name, "unshared-%llx-%llu", (unsigned long long)(uintptr_t)&made, made++);
  return new_word(name);
}

// `*sent` is the call to make. The result is none, or the op that frees the resource and its name.
value make_distinct(value call, value* sent) {
  value *fact = plan_of(call)->items[RESOURCE]->items, name = none;
  bool is_distinct =
      fact && (fact[NAME_ATTR] == none || !attr_of(call, fact[NAME_ATTR]->bytes)->count) &&
      (fact[UNLESS] == none || !attr_of(call, fact[UNLESS]->bytes)->integer);
  bool has_twin = is_distinct && fact[TWIN] != none;
  *sent = new_call((has_twin ? fact[TWIN] : call->items[CALL_OP])->bytes, call->items[INPUTS]);
  value* given = call->items[ATTRS]->items;
  EACH(attr, plan_of(call)->items[ATTRS]) {
    EACH(it, *given) set_attr(*sent, attr->items[NAME]->bytes, it);
    given++;
  }
  if (!is_distinct || has_twin) return none;
  if (fact[NAME_ATTR] != none) {
    name = fact[ANONYMOUS_NAME] == none ? fresh_name() : fact[ANONYMOUS_NAME];
    set_attr(*sent, fact[NAME_ATTR]->bytes, name);
  }
  return fact[FREED_BY] == none ? none : LIST_OF(fact[FREED_BY], name);
}

static void run_freeing_op(void* naming) {
  value* parts = ((value)naming)->items;
  run_on(parts[0]->bytes, parts[2]);
  if (parts[1] != none) append(&free_names, parts[1]);
}

static void free_resource(value owner) {
  attempt(run_freeing_op, owner->pointer);  // it fails if the program has freed the resource itself
  release(owner->pointer);
}

static void add_owner(value owners, value owner) {
  EACH(known, owners) if (known == owner) return;
  if (owners != none && owner != none && owner != owners) append(owners, owner);
}

// A handle among the outputs may hold any handle of the inputs, and so may a resource that the op
// takes first, as a queue does.
void keep_alive(value call, value naming) {
  value inputs = flattened(call->items[INPUTS]), outputs = flattened(call->items[OUTPUTS]);
  value owners = nones(0);
  EACH(tensor, inputs) add_owner(owners, tensor->items[OWNER]);
  if (inputs->count && inputs->items[0]->integer == SDK_DT_RESOURCE) {
    EACH(owner, owners) add_owner(inputs->items[0]->items[OWNER], owner);
  }
  EACH(tensor, outputs) {
    if (DTYPE_SIZE(tensor->integer)) continue;
    bool is_new = naming != none && tensor->integer == SDK_DT_RESOURCE;
    bool is_shared = owners->count == 1 && !is_new;
    if (!owners->count && tensor->integer != SDK_DT_RESOURCE) continue;
    replace(tensor, OWNER, is_shared ? owners->items[0] : list_from(owners->items, owners->count));
    if (is_new) {
      append(naming, tensor_from(TFE_TensorHandleCopySharingTensor(tensor->pointer, status)));
      tensor->items[OWNER]->pointer = retain(naming);
      tensor->items[OWNER]->destroy = free_resource;
      naming = none;
    }
  }
}
