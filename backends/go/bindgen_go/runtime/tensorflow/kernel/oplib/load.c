void tfgoOnLoad(void);

// In a program Go starts after the constructors, so they cannot wait for it.
#ifdef __APPLE__
extern const struct { unsigned magic, cpu_type, cpu_subtype, file_type; } __dso_handle;

static int is_program(void) {
  enum { MH_EXECUTE = 2 };
  return __dso_handle.file_type == MH_EXECUTE;
}
#else
extern int main() __attribute__((weak, visibility("hidden")));

static int is_program(void) { return main != 0; }
#endif

// Package tensorflow defines it too, and the linker keeps one of the two.
__attribute__((weak)) int tfgo_is_starting;

// Go runs init functions on a thread of its own. If one called TensorFlow, that would wait for the
// loader's lock, which this thread holds while it waits for them.
__attribute__((constructor(101))) static void before_go(void) { tfgo_is_starting = !is_program(); }

void tfgo_end_start(void) { tfgo_is_starting = 0; }

// TensorFlow notes the ops that appear while it opens a library, but Go starts in the background.
// Calling into Go waits for that, and for every init function.
__attribute__((constructor)) static void after_go(void) {
  if (!is_program()) tfgoOnLoad();
}
