// Command text splits a sentence with tensorflow-text: text CONFIG SENTENCE LIBRARY...
package main

import (
	"encoding/json"
	"log"
	"os"

	text "tfaddon/eager"
	textop "tfaddon/op"

	tf "tfsdk/tensorflow"
	"tfsdk/tensorflow/eager"
	"tfsdk/tensorflow/op"
)

func main() {
	config, sentence := must(os.ReadFile(os.Args[1])), []string{os.Args[2]}
	for _, library := range os.Args[3:] {
		must(tf.LoadLibrary(library))
	}
	ctx := must(tf.NewContext(nil))
	tokens, _, starts, ends, err := text.TFTextWhitespaceTokenizeWithOffsetsV2(ctx, must(eager.Const(sentence)), must(eager.Const(string(config))))
	eagerly := []any{must(must(tokens, err).Value()), must(starts.Value()), must(ends.Value())}

	s := op.NewScope()
	a, _, b, c := textop.TFTextWhitespaceTokenizeWithOffsetsV2(s, op.Const(s, sentence), op.Const(s, string(config)))
	results := must(must(tf.NewSession(must(s.Finalize()), nil)).Run(nil, []tf.Output{a, b, c}, nil))
	inGraph := []any{results[0].Value(), results[1].Value(), results[2].Value()}
	os.Stdout.Write(must(json.Marshal([]any{eagerly, inGraph})))
}

func must[T any](value T, err error) T {
	if err != nil {
		log.Fatal(err)
	}
	return value
}
