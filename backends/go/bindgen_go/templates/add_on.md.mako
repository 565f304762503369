# TensorFlow ops for Go

A module written by bindgen, on top of `${layout.runtime}`.

| Package | Holds |
|---|---|
| `${layout.import_path("op")}` | A function for each op that adds it to a graph |
% if not layout.is_official:
| `${layout.import_path("eager")}` | A function for each op that runs it at once |
% endif
% if has_kernels:
| `${layout.import_path("kernels")}` | Interfaces for writing the ops' kernels in Go |
% endif

To use it from a module that already requires that runtime:

```sh
go mod edit -require=${layout.module}@v0.0.0 -replace=${layout.module}=PATH/TO/THIS/FOLDER
```

Before the first call, load the ops' library with `tf.LoadLibrary`, or register their kernels.
