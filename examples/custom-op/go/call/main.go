// Command call registers the kernel, and calls it through its wrappers.
package main

import (
	"errors"
	"fmt"
	"log"

	"example/runningsum"

	tf "tfsdk/tensorflow"
	"tfsdk/tensorflow/eager"
	"tfsdk/tensorflow/op"
)

func main() {
	check(runningsum.Register())

	ctx := must(tf.NewContext(nil))
	defer ctx.Close()
	for _, x := range [][]float32{{1, 2}, {0.5, 0.5}, {1, 2, 3}, {1, 1}} {
		total, calls, err := eager.RunningSum(ctx, must(eager.Const(x)), eager.RunningSumScale(2))
		if errors.Is(err, tf.InvalidArgument) {
			fmt.Println("failed:", err)
			continue
		}
		check(err)
		fmt.Println(must(total.Value()), must(calls.Value()))
	}

	s := op.NewScope()
	total, calls := op.RunningSum(s, op.Const(s, []int32{1, 2, 3}), op.RunningSumScale(10))
	fmt.Println("shapes:", total.Shape(), calls.Shape())
	session := must(tf.NewSession(must(s.Finalize()), nil))
	defer session.Close()
	for i := 0; i < 2; i++ {
		results := must(session.Run(nil, []tf.Output{total, calls}, nil))
		fmt.Println(results[0].Value(), results[1].Value())
	}
}

func must[T any](value T, err error) T {
	check(err)
	return value
}

func check(err error) {
	if err != nil {
		log.Fatal(err)
	}
}
