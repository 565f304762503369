#include "${header_name}"

#include <dlfcn.h>
#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>

struct ${prefix}_table ${prefix}_api;

static const struct {
  const char* name;
  void** slot;
} symbols[] = {
% for function in functions:
  {"${function.name}", (void**)&${prefix}_api.${function.name}},
% endfor
};

static const char* const system_names[] = {
% for name in library_names:
  "${name}",
% endfor
};

static char failure[2048];

static void fail(const char* cause) {
  snprintf(failure, sizeof failure, "cannot load TensorFlow's C library (%s). %s", cause,
           "${hint}");
}

static void* open_system_library(int mode) {
  void* library = NULL;
  for (size_t i = 0; library == NULL && i < sizeof system_names / sizeof *system_names; i++) {
    library = dlopen(system_names[i], mode);
  }
  return library;
}

static void* open_library(void) {
  // Two copies of TensorFlow cannot share a process, so one that is loaded already wins.
  void* loaded = open_system_library(RTLD_LAZY | RTLD_NOLOAD);
  if (loaded != NULL) return loaded;
  const char* path = getenv("TENSORFLOW_LIBRARY");
  return path != NULL && path[0] != '\0' ? dlopen(path, RTLD_LAZY) : open_system_library(RTLD_LAZY);
}

static void bind_symbols(void) {
  void* library = open_library();
  if (library == NULL) {
    fail(dlerror());
    return;
  }
  for (size_t i = 0; i < sizeof symbols / sizeof *symbols; i++) {
    *symbols[i].slot = dlsym(library, symbols[i].name);
    if (*symbols[i].slot == NULL) {
      fail(dlerror());
      return;
    }
  }
}

const char* ${prefix}_open(void) {
  static pthread_once_t once = PTHREAD_ONCE_INIT;
  pthread_once(&once, bind_symbols);
  return failure[0] != '\0' ? failure : NULL;
}
