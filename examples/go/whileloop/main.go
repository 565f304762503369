// Whileloop finds the first Fibonacci number that reaches a limit, with a loop inside the graph.
package main

import (
	"fmt"
	"log"

	tf "tfsdk/tensorflow"
	"tfsdk/tensorflow/op"
)

func main() {
	if err := run(1000); err != nil {
		log.Fatal(err)
	}
}

func run(atLeast int64) error {
	s := op.NewScope()
	limit := op.Placeholder(s, tf.Int64, op.PlaceholderShape(tf.ScalarShape()))
	pair := []tf.DataType{tf.Int64, tf.Int64}
	isBelowLimit := op.Func(s, pair, func(s *op.Scope, args []tf.Output) []tf.Output {
		return []tf.Output{op.Less(s, args[0], limit)} // captures limit
	})
	advance := op.Func(s, pair, func(s *op.Scope, args []tf.Output) []tf.Output {
		return []tf.Output{args[1], op.AddV2(s, args[0], args[1])}
	})
	last := op.While(s, []tf.Output{op.Const(s, int64(0)), op.Const(s, int64(1))}, isBelowLimit, advance)
	graph, err := s.Finalize()
	if err != nil {
		return err
	}

	session, err := tf.NewSession(graph, nil)
	if err != nil {
		return err
	}
	defer session.Close()
	fed, err := tf.NewTensor(atLeast)
	if err != nil {
		return err
	}
	results, err := session.Run(map[tf.Output]*tf.Tensor{limit: fed}, last[:1], nil)
	if err != nil {
		return err
	}
	fmt.Println(results[0].Value())
	return nil
}
