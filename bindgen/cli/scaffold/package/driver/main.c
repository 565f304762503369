// Answers the requests of `bindgen verify`. bindgen's docs/verify.md lists them.

#define _XOPEN_SOURCE 700
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "sdk.h"

enum { MOST_WORDS = 1 << 16, MOST_TAPES = 16 };

static sdk_tensor** tensors;
static size_t tensor_count;
static sdk_tape* tapes[MOST_TAPES];
static size_t tape_count;
// What one request allocates.
static void* scratch[2 * MOST_WORDS];
static size_t scratch_count;

static void* temporary(size_t size) { return scratch[scratch_count++] = calloc(size + 1, 1); }

// Makes the call with this index. It takes a list for each input, and gives one for each output.
sdk_code call(int index, const sdk_tensors* in, sdk_tensors* out, size_t* count);

static sdk_ints numbers(char* word) {
  int64_t* items = temporary(strlen(word) * sizeof *items);
  size_t count = 0;
  for (word += *word == '['; *word && *word != ']'; word += *word == ',') {
    items[count++] = strtoll(word, &word, 10);
  }
  return (sdk_ints){items, count};
}

static sdk_tensors find(char* word) {
  sdk_ints list = numbers(word);
  sdk_tensor** items = temporary(list.count * sizeof *items);
  for (size_t i = 0; i < list.count; i++) items[i] = tensors[list.items[i]];
  return (sdk_tensors){items, list.count};
}

static size_t keep(sdk_tensor* tensor) {
  tensors = realloc(tensors, (tensor_count + 1) * sizeof *tensors);
  tensors[tensor_count] = tensor;
  return tensor_count++;
}

static void print_kept(sdk_tensor* const* items, size_t count) {
  printf(" [");
  for (size_t i = 0; i < count; i++) printf(i ? ",%zu" : "%zu", keep(items[i]));
  printf("]");
}

static sdk_string from_hex(const char* word) {
  size_t count = strlen(word) / 2;
  char* bytes = temporary(count);
  for (size_t i = 0; i < count; i++) {
    bytes[i] = (char)strtol((char[]){word[2 * i + 1], word[2 * i + 2], 0}, NULL, 16);
  }
  return (sdk_string){bytes, count};
}

static void print_hex(sdk_string content) {
  printf(" x");
  for (size_t i = 0; i < content.count; i++) printf("%02x", (unsigned char)content.items[i]);
}

static sdk_code put(char** words, size_t count) {
  sdk_string* items = temporary(count * sizeof *items);
  for (size_t i = 3; i < count; i++) items[i - 3] = from_hex(words[i]);
  sdk_dtype dtype = atoi(words[1]);
  const void* elements = dtype == SDK_DT_STRING ? (const void*)items : items[0].items;
  sdk_tensor* tensor = sdk_tensor_new(dtype, numbers(words[2]), elements);
  if (tensor) printf("ok %zu", keep(tensor));
  return tensor ? SDK_OK : SDK_INVALID_ARGUMENT;
}

static sdk_code get(sdk_tensor* tensor) {
  const void* elements = sdk_tensor_elements(tensor);
  if (!elements) return SDK_INVALID_ARGUMENT;
  sdk_dtype dtype = sdk_tensor_dtype(tensor);
  sdk_ints dims = sdk_tensor_dims(tensor);
  size_t count = 1;
  printf("ok %d [", dtype);
  for (size_t i = 0; i < dims.count; count *= dims.items[i++]) {
    printf(i ? ",%lld" : "%lld", (long long)dims.items[i]);
  }
  printf("]");
  if (dtype != SDK_DT_STRING) print_hex((sdk_string){elements, count * DTYPE_SIZE(dtype)});
  for (size_t i = 0; dtype == SDK_DT_STRING && i < count; i++) {
    print_hex(((const sdk_string*)elements)[i]);
  }
  return SDK_OK;
}

static sdk_code answer_call(char** words, size_t count) {
  static sdk_tensors out[1000];
  sdk_tensors* in = temporary(count * sizeof *in);
  for (size_t i = 2; i < count; i++) in[i - 2] = find(words[i]);
  memset(out, 0, sizeof out);
  size_t outputs = 0;
  sdk_code code = call(atoi(words[1]), in, out, &outputs);
  if (code == SDK_OK) printf("ok");
  for (size_t i = 0; i < outputs; i++) {
    if (code == SDK_OK) print_kept(out[i].items, out[i].count);
    free((void*)out[i].items);
  }
  return code;
}

static sdk_code answer_gradient(char** words) {
  sdk_tensors found;
  sdk_code code = sdk_tape_finish(tapes[--tape_count], find(words[1]), find(words[2]), &found);
  if (code != SDK_OK) return code;
  printf("ok");
  for (size_t i = 0; i < found.count; i++) print_kept(found.items + i, found.items[i] != NULL);
  free((void*)found.items);
  return SDK_OK;
}

static sdk_code answer(char** words, size_t count) {
  if (!strcmp(words[0], "put")) return put(words, count);
  if (!strcmp(words[0], "get")) return get(find(words[1]).items[0]);
  if (!strcmp(words[0], "call")) return answer_call(words, count);
  if (!strcmp(words[0], "gradient")) return answer_gradient(words);
  if (!strcmp(words[0], "tape")) tapes[tape_count++] = sdk_tape_start(find(words[1]));
  for (size_t i = 1; !strcmp(words[0], "drop") && i < count; i++) {
    sdk_release(tensors[atoi(words[i])]);
  }
  sdk_code code = strcmp(words[0], "load") ? SDK_OK : sdk_load_library(from_hex(words[1]).items);
  if (code == SDK_OK) printf("ok");
  return code;
}

static void end_answer(sdk_code code) {
  if (code != SDK_OK) printf("error code=%d ", code);
  for (const char* it = sdk_error(); code != SDK_OK && *it; it++) putchar(*it == '\n' ? ' ' : *it);
  putchar('\n');
  fflush(stdout);
  while (scratch_count) free(scratch[--scratch_count]);
}

int main(void) {
  // Loads TensorFlow, so that a missing library fails once and not in every request.
  if (!sdk_tensor_new(SDK_DT_BOOL, SDK_SCALAR, &(bool){true})) return end_answer(SDK_NOT_FOUND), 1;
  printf("ok");
  end_answer(SDK_OK);
  static char* words[MOST_WORDS];
  char* line = NULL;
  for (size_t room = 0; getline(&line, &room, stdin) > 0;) {
    size_t count = 0;
    for (char* it = strtok(line, " \n"); it && count < MOST_WORDS; it = strtok(NULL, " \n")) {
      words[count++] = it;
    }
    end_answer(answer(words, count));
  }
}
