// The eager calls that every SDK's benchmark repeats: calls CALLS_PER_CASE.
// A call makes its op, sets attrs and inputs, runs it, and frees the op and its outputs.

#include "support.h"

static TFE_TensorHandle *vector, *matrix, *image, *filter, *mask, *words;
static TFE_TensorHandle *zero, *two, *flat, *swap, *indices;
static TFE_Op* op;

static TFE_TensorHandle* handle(TF_Tensor* value) { return TFE_NewTensorHandle(value, status); }

static void make_inputs(void) {
  float values[16];
  for (int i = 0; i < 16; i++) values[i] = i + 1;
  vector = handle(tensor(FLOAT, 1, (int64_t[]){4}, values, 16));
  matrix = handle(tensor(FLOAT, 2, (int64_t[]){2, 2}, values, 16));
  image = handle(tensor(FLOAT, 4, (int64_t[]){1, 4, 4, 1}, values, 64));
  filter = handle(tensor(FLOAT, 4, (int64_t[]){2, 2, 1, 1}, values, 16));
  mask = handle(tensor(BOOL, 1, (int64_t[]){4}, (char[]){1, 0, 1, 0}, 4));
  zero = handle(tensor(INT32, 0, NULL, (int32_t[]){0}, 4));
  two = handle(tensor(INT32, 0, NULL, (int32_t[]){2}, 4));
  flat = handle(tensor(INT32, 1, (int64_t[]){1}, (int32_t[]){4}, 4));
  swap = handle(tensor(INT32, 1, (int64_t[]){2}, (int32_t[]){1, 0}, 8));
  indices = handle(tensor(INT32, 1, (int64_t[]){4}, (int32_t[]){3, 1, 1, 0}, 16));
  TF_TString strings[2];
  for (int i = 0; i < 2; i++) {
    TF_StringInit(&strings[i]);
    TF_StringCopy(&strings[i], i ? "world" : "hello", 5);
  }
  words = handle(tensor(STRING, 1, (int64_t[]){2}, strings, sizeof strings));
}

static void begin(const char* name) { op = TFE_NewOp(context, name, status); }
static void input(TFE_TensorHandle* value) { TFE_OpAddInput(op, value, status); }
static void text(const char* name, const char* value) {
  TFE_OpSetAttrString(op, name, value, strlen(value));
}

static void list(TFE_TensorHandle* value, int count) {
  TFE_OpAddInputList(op, (TFE_TensorHandle*[]){value, value, value}, count, status);
}

static void finish(int count) {
  TFE_TensorHandle* outputs[4];
  TFE_Execute(op, outputs, &count, status);
  check();
  TFE_DeleteOp(op);
  for (int i = 0; i < count; i++) TFE_DeleteTensorHandle(outputs[i]);
}

#define ONES ((int64_t[]){1, 1, 1, 1})
#define CASES(CASE)                                                                              \
  CASE(AddV2, 1, input(vector), input(vector))                                                   \
  CASE(Mul, 1, input(vector), input(vector))                                                     \
  CASE(Neg, 1, input(vector))                                                                    \
  CASE(Less, 1, input(vector), input(vector))                                                    \
  CASE(Shape, 1, input(matrix))                                                                  \
  CASE(Reshape, 1, input(matrix), input(flat))                                                   \
  CASE(Transpose, 1, input(matrix), input(swap))                                                 \
  CASE(SelectV2, 1, input(mask), input(vector), input(vector))                                   \
  CASE(GatherV2, 1, input(vector), input(indices), input(zero))                                  \
  CASE(Cast, 1, input(vector), TFE_OpSetAttrType(op, "DstT", INT32))                             \
  CASE(Sum, 1, input(matrix), input(zero), TFE_OpSetAttrBool(op, "keep_dims", 1))                \
  CASE(LeakyRelu, 1, input(vector), TFE_OpSetAttrFloat(op, "alpha", 0.5f))                       \
  CASE(MatMul, 1, input(matrix), input(matrix), TFE_OpSetAttrBool(op, "transpose_a", 1))         \
  CASE(Conv2D, 1, input(image), input(filter), TFE_OpSetAttrIntList(op, "strides", ONES, 4),     \
       text("padding", "VALID"))                                                                 \
  CASE(AddN, 1, list(vector, 3))                                                                 \
  CASE(Pack, 1, list(vector, 2), TFE_OpSetAttrInt(op, "axis", 1))                                \
  CASE(ConcatV2, 1, list(vector, 3), input(zero))                                                \
  CASE(Split, 2, input(zero), input(vector), TFE_OpSetAttrInt(op, "num_split", 2))               \
  CASE(TopKV2, 2, input(vector), input(two))                                                     \
  CASE(UniqueWithCounts, 3, input(indices))                                                      \
  CASE(StringJoin, 1, list(words, 2), text("separator", ", "))                                   \
  CASE(StringLength, 1, input(words))

#define DEFINE(name, outputs, ...) \
  static void name(void) { begin(#name), __VA_ARGS__, finish(outputs); }
CASES(DEFINE)

int main(int count, char** arguments) {
  if (count != 2) return 2;
  start();
  make_inputs();
#define REPORT(name, ...) report(#name, name, atoi(arguments[1]));
  CASES(REPORT)
}
