<%! from bindgen.backend import DType, ErrorCode, named_numbers %>\
#ifndef SDK_CONSTANTS_H
#define SDK_CONSTANTS_H

typedef enum {
% for dtype in DType:
  SDK_DT_${dtype.name} = ${dtype.value},
% endfor
} sdk_dtype;

typedef enum {
% for code in ErrorCode:
  SDK_${code.name} = ${code.value},
% endfor
} sdk_code;

// The bytes of one element, or 0 for a handle.
#define DTYPE_SIZE(dtype) (${"".join(f"(dtype) == {it.value} ? {it.size} : " for it in DType)}0)
#define DTYPE_CARRIES_GRADIENT(dtype) (${" || ".join(f"(dtype) == {it.value}" for it in DType if it.carries_gradient)})

#ifdef SDK_INTERNAL_H
enum {
% for name, number in named_numbers("AttrValue", "Dim", "TensorProto", "TensorShapeProto").items():
  ${name} = ${number},
% endfor
};
#endif

#endif
