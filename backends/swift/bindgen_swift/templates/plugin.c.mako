#include "plugin.h"

// TensorFlow only opens an op library, and Swift runs no code of its own at that moment.
__attribute__((constructor)) static void load(void) { ${package.entry_point}(); }
