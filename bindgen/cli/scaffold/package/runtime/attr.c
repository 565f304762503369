// Attr values, as the AttrValue messages that TensorFlow takes.

#include "internal.h"

static void put_varint(value message, uint64_t number) {
  for (; number >= 0x80; number >>= 7) append_bytes(message, &(uint8_t){number | 0x80}, 1);
  append_bytes(message, &(uint8_t){number}, 1);
}

static void put_int(value message, int field, int64_t number) {
  put_varint(message, field << 3);
  put_varint(message, number);
}

static void put_bytes(value message, int field, value content) {
  put_varint(message, field << 3 | 2);
  put_varint(message, content->count);
  append_bytes(message, content->bytes, content->count);
}

static value shape_message(value shape) {
  value message = new_word("");
  if (shape == none) put_int(message, TENSOR_SHAPE_PROTO_UNKNOWN_RANK, 1);
  EACH(size, shape) {
    value dim = new_word("");
    put_int(dim, DIM_SIZE, size->integer);
    put_bytes(message, TENSOR_SHAPE_PROTO_DIM, dim);
  }
  return message;
}

// A tensor as the table writes one: its dtype, sizes, bytes and strings.
static value spelled_out(value tensor) {
  value elements = elements_of(tensor), strings = nones(0);
  size_t size = elements->integer * DTYPE_SIZE(tensor->integer);
  for (int64_t i = 0; tensor->integer == SDK_DT_STRING && i < elements->integer; i++, size = 0) {
    sdk_string string = ((sdk_string*)elements->pointer)[i];
    append(strings, new_bytes(string.items, string.count));
  }
  value content = new_bytes(elements->pointer, size);
  return LIST_OF(new_int(tensor->integer), dims_of(tensor), content, strings);
}

static value tensor_message(value tensor) {
  value message = new_word(""), *parts = (tensor->kind == LIST ? tensor : spelled_out(tensor))->items;
  put_int(message, TENSOR_PROTO_DTYPE, parts[0]->integer);
  put_bytes(message, TENSOR_PROTO_TENSOR_SHAPE, shape_message(parts[1]));
  put_bytes(message, TENSOR_PROTO_TENSOR_CONTENT, parts[2]);
  EACH(string, parts[3]) put_bytes(message, TENSOR_PROTO_STRING_VAL, string);
  return message;
}

static void put_item(value message, value kind, value item) {
  if (is_word(kind, "string")) put_bytes(message, ATTR_VALUE_S, item);
  if (is_word(kind, "int")) put_int(message, ATTR_VALUE_I, item->integer);
  if (is_word(kind, "bool")) put_int(message, ATTR_VALUE_B, item->integer);
  if (is_word(kind, "type")) put_int(message, ATTR_VALUE_TYPE, item->integer);
  if (is_word(kind, "shape")) put_bytes(message, ATTR_VALUE_SHAPE, shape_message(item));
  if (is_word(kind, "tensor")) put_bytes(message, ATTR_VALUE_TENSOR, tensor_message(item));
  if (is_word(kind, "float")) {
    put_varint(message, ATTR_VALUE_F << 3 | 5);
    append_bytes(message, &(float){item->real}, sizeof(float));
  }
}

value encode_attr(value attr, value given) {
  value message = new_word(""), items = new_word("");
  if (attr->items[IS_LIST]->integer) {
    // The list inside an AttrValue numbers its fields alike.
    EACH(item, given) put_item(items, attr->items[KIND], item);
    put_bytes(message, ATTR_VALUE_LIST, items);
  } else {
    put_item(message, attr->items[KIND], given);
  }
  return message;
}
