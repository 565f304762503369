// Client calls the model once, and then times more calls: client FOLDER CALLS.
package main

import (
	"context"
	"fmt"
	"log"
	"os"
	"strconv"
	"time"

	"tfsdk/tensorflow/models"
)

func main() {
	calls, _ := strconv.Atoi(os.Args[2])
	model, err := models.LoadMlp(os.Args[1], nil)
	if err != nil {
		log.Fatal(err)
	}
	in := models.MlpServingDefaultInputs{X: [][]float32{make([]float32, 64)}}
	repeat := func(count int) time.Duration {
		begin := time.Now()
		for i := 0; i < count; i++ {
			if _, err := model.ServingDefault(context.Background(), in); err != nil {
				log.Fatal(err)
			}
		}
		return time.Since(begin)
	}
	repeat(calls/10 + 1)
	if calls > 0 {
		fmt.Println("call", float64(repeat(calls))/float64(calls))
	}
}
