# TensorFlow for Go

A module written by bindgen. It needs Go 1.21, a C compiler for cgo, and no other module.

| Package | Holds |
|---|---|
| `${layout.module}/tensorflow` | Tensors, graphs, sessions, SavedModels and eager contexts |
| `${layout.module}/tensorflow/op` | A function for each op that adds it to a graph |
| `${layout.module}/tensorflow/eager` | A function for each op that runs it at once |
% if has_kernels:
| `${layout.module}/tensorflow/kernels` | Interfaces for writing the ops' kernels in Go |
% endif
| `${layout.module}/tensorflow/kernel` | What kernels written in Go run on; `bindgen generate --kernels` writes their interfaces |

To use it from another module:

```sh
go mod edit -require=${layout.module}@v0.0.0 -replace=${layout.module}=PATH/TO/THIS/FOLDER
```

Programs open TensorFlow's C library when they first need it: the one that the process has loaded
already, or else the path in `TENSORFLOW_LIBRARY`, or else the system's `libtensorflow`.
`bindgen locate` prints the path of an installed one.
