// An op library that defines its ops when it is loaded.

void* TF_NewStatus(void);
void* TF_NewOpDefinitionBuilder(const char*);
void TF_OpDefinitionBuilderAddOutput(void*, const char*);
void TF_OpDefinitionBuilderAddAttr(void*, const char*);
void TF_OpDefinitionBuilderSetShapeInferenceFunction(void*, void (*)(void*, void*));
void TF_ShapeInferenceContextSetUnknownShape(void*, void*);
void TF_RegisterOpDefinition(void*, void*);

static void define(const char* name, const char* const* attrs) {
  void* builder = TF_NewOpDefinitionBuilder(name);
  TF_OpDefinitionBuilderAddOutput(builder, "out: int16");
  for (; *attrs != 0; attrs++) TF_OpDefinitionBuilderAddAttr(builder, *attrs);
  TF_OpDefinitionBuilderSetShapeInferenceFunction(builder, TF_ShapeInferenceContextSetUnknownShape);
  TF_RegisterOpDefinition(builder, TF_NewStatus());
}

__attribute__((constructor)) static void define_ops(void) {
  define("FromLibrary", (const char*[]){0});
  // No op of TensorFlow's has all of these.
  define("EveryList", (const char*[]){"strings: list(string)", "ints: list(int)",
                                      "floats: list(float)", "bools: list(bool)",
                                      "types: list(type)", "shapes: list(shape)",
                                      "tensors: list(tensor)", "funcs: list(func)", 0});
}
