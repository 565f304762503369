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

static void* bound_library;
static pthread_mutex_t opening = PTHREAD_MUTEX_INITIALIZER;
static char failure[2048];

static const char* cannot_load(const char* cause) {
  snprintf(failure, sizeof failure, "cannot load TensorFlow's C library (%s). %s", cause,
           "${hint}");
  return failure;
}

static void* open_system_library(int mode) {
  void* library = NULL;
  for (size_t i = 0; library == NULL && i < sizeof system_names / sizeof *system_names; i++) {
    library = dlopen(system_names[i], mode);
  }
  return library;
}

static long release_of(const char* version) {
  char* rest;
  long major = strtol(version, &rest, 10);
  return major * 1000 + (*rest == '.' ? strtol(rest + 1, NULL, 10) : 0);
}

static const char* bind_symbols(void* library) {
  const char* (*version)(void);
  *(void**)&version = dlsym(library, "TF_Version");
  if (version == NULL) return cannot_load(dlerror());
  const char* lacking = release_of(version()) < release_of("${oldest}") ? "what it needs" : NULL;
  for (size_t i = 0; lacking == NULL && i < sizeof symbols / sizeof *symbols; i++) {
    *symbols[i].slot = dlsym(library, symbols[i].name);
    if (*symbols[i].slot == NULL) lacking = symbols[i].name;
  }
  if (lacking != NULL) {
    snprintf(failure, sizeof failure,
             "this SDK was made for TensorFlow ${version} and needs ${oldest} or later, "
             "but the library is TensorFlow %s, which lacks %s", version(), lacking);
    return failure;
  }
  __atomic_store_n(&bound_library, library, __ATOMIC_RELEASE);
  return NULL;
}

static const char* open_library(const char* path) {
  // Two copies of TensorFlow cannot share a process, so one that is loaded already wins.
  void* library = bound_library ? bound_library : open_system_library(RTLD_LAZY | RTLD_NOLOAD);
  if (library != NULL && path != NULL && dlopen(path, RTLD_LAZY | RTLD_NOLOAD) != library) {
    snprintf(failure, sizeof failure, "cannot open %s: another TensorFlow is loaded already", path);
    return failure;
  }
  if (library == NULL) {
    if (path == NULL) path = getenv("TENSORFLOW_LIBRARY");
    library = path && path[0] ? dlopen(path, RTLD_LAZY) : open_system_library(RTLD_LAZY);
  }
  if (library == NULL) return cannot_load(dlerror());
  return library == bound_library ? NULL : bind_symbols(library);
}

const char* ${prefix}_open_path(const char* path) {
  pthread_mutex_lock(&opening);
  const char* problem = open_library(path);
  pthread_mutex_unlock(&opening);
  return problem;
}

const char* ${prefix}_open(void) {
  return __atomic_load_n(&bound_library, __ATOMIC_ACQUIRE) ? NULL : ${prefix}_open_path(NULL);
}
