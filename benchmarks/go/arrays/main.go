// Command arrays moves 64 MiB into and out of a tensor, beside a plain copy: arrays CALLS.
package main

import (
	"bytes"
	"runtime/debug"

	. "benchmarks/timing"

	tf "github.com/wamuir/graft/tensorflow"
)

func main() {
	array := bytes.Repeat([]byte{1}, 64<<20)
	t := Must(tf.FromSlice(array))
	// Every case fills memory that is new to the process, so all pay for the same page faults.
	debug.SetGCPercent(-1)
	Report("Copy", Calls(), func() { _ = bytes.Clone(array) })
	Report("Out", Calls(), func() { Must(tf.ToSlice[byte](t)) })
	Report("In", Calls(), func() { Must(tf.FromSlice(array)).Close() })
}
