// Savedmodel runs the model that examples/make_saved_model.py writes.
package main

import (
	"context"
	"fmt"
	"log"
	"os"
	"time"

	tf "tfsdk/tensorflow"
)

func main() {
	if len(os.Args) != 2 {
		log.Fatal("usage: savedmodel FOLDER")
	}
	model, err := tf.LoadSavedModel(os.Args[1], []string{"serve"}, nil)
	if err != nil {
		log.Fatal(err)
	}
	defer model.Close()

	ctx, cancel := context.WithTimeout(context.Background(), time.Minute)
	defer cancel()
	results, err := model.Call(ctx, "serving_default", map[string]any{"x": [][]float32{{1, 1}, {-1, 0}}})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println("y =", results.Tensors["y"].Value())
	fmt.Println("best =", results.Tensors["best"].Value())
}
