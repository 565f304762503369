# TensorFlow ops for Go

${about.summary}

This is version ${about.version} of a module that bindgen wrote, on top of `${layout.runtime}`.
Your own module must require that runtime too.

| Package | Holds |
|---|---|
| `${layout.import_path("op")}` | A function for each op that adds it to a graph |
% if not layout.is_official:
| `${layout.import_path("eager")}` | A function for each op that runs it at once |
% endif
% if has_kernels:
| `${layout.import_path("kernels")}` | Interfaces for writing the ops' kernels in Go |
% endif
| `${layout.import_path("version")}` | The constant `SDKVersion` |

<%include file="use.md.mako"/>
Before the first call, load the ops' library with `tf.LoadLibrary`, or register their kernels.

${about.terms}
