// Command library is the Go kernel as an op library, for c/kernel.c to call.
package main

import (
	"benchmarks/copyfirst"

	"github.com/wamuir/graft/tensorflow/kernel/oplib"
)

func init() { oplib.OnLoad(copyfirst.Register) }

func main() {}
