// Regression fits y = wx + b to points on the line y = 3x + 2 by gradient descent.
package main

import (
	"fmt"
	"log"

	tf "tfsdk/tensorflow"
	"tfsdk/tensorflow/op"
)

func main() {
	s := op.NewScope()
	x := op.Const(s, []float32{0, 1, 2, 3})
	y := op.Const(s, []float32{2, 5, 8, 11})

	var variables, values []tf.Output
	var initialize, train []*tf.Operation
	for _, name := range []string{"w", "b"} {
		s := s.SubScope(name)
		variable := op.VarHandleOp(s, tf.Float, tf.ScalarShape())
		variables = append(variables, variable)
		values = append(values, op.ReadVariableOp(s, variable, tf.Float))
		initialize = append(initialize, op.AssignVariableOp(s, variable, op.Const(s, float32(0))))
	}
	prediction := op.Add(s, op.Mul(s, values[0], x), values[1])
	loss := op.Mean(s, op.Square(s, op.Sub(s, prediction, y)), op.Const(s, int32(0)))
	rate := op.Const(s, float32(0.1))
	for i, gradient := range op.Gradients(s, []tf.Output{loss}, values) {
		train = append(train, op.ResourceApplyGradientDescent(s, variables[i], rate, gradient))
	}
	graph, err := s.Finalize()
	if err != nil {
		log.Fatal(err)
	}

	session, err := tf.NewSession(graph, nil)
	if err != nil {
		log.Fatal(err)
	}
	defer session.Close()
	if _, err := session.Run(nil, nil, initialize); err != nil {
		log.Fatal(err)
	}
	for step := 0; step < 500; step++ {
		if _, err := session.Run(nil, nil, train); err != nil {
			log.Fatal(err)
		}
	}
	fitted, err := session.Run(nil, values, nil)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Printf("w = %.3f, b = %.3f\n", fitted[0].Value(), fitted[1].Value())
}
