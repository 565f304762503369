"""Walks an example for a backend, which only has to spell each kind of line."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Collection, Mapping, Sequence
from typing import Generic, NamedTuple

from bindgen.emit.example_text import variable_names
from bindgen.emit.plugin import View
from bindgen.model.example_steps import Example, Given, Shown, Use
from bindgen.model.example_values import Constant
from bindgen.model.ops import Unsupported
from bindgen.model.values import Value


class SpelledCall(NamedTuple):
    """Each mapping is by wire name."""

    inputs: Mapping[str, str]  # as arguments
    attrs: Mapping[str, Value]
    outputs: Mapping[str, str]  # a variable for each output that is used


class ExampleSpeller(ABC, Generic[View]):
    """Each constant gets a variable. A method may raise `Unsupported` to leave the example out.

    An example that gives a function attr is left out too.
    """

    @abstractmethod
    def define(self, name: str, value: Constant) -> str:
        """The statement that puts a constant in a variable."""

    @abstractmethod
    def use(self, name: str, position: int | None, is_list: bool) -> str:
        """A variable as an argument: one tensor, a whole list, or a list's tensor at `position`."""

    @abstractmethod
    def collect(self, items: Sequence[str]) -> str:
        """Single arguments as one list."""

    @abstractmethod
    def call(self, view: View, call: SpelledCall) -> str:
        """The statement that calls a wrapper."""

    @abstractmethod
    def show(self, argument: str, value: Constant) -> str:
        """The statement that prints a tensor, with a comment that gives its value."""

    def text(
        self,
        example: Example,
        views: Mapping[str, View],
        style: Callable[[str], str],
        reserved: Collection[str],
    ) -> str:
        """Variables are named in `style`, such as `snake`, and avoid `reserved`."""
        names, lines = variable_names(example, style, reserved), list[str]()

        def argument(given: Given | Use | list[Given | Use]) -> str:
            if isinstance(given, list):
                return self.collect([argument(item) for item in given])
            name = names[given.variable.number]
            if isinstance(given, Use):
                return self.use(name, given.position, given.is_list)
            lines.append(self.define(name, given.value))
            return self.use(name, None, False)

        try:
            for step in example.steps:
                if isinstance(step, Given):
                    argument(step)
                elif isinstance(step, Shown):
                    lines.append(self.show(argument(step.use), step.value))
                elif step.functions:
                    return ""
                else:
                    inputs = {name: argument(given) for name, given in step.inputs.items()}
                    outputs = {
                        arg.name: names[variable.number]
                        for arg, variable in zip(step.op.outputs, step.outputs, strict=True)
                        if variable.number in example.used
                    }
                    lines.append(
                        self.call(views[step.op.name], SpelledCall(inputs, step.attrs, outputs))
                    )
        except Unsupported:
            return ""
        return "\n".join(lines)
