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
	defer model.Session.Close()

	signature := model.Signatures["serving_default"]
	find := func(info tf.TensorInfo) tf.Output {
		output, err := model.Graph.Output(info.Name)
		if err != nil {
			log.Fatal(err)
		}
		return output
	}
	batch, err := tf.FromSlice([]float32{1, 1, -1, 0}, 2, 2)
	if err != nil {
		log.Fatal(err)
	}
	ctx, cancel := context.WithTimeout(context.Background(), time.Minute)
	defer cancel()
	results, err := model.Session.RunContext(ctx,
		map[tf.Output]*tf.Tensor{find(signature.Inputs["x"]): batch},
		[]tf.Output{find(signature.Outputs["y"]), find(signature.Outputs["best"])}, nil)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println("y =", results[0].Value())
	fmt.Println("best =", results[1].Value())
}
