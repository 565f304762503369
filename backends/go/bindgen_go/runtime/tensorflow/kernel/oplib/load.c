#include "_cgo_export.h"

// Only a program has this. There Go starts after the constructors, so they cannot wait for it.
extern int main() __attribute__((weak, visibility("hidden")));

extern int tfgo_is_starting __attribute__((weak));  // of package tensorflow

// Go runs init functions on a thread of its own. If one called TensorFlow, that would wait for the
// loader's lock, which this thread holds while it waits for them.
__attribute__((constructor(101))) static void before_go(void) {
  if (main == NULL && &tfgo_is_starting != NULL) tfgo_is_starting = 1;
}

void tfgo_end_start(void) {
  if (&tfgo_is_starting != NULL) tfgo_is_starting = 0;
}

// TensorFlow notes the ops that appear while it opens a library, but Go starts in the background.
// Calling into Go waits for that, and for every init function.
__attribute__((constructor)) static void after_go(void) {
  if (main == NULL) tfgoOnLoad();
}
