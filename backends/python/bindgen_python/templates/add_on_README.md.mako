# ${distribution}

${about.summary}

This is version ${about.version} of a Python package that bindgen wrote. Its wrappers run on the package
`${runtime}`, which you install yourself.

${install}
Each op is a function in `${package}.ops`, under its name in snake case; `help()` shows its
signature. Load the library of a custom op first, with `${runtime}.load_op_library(path)`.

${about.terms}
