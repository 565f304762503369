// Model-server answers JSON requests with the model that examples/make_saved_model.py writes.
package main

import (
	"context"
	"encoding/json"
	"errors"
	"flag"
	"fmt"
	"log"
	"net"
	"net/http"
	"time"

	tf "tfsdk/tensorflow"
	"tfsdk/tensorflow/models"
)

const (
	maxRequestBytes = 1 << 20
	timeout         = 10 * time.Second
)

func main() {
	folder := flag.String("model", "model", "the SavedModel's folder")
	address := flag.String("listen", "127.0.0.1:8080", "the address to listen on")
	flag.Parse()

	model, err := models.LoadAffine(*folder, nil)
	if err != nil {
		log.Fatal(err)
	}
	// TensorFlow optimizes the graph during the first call, so no client should wait for that.
	warmUp := models.AffineServingDefaultInputs{X: [][]float32{{0, 0}}}
	if _, err := model.ServingDefault(context.Background(), warmUp); err != nil {
		log.Fatal(err)
	}

	listener, err := net.Listen("tcp", *address)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println("listening on", listener.Addr())
	http.Handle("/predict", predictor{model})
	log.Fatal((&http.Server{ReadTimeout: timeout}).Serve(listener))
}

type predictor struct{ model *models.Affine }

func (p predictor) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	if r.Method != http.MethodPost {
		http.Error(w, "send the inputs with POST", http.StatusMethodNotAllowed)
		return
	}
	var in models.AffineServingDefaultInputs
	decoder := json.NewDecoder(http.MaxBytesReader(w, r.Body, maxRequestBytes))
	decoder.DisallowUnknownFields()
	if err := decoder.Decode(&in); err != nil {
		http.Error(w, err.Error(), http.StatusBadRequest)
		return
	}

	ctx, cancel := context.WithTimeout(r.Context(), timeout)
	defer cancel()
	out, err := p.model.ServingDefault(ctx, in)
	var body []byte
	if err == nil {
		body, err = json.Marshal(out) // which fails for NaN and infinity
	}
	switch {
	case errors.Is(err, tf.InvalidArgument):
		http.Error(w, err.Error(), http.StatusBadRequest)
	case err != nil:
		log.Print(err)
		http.Error(w, "the model failed", http.StatusInternalServerError)
	default:
		w.Header().Set("Content-Type", "application/json")
		w.Write(body)
	}
}
