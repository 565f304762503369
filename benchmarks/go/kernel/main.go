// Command kernel repeats c/kernel.c, with the kernel and its caller in Go: kernel CALLS.
package main

import (
	"benchmarks/copyfirst"
	. "benchmarks/timing"

	custom "tfaddon/eager"

	tf "github.com/wamuir/graft/tensorflow"
	"github.com/wamuir/graft/tensorflow/eager"
)

func main() {
	Check(copyfirst.Register())
	ctx := Must(tf.NewContext(nil))
	vector := Must(eager.Const([]float32{1, 2, 3, 4}))
	Report("CopyFirst", Calls(), func() { Must(custom.CopyFirst(ctx, vector)).Close() })
}
