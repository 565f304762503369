// Command arrays moves 64 MiB into and out of a tensor, again and again: arrays CALLS.
package main

import (
	"bytes"

	. "benchmarks/timing"

	tf "github.com/wamuir/graft/tensorflow"
)

func main() {
	array := bytes.Repeat([]byte{1}, 64<<20)
	t := Must(tf.FromSlice(array))
	Report("Out", Calls(), func() { Must(tf.ToSlice[byte](t)) })
	Report("Append", Calls(), func() { Must(tf.AppendTo(array[:0], t)) })
	Report("View", Calls(), func() { Check(tf.View(t, func([]byte) {})) })
	Report("In", Calls(), func() { Must(tf.FromSlice(array)).Close() })
}
