// Package training has what the three training examples share.
package training

import (
	"encoding/json"
	"flag"
	"fmt"
	"log"
	"math/rand"
	"os"

	tf "tfsdk/tensorflow"
	"tfsdk/tensorflow/eager"
)

var report = flag.String("report", "", "write the first step's inputs, weights and gradients to this JSON file")

// Random is seeded, so that every run trains alike.
var Random = rand.New(rand.NewSource(0))

// Must returns value, or ends the program.
func Must[T any](value T, err error) T {
	Check(err)
	return value
}

// Check ends the program on an error.
func Check(err error) {
	if err != nil {
		log.Fatal(err)
	}
}

// Tensor returns a tensor with this shape, whose elements come from next in row-major order.
func Tensor[T tf.Element](next func(index int) T, shape ...int64) *tf.TensorHandle {
	count := int64(1)
	for _, size := range shape {
		count *= size
	}
	elements := make([]T, count)
	for i := range elements {
		elements[i] = next(i)
	}
	return Must(eager.Const(Must(tf.FromSlice(elements, shape...))))
}

// Weights returns a variable of normally distributed numbers.
func Weights(ctx *tf.Context, deviation float64, shape ...int64) *tf.Variable {
	return Must(tf.NewVariable(ctx, Tensor(func(int) float32 { return float32(Random.NormFloat64() * deviation) }, shape...)))
}

// A Step updates the weights from one batch. It returns the loss, and the gradient of each weight.
type Step func(ctx *tf.Context, batch []*tf.TensorHandle) (loss *tf.TensorHandle, gradients []tf.Gradient)

// Run trains, and prints the first loss and the last.
func Run(ctx *tf.Context, steps int, weights []*tf.Variable, nextBatch func() []*tf.TensorHandle, step Step) {
	flag.Parse()
	start := map[string][]any{}
	for _, weight := range weights {
		start["weights"] = append(start["weights"], Must(weight.Value()))
	}
	var losses []any
	for len(losses) < steps {
		// Tidy frees the tensors of each step at its end.
		Check(ctx.Tidy(func(ctx *tf.Context) error {
			batch := nextBatch()
			loss, gradients := step(ctx, batch)
			if losses = append(losses, Must(loss.Value())); len(losses) > 1 || *report == "" {
				return nil
			}
			for _, input := range batch {
				start["batch"] = append(start["batch"], Must(input.Value()))
			}
			for _, gradient := range gradients {
				start["gradients"] = append(start["gradients"], Must(Must(gradient.Dense(ctx)).Value()))
			}
			return os.WriteFile(*report, Must(json.Marshal(start)), 0o644)
		}))
	}
	fmt.Printf("loss: %.3f -> %.3f\n", losses[0], losses[steps-1])
}
