# TensorFlow for Go

${about.summary}

This is version ${about.version} of a module that bindgen wrote. It needs Go 1.21, a C compiler for cgo, and
no other module.

| Package | Holds |
|---|---|
| `${layout.module}/tensorflow` | Tensors, graphs, sessions, SavedModels and eager contexts |
| `${layout.module}/tensorflow/op` | A function for each op that adds it to a graph |
| `${layout.module}/tensorflow/eager` | A function for each op that runs it at once |
% if has_kernels:
| `${layout.module}/tensorflow/kernels` | Interfaces for writing the ops' kernels in Go |
% endif
| `${layout.module}/tensorflow/kernel` | What kernels written in Go run on; `bindgen generate --kernels` writes their interfaces |

<%include file="use.md.mako"/>
```go
package main

import (
	"fmt"

	tf "${layout.module}/tensorflow"
	"${layout.module}/tensorflow/eager"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func main() {
	fmt.Println(tf.SDKVersion) // ${about.version}
	x := must(eager.Const([]float32{1, 2, 3}))
% if add:
	ctx := must(tf.NewContext(nil))
	defer ctx.Close()
	sum := must(eager.${add}(ctx, x, x))
	fmt.Println(must(sum.Value())) // [2 4 6]
% else:
	fmt.Println(must(x.Value())) // [1 2 3]
% endif
}
```

Programs open TensorFlow's C library when they first need it: the one that the process has loaded
already, or else the path in `TENSORFLOW_LIBRARY`, or else the system's `libtensorflow`.
`bindgen locate` prints the path of an installed one.

${about.terms}
