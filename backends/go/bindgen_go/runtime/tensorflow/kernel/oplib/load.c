#include "_cgo_export.h"

// Only a program has this. There Go starts after the constructors, so they cannot wait for it.
extern int main() __attribute__((weak, visibility("hidden")));

// Of packages tensorflow and kernel.
extern const char* tfgo_open(void) __attribute__((weak));
extern const char* tfgo_kernel_open(void) __attribute__((weak));

// This thread holds the loader's lock until Go has started, so Go's own thread cannot open anything.
__attribute__((constructor(101))) static void before_go(void) {
  if (main == NULL && tfgo_open != NULL) tfgo_open();
  if (main == NULL && tfgo_kernel_open != NULL) tfgo_kernel_open();
}

// TensorFlow notes the ops that appear while it opens a library, but Go starts in the background.
// Calling into Go waits for that, and for every init function.
__attribute__((constructor)) static void after_go(void) {
  if (main == NULL) tfgoOnLoad();
}
