"""The cases of the behaviour stage. Each is a function that writes a `Script`."""

from bindgen.testing.behaviour import errors, functions, graphs, resources, stopping, tensors

#: By name, such as `resources: two variables are distinct`.
CASES = {
    f"{module.__name__.rpartition('.')[2]}: {name.removeprefix('case_').replace('_', ' ')}": case
    for module in (tensors, resources, functions, graphs, errors, stopping)
    for name, case in vars(module).items()
    if name.startswith("case_")
}
