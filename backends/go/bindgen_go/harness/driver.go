// Command driver answers the requests of `bindgen verify`.
package main

import (
	"bufio"
	"bytes"
	"encoding/hex"
	"fmt"
	"os"
	"strconv"
	"strings"

	tf "tfsdk/tensorflow"
	"tfsdk/tensorflow/op"
)

var (
	context *tf.Context
	graph   *tf.Graph
	handles []*tf.TensorHandle
	outputs []tf.Output
)

var handlers = map[string]func([]string) []string{
	"put": put, "get": get, "call": call, "graph": startGraph, "export": exportGraph,
}

func main() {
	context = must(tf.NewContext(nil))
	fmt.Println("ok")
	requests := bufio.NewScanner(os.Stdin)
	for requests.Buffer(nil, 1<<30); requests.Scan(); {
		fmt.Println(strings.Join(answer(strings.Fields(requests.Text())), " "))
	}
}

func answer(words []string) (reply []string) {
	defer func() {
		if failure := recover(); failure != nil {
			reply = strings.Fields(fmt.Sprint("error ", failure))
		}
	}()
	return append([]string{"ok"}, handlers[words[0]](words[1:])...)
}

func put(words []string) []string {
	value := tf.TensorLiteral{DataType: tf.DataType(number(words[0])), Shape: list(words[1])}
	value.Strings = each(words[2:], func(word string) string { return string(unhex(word)) })
	value.Content = strings.Join(value.Strings, "")
	return keep(&handles, must(tf.NewTensorHandle(tensorOf(value))))
}

func tensorOf(value tf.TensorLiteral) *tf.Tensor {
	if value.DataType != tf.String {
		return must(tf.ReadTensor(value.DataType, value.Shape, strings.NewReader(value.Content)))
	}
	tensor := must(tf.FromSlice(value.Strings))
	check(tensor.Reshape(value.Shape))
	return tensor
}

func get(words []string) []string {
	tensor := must(handles[number(words[0])].ToTensor())
	dims := each(tensor.Shape(), func(size int64) string { return fmt.Sprint(size) })
	reply := []string{fmt.Sprint(int(tensor.DataType())), bracket(dims)}
	if tensor.DataType() == tf.String {
		return append(reply, each(must(tf.ToSlice[string](tensor)), toHex)...)
	}
	var content strings.Builder
	must(tensor.WriteContentsTo(&content))
	return append(reply, toHex(content.String()))
}

func call(words []string) []string {
	wrapper := calls[number(words[0])]
	if build, ok := wrapper.(graphCall); ok {
		scope := op.NewScopeWithGraph(graph)
		results := build(scope, gather(outputs, words[1:]))
		check(scope.Err())
		return keepResults(&outputs, results)
	}
	return keepResults(&handles, wrapper.(eagerCall)(context, gather(handles, words[1:])))
}

func startGraph(words []string) []string {
	graph, outputs = tf.NewGraph(), nil
	check(graph.Import(unhex(words[0]), ""))
	return keep(&outputs, each(words[1:], func(name string) tf.Output { return must(graph.Output(name)) })...)
}

func exportGraph(words []string) []string {
	var definition bytes.Buffer
	must(graph.WriteTo(&definition))
	return append([]string{toHex(definition.String())}, each(words, func(word string) string {
		output := outputs[number(word)]
		return fmt.Sprintf("%s:%d", output.Op.Name(), output.Index)
	})...)
}

// all takes a wrapper's results, however many it has.
func all(results ...any) []any { return results }

func gather[T any](table []T, words []string) [][]T {
	return each(words, func(word string) []T {
		return each(list(word), func(index int64) T { return table[index] })
	})
}

func keepResults[T any](table *[]T, results []any) (reply []string) {
	for _, result := range results {
		switch result := result.(type) {
		case T:
			reply = append(reply, bracket(keep(table, result)))
		case []T:
			reply = append(reply, bracket(keep(table, result...)))
		case error:
			panic(result)
		}
	}
	return reply
}

func keep[T any](table *[]T, tensors ...T) []string {
	return each(tensors, func(tensor T) string {
		*table = append(*table, tensor)
		return fmt.Sprint(len(*table) - 1)
	})
}

func number(word string) int64 { return must(strconv.ParseInt(word, 10, 64)) }

func list(word string) []int64 {
	return each(strings.FieldsFunc(word, func(c rune) bool { return c < '0' || c > '9' }), number)
}

func bracket(words []string) string { return "[" + strings.Join(words, ",") + "]" }

func unhex(word string) []byte { return must(hex.DecodeString(word[1:])) }

func toHex(content string) string { return fmt.Sprintf("x%x", content) }

func each[T, U any](items []T, convert func(T) U) []U {
	results := make([]U, len(items))
	for i, item := range items {
		results[i] = convert(item)
	}
	return results
}

func must[T any](value T, err error) T {
	check(err)
	return value
}

func check(err error) {
	if err != nil {
		panic(err)
	}
}
