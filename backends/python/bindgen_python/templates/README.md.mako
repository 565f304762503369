# ${distribution}

${about.summary}

This is version ${about.version} of a Python package that bindgen wrote. It calls TensorFlow's C library and
never imports `tensorflow`.

${install}
```python
import ${package}

print(${package}.__version__)  # ${about.version}
x = ${package}.constant([1, 2, 3])
% if add:
print(${package}.ops.${add}(x, x).numpy())  # [2 4 6]
% else:
print(x.numpy())  # [1 2 3]
% endif
```

Each op in this build is a function in `${package}.ops`, under its name in snake case; `help()`
shows its signature. A call runs at once, or adds a node inside `Graph.as_default()`.

The C library is opened on first use: the path in `TENSORFLOW_LIBRARY`, else the one in an
installed `tensorflow` or `tensorflow-cpu` wheel, else the system's `libtensorflow`. Install one of
those wheels if you have no library.

${about.terms}
