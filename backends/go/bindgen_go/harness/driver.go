// Command driver answers the requests of `bindgen verify`.
package main

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"os"
	"runtime"
	"runtime/debug"
	"strings"
	"time"

	tf "tfsdk/tensorflow"
)

var (
	requests = bufio.NewScanner(os.Stdin)
	handlers map[string]func([]string) []string
	table    = map[int64]any{} // of handles, outputs and functions
	numbered int64

	eagerly *tf.Context // of the innermost tape, if there is one
	stop    = context.Background()
)

func main() {
	handlers = map[string]func([]string) []string{
		"put": put, "get": get, "call": call, "cancel": cancel, "drop": drop, "collect": collect, "load": load,
		"graph": startGraph, "export": exportGraph, "run": run, "function": function, "use": use,
		"tape": startTape, "gradient": tapeGradient, "gradients": graphGradients,
	}
	eagerly = must(tf.NewContext(nil))
	requests.Buffer(nil, 1<<30)
	fmt.Println("ok")
	serve()
}

// serve answers requests until one is `return`, and returns the words after that.
func serve() []string {
	for requests.Scan() {
		words := strings.Fields(requests.Text())
		if words[0] == "return" {
			return words[1:]
		}
		fmt.Println(strings.Join(answer(words), " "))
	}
	os.Exit(0)
	return nil
}

func answer(words []string) (reply []string) {
	defer func() {
		var known *tf.Error
		failure := recover()
		if err, ok := failure.(error); ok && errors.As(err, &known) {
			reply = strings.Fields(fmt.Sprintf("error code=%d %v", known.Code, err))
		} else if failure != nil {
			reply = strings.Fields(fmt.Sprint("error ", failure))
		}
	}()
	return append([]string{"ok"}, handlers[words[0]](words[1:])...)
}

func put(words []string) []string {
	value := tf.TensorLiteral{DataType: tf.DataType(number(words[0])), Shape: list(words[1])}
	value.Strings = each(words[2:], func(word string) string { return string(unhex(word)) })
	value.Content = strings.Join(value.Strings, "")
	return keep(must(tf.NewTensorHandle(tensorOf(value))))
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
	tensor := must(table[number(words[0])].(*tf.TensorHandle).ToTensor())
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
	defer func() { used = nil }()
	wrapper := calls[number(words[0])]
	if build, ok := wrapper.(graphCall); ok {
		return addToGraph(build, words[1:])
	}
	return keepResults[*tf.TensorHandle](wrapper.(eagerCall)(eagerly.WithContext(stop), each(words[1:], handles)))
}

func cancel(words []string) []string {
	var end context.CancelFunc
	stop, end = context.WithCancel(context.Background())
	defer func() { stop = context.Background() }()
	time.AfterFunc(time.Duration(number(words[0]))*time.Millisecond, end)
	if words[1] == "run" {
		return run(words[2:])
	}
	return call(words[1:])
}

func drop(words []string) []string {
	for _, word := range words {
		delete(table, number(word))
	}
	return nil
}

// An object that a finalizer lets go of is collected a round later.
func collect([]string) []string {
	for round := 0; round < 4; round++ {
		done := make(chan struct{})
		runtime.SetFinalizer(&struct{ _ *int }{}, func(any) { close(done) })
		runtime.GC()
		<-done
	}
	debug.FreeOSMemory()
	return nil
}

func load(words []string) []string {
	must(tf.LoadLibrary(string(unhex(words[0]))))
	return nil
}

// all takes a wrapper's results, however many it has.
func all(results ...any) []any { return results }

func handles(word string) []*tf.TensorHandle {
	return each(list(word), func(index int64) *tf.TensorHandle { return table[index].(*tf.TensorHandle) })
}

func keepResults[T any](results []any) (reply []string) {
	for _, result := range results {
		switch result := result.(type) {
		case T:
			reply = append(reply, bracket(keep(result)))
		case []T:
			reply = append(reply, bracket(keep(result...)))
		case error:
			panic(result)
		}
	}
	return reply
}

func keep[T any](values ...T) []string {
	return each(values, func(value T) string {
		table[numbered] = value
		numbered++
		return fmt.Sprint(numbered - 1)
	})
}

type openTape struct {
	*tf.Tape
	outer   *tf.Context
	watched []*tf.TensorHandle
}

var tapes []openTape

func startTape(words []string) []string {
	watched := handles(strings.Join(words, ","))
	tape := must(tf.NewTape(eagerly, watched...))
	tapes, eagerly = append(tapes, openTape{tape, eagerly, watched}), tape.Context()
	return nil
}

func tapeGradient(words []string) []string {
	tape := tapes[len(tapes)-1]
	tapes[len(tapes)-1] = openTape{}
	tapes, eagerly = tapes[:len(tapes)-1], tape.outer
	return each(must(tape.Gradients(handles(words[0]), handles(words[1]), tape.watched...)), func(gradient tf.Gradient) string {
		if gradient.Values == nil {
			return "[]"
		}
		return bracket(keep(must(gradient.Dense(eagerly))))
	})
}
