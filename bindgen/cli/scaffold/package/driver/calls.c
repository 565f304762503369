// CHANGE: this is the one part of the driver that calls the wrappers.

#include <math.h>
#include <stdlib.h>

#include "ops.h"

// Makes a list of one for a single output, and gives the place of its tensor.
static sdk_tensor** one(sdk_tensors* list) {
  sdk_tensor** place = calloc(1, sizeof *place);
  *list = (sdk_tensors){place, 1};
  return place;
}

// Each line sets `*count` to its number of outputs.
sdk_code call(int index, const sdk_tensors* in, sdk_tensors* out, size_t* count) {
  switch (index) {
#include "calls.inc"
  }
  return SDK_NOT_FOUND;
}
