// What the files of the runtime share. bindgen's docs/table.md describes the table that they follow.

#ifndef SDK_INTERNAL_H
#define SDK_INTERNAL_H

#include <stdlib.h>
#include <string.h>

#include "c_api.h"
#include "sdk.h"

#pragma GCC visibility push(hidden)

typedef enum { NONE, BOOL, INT, FLOAT, BYTES, LIST, TENSOR, OBJECT } value_kind;

// A new value lives until the public call ends, unless something retains it, as a list does.
typedef struct sdk_value {
  value_kind kind;
  size_t references;
  int64_t integer;  // of a bool, an int, or a dtype
  double real;      // of any number
  size_t count;     // of the bytes or items
  char* bytes;      // with a NUL after them
  struct sdk_value** items;
  void* pointer;  // a tensor's handle, or any object
  void (*destroy)(struct sdk_value*);
}* value;

// The items of an op's entry, of an attr's, of a call, and of a tensor.
enum { INPUTS, OUTPUTS, ATTRS, VARIABLES, GUARD, COPIED_INPUTS, RESOURCE, COPIED_OUTPUTS, GRADIENT };
enum { NAME, KIND, IS_LIST, DEFAULT, SENDS_DEFAULT, INFERENCE };
enum { CALL_OP = 3 };  // after its INPUTS, OUTPUTS and ATTRS
enum { OWNER, DIMS, ELEMENTS };

#define EACH(item, list) \
  for (value *item##_at = (list)->items, *item##_end = item##_at + (list)->count, item; \
       item##_at < item##_end && (item = *item##_at); item##_at++)
#define LIST_OF(...) list_from((value[]){__VA_ARGS__}, sizeof((value[]){__VA_ARGS__}) / sizeof(value))

// value.c
extern const value none;
value retain(value it);
void release(value it);
value new_value(value_kind kind);
value new_bool(bool flag);
value new_int(int64_t number);
value new_float(double number);
value new_bytes(const void* bytes, size_t count);
value new_word(const char* word);
value new_object(void* pointer, void (*destroy)(value));
value list_from(const value* items, size_t count);
value nones(size_t count);
value as_list(value it);
value flattened(value lists);
void append(value list, value item);
void append_bytes(value text, const void* bytes, size_t count);
void replace(value list, size_t position, value item);
bool is_word(value it, const char* word);
bool equal(value a, value b);
void* allocate(size_t count, size_t size);

// scope.c
extern TFE_Context* context;
extern TF_Status* status;
// Runs `work`, frees the values that it made, and catches a failure.
sdk_code attempt(void (*work)(void*), void* argument);
void adopt(value it);
_Noreturn void fail(sdk_code code, const char* format, ...);
void check_status(void);

value entry(const char* name);                                       // table.c
value tensor_from(TFE_TensorHandle* handle);                         // tensor.c
value dims_of(value tensor);                                         // tensor.c
value new_tensor(sdk_dtype dtype, value dims, const void* elements);  // tensor.c
value elements_of(value tensor);                                     // tensor.c
value encode_attr(value attr, value given);                          // attr.c
value execute(value call);                                           // execute.c
value function_around(value call, value messages);                   // function.c
value make_distinct(value call, value* sent);                        // resource.c
void keep_alive(value call, value naming);                           // resource.c
value compute(value primitive, value arguments);                     // primitives.c
void record(value call);                                             // tape.c

// call.c. A call's attrs are a list with an item for each: empty, or else holding its value.
value new_call(const char* op, value inputs);
value plan_of(value call);
void set_attr(value call, const char* name, value given);
value attr_of(value call, const char* name);
value take_steps(value call);
value run_on(const char* op, value tensor);

// rules.c
value invoke(const char* routine, value arguments);
value run_for(value routine, value call, value gradients, value wanted);
bool holds(value condition);

// api.c
value tensors_from(sdk_tensors tensors);
sdk_tensors hand_over(value tensors);

#pragma GCC visibility pop

#endif
