"""The program that runs some examples, for each language."""

import textwrap

from examples.printed import placed

_PYTHON_PRINT = """
import builtins, json

def print(tensor):
    values = tensor.numpy().ravel().tolist()
    texts = [list(it) if isinstance(it, bytes) else f"{it.real} {it.imag}" for it in values]
    number = getattr(tensor.dtype, "as_datatype_enum", None) or tensor.dtype.value
    builtins.print(json.dumps([number, list(tensor.shape), texts]))
"""
_GO_PRINT = """package main

import (
	"encoding/json"
	"fmt"
	"os"
	"reflect"

	tf "tfsdk/tensorflow"
)

type printer struct{}

func (printer) Println(handle *tf.TensorHandle) {
	tensor := must(handle.ToTensor())
	elements := flatten(reflect.ValueOf(tensor.Value()), []any{})
	shape := append([]int64{}, tensor.Shape()...)
	json.NewEncoder(os.Stdout).Encode([]any{int(tensor.DataType()), shape, elements})
}

func flatten(value reflect.Value, elements []any) []any {
	switch {
	case value.Kind() == reflect.Slice:
		for index := 0; index < value.Len(); index++ {
			elements = flatten(value.Index(index), elements)
		}
		return elements
	case value.Kind() == reflect.String:
		codes := []int{}
		for _, code := range []byte(value.String()) {
			codes = append(codes, int(code))
		}
		return append(elements, codes)
	case value.CanComplex():
		return append(elements, fmt.Sprint(real(value.Complex()), imag(value.Complex())))
	}
	return append(elements, fmt.Sprint(value))
}
"""
_SWIFT_PRINT = """
func print(_ tensor: some TensorProtocol) {
  let erased = tensor.erased
  func texts<T: ValueScalar>(_ text: (T) -> String) -> [String]? {
    (try? erased.typed(as: T.self).scalars)?.map(text)
  }
  func plain<T: ValueScalar>(_ type: T.Type) -> [String]? { texts { (x: T) in "\\"\\(x)\\"" } }
  let candidates: [[String]?] = [
    plain(Float.self), plain(Double.self), plain(Bool.self), plain(Int16.self), plain(Int32.self),
    plain(Int64.self), plain(UInt8.self), plain(UInt32.self),
    texts { (x: Complex64) in "\\"\\(x.real) \\(x.imaginary)\\"" },
    texts { (x: ByteString) in "\\(Array(x.bytes))" },
  ]
  let elements = candidates.compactMap { $0 }[0].joined(separator: ",")
  Swift.print("[\\(erased.dataType.rawValue), \\(erased.shape), [\\(elements)]]")
}
"""


def python_program(program, spelled):
    functions = (f"def example():\n{textwrap.indent(it.code, '    ')}\nexample()" for it in spelled)
    return placed(program, "#", "\n".join([_PYTHON_PRINT, *functions]))


def go_sources(program, spelled):
    calls = "".join(f"func() {{\n{it.code}\n}}()\n" for it in spelled)
    main = placed(program, "//", f"_ = fmt.Sprint\nfmt := printer{{}}\n{calls}")
    return {"main.go": main, "print.go": _GO_PRINT}


def swift_program(program, spelled):
    """Each example is a function of its own, as Swift is slow to compile large ones."""
    functions = (
        f"func example{index}() throws {{\n{it.code}\n}}\ntry example{index}()"
        for index, it in enumerate(spelled)
    )
    return placed(program, "//", "\n".join([_SWIFT_PRINT, *functions]))
