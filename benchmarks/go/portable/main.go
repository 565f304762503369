// Command portable uses only the API of TensorFlow's own Go package: portable CALLS.
// Its cases on graphs repeat those of c/graph.c.
package main

import (
	"fmt"
	"io"
	"strconv"

	. "benchmarks/timing"

	tf "github.com/wamuir/graft/tensorflow"
	"github.com/wamuir/graft/tensorflow/op"
)

func main() {
	graphs()
	image := make([][][]float32, 224)
	for y := range image {
		image[y] = make([][]float32, 224)
		for x := range image[y] {
			image[y][x] = []float32{float32(x), float32(y), 1}
		}
	}
	convert("Image", image)
	words := make([]string, 10_000)
	for i := range words {
		words[i] = fmt.Sprintf("%0*d", 1+i%32, i) // TensorFlow keeps short strings inline
	}
	convert("Strings", words)
}

func convert(name string, value any) {
	var t *tf.Tensor
	Report(name+"NewTensor", Calls()/200, func() { t = Must(tf.NewTensor(value)) })
	Report(name+"Value", Calls()/200, func() { t.Value() })
}

// C never frees its graphs, and here a finalizer would do that during a later case.
var kept []*tf.Graph

func graphs() {
	s := op.NewScope()
	x := op.Placeholder(s, tf.Float)
	sum := x
	// The official package needs a scope for each node of one type.
	Report("AddNode", Calls(), func() { sum = op.AddV2(s.SubScope("n"), sum, x) })
	kept = append(kept, Must(s.Finalize()))

	s = op.NewScope()
	x = op.Placeholder(s, tf.Float)
	g, count := Must(s.Finalize()), 0
	kept, sum = append(kept, g), x
	Report("AddOperation", Calls(), func() {
		count++
		spec := tf.OpSpec{Type: "AddV2", Name: "n_" + strconv.Itoa(count) + "/AddV2", Input: []tf.Input{sum, x}}
		sum = Must(g.AddOperation(spec)).Output(0)
	})

	s = op.NewScope()
	x = op.Placeholder(s, tf.Float)
	fetches := []tf.Output{op.AddV2(s, x, x)}
	g = Must(s.Finalize())
	feeds := map[tf.Output]*tf.Tensor{x: Must(tf.NewTensor([]float32{1, 2, 3, 4}))}
	// inter_op_parallelism_threads: -1, which runs the ops on the caller's thread.
	inline := []byte("\x28\xff\xff\xff\xff\xff\xff\xff\xff\xff\x01")
	for i, name := range []string{"SessionRun", "SessionRunInline"} {
		session := Must(tf.NewSession(g, &tf.SessionOptions{Config: [][]byte{nil, inline}[i]}))
		Report(name, Calls(), func() {
			// C frees the result at once. The official package can only leave it to the collector.
			if result, ok := any(Must(session.Run(feeds, fetches, nil))[0]).(io.Closer); ok {
				result.Close()
			}
		})
		Report(name+"Unclosed", Calls(), func() { Must(session.Run(feeds, fetches, nil)) })
	}
}
