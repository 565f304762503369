// Dataset squares the numbers below ten and keeps the even results, eagerly.
package main

import (
	"errors"
	"fmt"
	"log"

	tf "tfsdk/tensorflow"
	"tfsdk/tensorflow/eager"
	"tfsdk/tensorflow/op"
)

func must[T any](value T, err error) T {
	if err != nil {
		log.Fatal(err)
	}
	return value
}

func main() {
	ctx := must(tf.NewContext(nil))
	defer ctx.Close()
	types, shapes := []tf.DataType{tf.Int64}, []tf.Shape{tf.ScalarShape()}
	number := func(n int64) *tf.TensorHandle { return must(eager.Const(n)) }

	square := must(op.NewFunc(types, func(s *op.Scope, args []tf.Output) []tf.Output {
		return []tf.Output{op.Square(s, args[0])}
	}))
	divisor := number(2)
	isMultiple := must(op.NewFunc(types, func(s *op.Scope, args []tf.Output) []tf.Output {
		remainder := op.FloorMod(s, args[0], op.Capture(s, divisor))
		return []tf.Output{op.Equal(s, remainder, op.Const(s, int64(0)))}
	}))

	dataset := must(eager.RangeDataset(ctx, number(0), number(10), number(1), types, shapes))
	dataset = must(eager.MapDataset(ctx, dataset, nil, square, types, shapes))
	dataset = must(eager.FilterDataset(ctx, dataset, nil, isMultiple, types, shapes))

	iterator := must(eager.AnonymousIteratorV3(ctx, types, shapes))
	if err := eager.MakeIterator(ctx, dataset, iterator); err != nil {
		log.Fatal(err)
	}
	for {
		element, err := eager.IteratorGetNext(ctx, iterator, types, shapes)
		if errors.Is(err, tf.OutOfRange) {
			return
		}
		fmt.Println(must(must(element, err)[0].Value()))
	}
}
