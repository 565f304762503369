// The untyped values that calls, rules and the table are made of.

#include "internal.h"

static struct sdk_value nothing = {.kind = NONE, .references = 1};
const value none = &nothing;

void* allocate(size_t count, size_t size) {
  void* memory = calloc(count ? count : 1, size);
  if (!memory) fail(SDK_RESOURCE_EXHAUSTED, "out of memory");
  return memory;
}

value retain(value it) {
  it->references++;
  return it;
}

void release(value it) {
  if (--it->references) return;
  if (it->destroy) it->destroy(it);
  for (size_t i = 0; it->items && i < it->count; i++) release(it->items[i]);
  free(it->items);
  free(it->bytes);
  free(it);
}

value new_value(value_kind kind) {
  value it = allocate(1, sizeof *it);
  it->kind = kind;
  adopt(retain(it));
  return it;
}

static value new_number(value_kind kind, int64_t integer, double real) {
  value it = new_value(kind);
  it->integer = integer;
  it->real = real;
  return it;
}

value new_bool(bool flag) { return new_number(BOOL, flag, flag); }
value new_int(int64_t number) { return new_number(INT, number, (double)number); }
value new_float(double number) { return new_number(FLOAT, number != 0, number); }
value new_word(const char* word) { return new_bytes(word, strlen(word)); }

value new_bytes(const void* bytes, size_t count) {
  value it = new_value(BYTES);
  append_bytes(it, bytes, count);
  return it;
}

value new_object(void* pointer, void (*destroy)(value)) {
  value it = new_value(OBJECT);
  it->pointer = pointer;
  it->destroy = destroy;
  return it;
}

// The room doubles, so that appending takes linear time.
static void* with_room(void* memory, size_t before, size_t after) {
  size_t room = 16;
  while (room < after) room *= 2;
  if (memory && (room == 16 || room / 2 < before)) return memory;
  memory = realloc(memory, room);
  if (!memory) fail(SDK_RESOURCE_EXHAUSTED, "out of memory");
  return memory;
}

void append(value list, value item) {
  size_t size = list->count * sizeof item;
  list->items = with_room(list->items, size, size + sizeof item);
  list->items[list->count++] = retain(item);
}

void append_bytes(value text, const void* bytes, size_t count) {
  text->bytes = with_room(text->bytes, text->count + 1, text->count + count + 1);
  if (count) memcpy(text->bytes + text->count, bytes, count);
  text->bytes[text->count += count] = '\0';
}

void replace(value list, size_t position, value item) {
  value old = list->items[position];
  list->items[position] = retain(item);
  release(old);
}

value list_from(const value* items, size_t count) {
  value list = new_value(LIST);
  for (size_t i = 0; i < count; i++) append(list, items[i]);
  return list;
}

value nones(size_t count) {
  value list = new_value(LIST);
  while (list->count < count) append(list, none);
  return list;
}

value as_list(value it) { return it->kind == LIST ? it : it == none ? nones(0) : LIST_OF(it); }

value flattened(value lists) {
  value all = new_value(LIST);
  EACH(part, lists) {
    value list = as_list(part);
    EACH(item, list) append(all, item);
  }
  return all;
}

bool is_word(value it, const char* word) { return it->kind == BYTES && !strcmp(it->bytes, word); }

bool equal(value a, value b) {
  if (a->kind != b->kind) {
    return a != none && b != none && a->kind <= FLOAT && b->kind <= FLOAT && a->real == b->real;
  }
  if (a->kind <= FLOAT) return a->kind == FLOAT ? a->real == b->real : a->integer == b->integer;
  if (a->kind > LIST || a->count != b->count) return a == b;
  if (a->kind == BYTES) return !memcmp(a->bytes, b->bytes, a->count);
  for (size_t i = 0; i < a->count; i++) {
    if (!equal(a->items[i], b->items[i])) return false;
  }
  return true;
}
