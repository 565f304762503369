// What the C programs share: start-up, input tensors and timing.

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

#include "c_api.h"

enum { FLOAT = 1, INT32 = 3, STRING = 7, INT64 = 9, BOOL = 10 };

static TF_Status* status;
static TFE_Context* context;

static void check(void) {
  if (TF_GetCode(status) == 0) return;
  fprintf(stderr, "%s\n", TF_Message(status));
  exit(1);
}

static void start(void) {
  const char* failure = bench_open();
  if (failure != NULL) {
    fprintf(stderr, "%s\n", failure);
    exit(1);
  }
  status = TF_NewStatus();
  context = TFE_NewContext(TFE_NewContextOptions(), status);
  check();
}

static TF_Tensor* tensor(int dtype, int rank, const int64_t* dims, const void* data, size_t size) {
  TF_Tensor* made = TF_AllocateTensor(dtype, dims, rank, size);
  memcpy(TF_TensorData(made), data, size);
  return made;
}

static double now(void) {
  struct timespec time;
  clock_gettime(CLOCK_MONOTONIC, &time);
  return time.tv_sec * 1e9 + time.tv_nsec;
}

// Prints the nanoseconds that one call takes, after a tenth as many calls to warm up.
static void report(const char* name, void (*call)(void), int calls) {
  for (int i = 0; i < calls / 10 + 1; i++) call();
  double begin = now();
  for (int i = 0; i < calls; i++) call();
  printf("%s %.1f\n", name, (now() - begin) / calls);
}
