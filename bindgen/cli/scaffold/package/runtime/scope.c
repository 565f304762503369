// Surrounds each public call: it opens TensorFlow, frees temporary values, and catches failures.

#define _XOPEN_SOURCE 700
#include <pthread.h>
#include <setjmp.h>
#include <stdarg.h>
#include <stdio.h>

#include "internal.h"

typedef struct scope {
  jmp_buf on_failure;
  struct sdk_value made;
} scope;

TFE_Context* context;
TF_Status* status;
static pthread_mutex_t turn = PTHREAD_MUTEX_INITIALIZER;
static _Thread_local scope* current;
static _Thread_local char message[4096];

const char* sdk_error(void) { return message; }

void adopt(value it) {
  append(&current->made, it);
  release(it);
}

void fail(sdk_code code, const char* format, ...) {
  va_list arguments;
  va_start(arguments, format);
  vsnprintf(message, sizeof message, format, arguments);
  va_end(arguments);
  longjmp(current->on_failure, code);
}

void check_status(void) {
  sdk_code code = TF_GetCode(status);
  if (code == SDK_OK) return;
  value text = new_word(TF_Message(status));
  TF_SetStatus(status, SDK_OK, "");
  fail(code, "%s", text->bytes);
}

static void start(void) {
  const char* problem = sdk_open();
  if (problem) fail(SDK_NOT_FOUND, "%s", problem);
  if (!status) status = TF_NewStatus();
  TFE_ContextOptions* options = TFE_NewContextOptions();
  context = TFE_NewContext(options, status);
  TFE_DeleteContextOptions(options);
  check_status();
}

sdk_code attempt(void (*work)(void*), void* argument) {
  scope *outer = current, *inner = calloc(1, sizeof *inner);
  if (!inner) return SDK_RESOURCE_EXHAUSTED;
  if (!outer) pthread_mutex_lock(&turn);
  current = inner;
  sdk_code code = setjmp(inner->on_failure);
  if (code == SDK_OK) {
    if (!context) start();
    work(argument);
  }
  // Freeing a resource runs an op, so the scope stays until the last value has gone.
  while (inner->made.count) release(inner->made.items[--inner->made.count]);
  free(inner->made.items);
  free(inner);
  current = outer;
  if (!outer) pthread_mutex_unlock(&turn);
  return code;
}
