// Registers some ops of tests/cases, so that their wrappers can add nodes. None has a kernel,
// or a shape function.

#include <stddef.h>

typedef struct Builder Builder;
typedef struct Status Status;
Builder* TF_NewOpDefinitionBuilder(const char*);
void TF_OpDefinitionBuilderAddInput(Builder*, const char*);
void TF_OpDefinitionBuilderAddOutput(Builder*, const char*);
void TF_OpDefinitionBuilderAddAttr(Builder*, const char*);
void TF_RegisterOpDefinition(Builder*, Status*);
Status* TF_NewStatus(void);

static const struct {
  const char* name;
  const char* inputs[4];
  const char* outputs[7];
  const char* attrs[15];
} ops[] = {
    {"Reordered", {"a: float", "b: float", "c: float"}, {"out: float"},
     {"late: int = 1", "needed: int"}},
    {"SwappedNames", {"a: float", "b: float"}, {"out: float"}, {NULL}},
    {"NewDefault", {"x: float"}, {"y: float"}, {"adaptive: bool = false", "depth: int"}},
    {"Addons>Sharpen", {"x: float"}, {"y: float"}, {"amount: float = 0.5"}},
    {"SmoothV3", {"x: float"}, {"y: float"}, {NULL}},
    {"MixedOutputs", {"x: float"},
     {"a: float", "b: int32", "c: N * float", "d: int64", "e: Tlist", "f: string"},
     {"N: int >= 0", "Tlist: list(type) >= 0"}},
    {"SharedCount", {"keys: N * int32", "values: N * T", "extra: M * T"}, {"out: T"},
     {"N: int >= 1", "M: int >= 0", "T: type"}},
    {"FuncAttrs", {"args: Tin"}, {"results: Tout"},
     {"Tin: list(type) >= 0", "Tout: list(type) >= 0", "f: func", "fs: list(func) >= 1"}},
    {"OddEnums", {"x: float"}, {"y: float"},
     {"period: string = ''", "casing: string = 'SAME'", "modes: list(string) = ['in']"}},
    {"EmptyListDefaults", {"x: float"}, {"y: float"},
     {"strings: list(string) = []", "ints: list(int) = []", "floats: list(float) = []",
      "bools: list(bool) = []", "types: list(type) = []", "shapes: list(shape) = []",
      "tensors: list(tensor) = []"}},
    {"EdgeDefaults", {"x: float"}, {"y: float"},
     {"tiny: float = 1e-7", "tenth: float = 0.1", "pos_inf: float = inf", "neg_inf: float = -inf",
      "not_a_number: float = nan", "biggest: int = 9223372036854775807",
      "smallest: int = -9223372036854775808", "wide: list(int) = [1099511627776, -1]",
      "quoted: string = ''", "raw_bytes: string = ''", "unknown: shape = { unknown_rank: true }",
      "scalar: shape = {}", "partial: shape = {}", "pixel: tensor"}},
};

__attribute__((constructor)) static void register_ops(void) {
  Status* status = TF_NewStatus();
  for (size_t i = 0; i < sizeof ops / sizeof *ops; i++) {
    Builder* op = TF_NewOpDefinitionBuilder(ops[i].name);
    for (const char* const* s = ops[i].inputs; *s; s++) TF_OpDefinitionBuilderAddInput(op, *s);
    for (const char* const* s = ops[i].outputs; *s; s++) TF_OpDefinitionBuilderAddOutput(op, *s);
    for (const char* const* s = ops[i].attrs; *s; s++) TF_OpDefinitionBuilderAddAttr(op, *s);
    TF_RegisterOpDefinition(op, status);
  }
}
