// Command library becomes an op library when it is built with -buildmode=c-shared.
package main

import (
	"example/runningsum"

	"tfsdk/tensorflow/kernel/oplib"
)

func init() { oplib.OnLoad(runningsum.Register) }

func main() {}
