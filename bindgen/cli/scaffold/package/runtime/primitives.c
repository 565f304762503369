// What a rule can do besides calling an op.

#include "internal.h"

static int64_t from_start(value list, value index) {
  return index->integer + (index->integer < 0 ? (int64_t)list->count : 0);
}

static value item(value list, value index) {
  uint64_t position = from_start(list, index);
  if (position >= list->count) fail(SDK_INVALID_ARGUMENT, "an input has too few dimensions");
  return list->items[position];
}

static value slice(value list, value start, value stop) {
  value taken = nones(0);
  for (int64_t i = 0; i < (int64_t)list->count; i++) {
    if (i >= from_start(list, start) && (stop == none || i < from_start(list, stop))) {
      append(taken, list->items[i]);
    }
  }
  return taken;
}

static value split(value text, value separator) {
  value parts = nones(0);
  const char* rest = text->bytes;
  if (!separator->count) {
    for (size_t i = 0; i < text->count; i++) append(parts, new_bytes(rest + i, 1));
    return parts;
  }
  for (const char* end; (end = strstr(rest, separator->bytes)); rest = end + separator->count) {
    append(parts, new_bytes(rest, end - rest));
  }
  append(parts, new_word(rest));
  return parts;
}

static value constant(value given, sdk_dtype dtype) {
  value dims = nones(0), elements = LIST_OF(given), content = new_word("");
  while (elements->count && elements->items[0]->kind == LIST) {
    append(dims, new_int(elements->items[0]->count));
    elements = flattened(elements);
  }
  sdk_dtype made = dtype == SDK_DT_STRING ? dtype : SDK_DT_INT64;
  EACH(it, elements) if (it->kind == FLOAT) made = SDK_DT_DOUBLE;
  EACH(it, elements) {
    if (made == SDK_DT_INT64) append_bytes(content, &it->integer, sizeof it->integer);
    if (made == SDK_DT_DOUBLE) append_bytes(content, &it->real, sizeof it->real);
    if (made == dtype && dtype == SDK_DT_STRING) {
      append_bytes(content, &(sdk_string){it->bytes, it->count}, sizeof(sdk_string));
    }
  }
  value tensor = new_tensor(made, dims, content->bytes), cast = new_call("Cast", LIST_OF(tensor));
  set_attr(cast, "DstT", new_int(dtype));
  return made == dtype ? tensor : take_steps(cast)->items[0];
}

static value arithmetic(value primitive, value a, value b) {
  bool is_whole = a->kind != FLOAT && b->kind != FLOAT;
  uint64_t x = a->integer, y = b->integer;  // unsigned, so that an overflow wraps
  if (is_word(primitive, "less")) {
    return new_bool(is_whole ? a->integer < b->integer : a->real < b->real);
  }
  if (is_word(primitive, "add")) return is_whole ? new_int(x + y) : new_float(a->real + b->real);
  if (is_word(primitive, "subtract")) return is_whole ? new_int(x - y) : new_float(a->real - b->real);
  if (is_word(primitive, "multiply")) return is_whole ? new_int(x * y) : new_float(a->real * b->real);
  if (is_word(primitive, "divide")) return new_float(a->real / b->real);
  if (!is_word(primitive, "floor_divide")) {
    fail(SDK_UNIMPLEMENTED, "this SDK has no %s", primitive->bytes);
  }
  if (!y) fail(SDK_INVALID_ARGUMENT, "a size is zero");
  if (b->integer == -1) return new_int(-x);
  bool rounds_up = a->integer % b->integer && (a->integer < 0) != (b->integer < 0);
  return new_int(a->integer / b->integer - rounds_up);
}

value compute(value primitive, value arguments) {
  if (is_word(primitive, "list")) return arguments;
  value a = arguments->items[0], b = arguments->count > 1 ? arguments->items[1] : none, result;
  if (is_word(primitive, "dtype")) return new_int(a->integer);
  if (is_word(primitive, "dims")) return dims_of(a);
  if (is_word(primitive, "constant")) return constant(a, b->integer);
  if (is_word(primitive, "flatten")) return flattened(a);
  if (is_word(primitive, "item")) return item(a, b);
  if (is_word(primitive, "slice")) return slice(a, b, arguments->items[2]);
  if (is_word(primitive, "length")) return new_int(a->count);
  if (is_word(primitive, "is_none")) return new_bool(a == none);
  if (is_word(primitive, "is_list")) return new_bool(a->kind == LIST);
  if (is_word(primitive, "not")) return new_bool(!a->integer);
  if (is_word(primitive, "equal")) return new_bool(equal(a, b));
  if (is_word(primitive, "split")) return split(a, b);
  if (is_word(primitive, "fail")) fail(SDK_UNIMPLEMENTED, "%s", a->bytes);
  if (is_word(primitive, "check")) {
    if (!holds(a)) fail(SDK_INVALID_ARGUMENT, "%s", b->bytes);
    return none;
  }
  if (is_word(primitive, "contains")) {
    EACH(it, a) if (equal(it, b)) return new_bool(true);
    return new_bool(false);
  }
  if (is_word(primitive, "range")) {
    for (result = nones(0); (int64_t)result->count < a->integer;) {
      append(result, new_int(result->count));
    }
  } else if (is_word(primitive, "product")) {
    result = new_int(1);
    EACH(it, a) result = arithmetic(new_word("multiply"), result, it);
  } else if (is_word(primitive, "join")) {
    result = new_word("");
    EACH(it, a) append_bytes(result, it->bytes, it->count);
  } else {
    result = arithmetic(primitive, a, b);
  }
  return result;
}
