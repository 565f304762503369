package main

import (
	"bytes"
	"fmt"
	"strings"

	tf "tfsdk/tensorflow"
	"tfsdk/tensorflow/op"
)

var (
	graph   *tf.Graph
	session *tf.Session
	targets []*tf.Operation
	body    *op.Scope // of the innermost function, if there is one
)

func startGraph(words []string) []string {
	check(session.Close())
	for index, value := range table {
		if _, ok := value.(tf.Output); ok {
			delete(table, index)
		}
	}
	graph, session, targets = tf.NewGraph(), nil, nil
	if len(words) == 0 {
		return nil
	}
	check(graph.Import(unhex(words[0]), ""))
	return keep(each(words[1:], func(name string) tf.Output { return must(graph.Output(name)) })...)
}

func exportGraph(words []string) []string {
	var definition bytes.Buffer
	must(graph.WriteTo(&definition))
	return append([]string{toHex(definition.String())}, each(words, func(word string) string {
		output := table[number(word)].(tf.Output)
		return fmt.Sprintf("%s:%d", output.Op.Name(), output.Index)
	})...)
}

func currentScope() *op.Scope {
	if body != nil {
		return body
	}
	return op.NewScopeWithGraph(graph)
}

// outputs captures an eager tensor in a function, and elsewhere makes a constant of it.
func outputs(scope *op.Scope, word string) []tf.Output {
	return each(list(word), func(index int64) tf.Output {
		handle, isEager := table[index].(*tf.TensorHandle)
		switch {
		case !isEager:
			return table[index].(tf.Output)
		case body != nil:
			return op.Capture(scope, handle)
		}
		return op.Const(scope, must(handle.ToTensor()))
	})
}

func addToGraph(build graphCall, words []string) []string {
	scope := currentScope()
	results := build(scope, each(words, func(word string) []tf.Output { return outputs(scope, word) }))
	check(scope.Err())
	if target, ok := results[0].(*tf.Operation); ok && body == nil {
		targets = append(targets, target)
	}
	return keepResults[tf.Output](results)
}

func run(words []string) []string {
	if session == nil {
		session = must(tf.NewSession(graph, nil))
	}
	scope, feeds, values := currentScope(), map[tf.Output]*tf.Tensor{}, handles(words[1])
	for i, feed := range outputs(scope, words[0]) {
		feeds[feed] = must(values[i].ToTensor())
	}
	defer func() { targets = nil }()
	fetched := must(session.RunContext(stop, feeds, outputs(scope, words[2]), targets))
	return []string{bracket(keep(each(fetched, func(t *tf.Tensor) *tf.TensorHandle { return must(tf.NewTensorHandle(t)) })...))}
}

// function answers twice: with the arguments from inside the closure, and then for `return`.
func function(words []string) []string {
	var parameters []tf.TensorSpec
	for ; len(words) > 0; words = words[2:] {
		spec := tf.TensorSpec{DataType: tf.DataType(number(words[0]))}
		if words[1] != "?" {
			spec.Shape = tf.MakeShape(list(words[1])...)
		}
		parameters = append(parameters, spec)
	}
	defer func(outer *op.Scope) { body = outer }(body)
	return keep(must(op.NewShapedFunc(parameters, func(scope *op.Scope, args []tf.Output) []tf.Output {
		body = scope
		fmt.Println(strings.Join(append([]string{"ok"}, keep(args...)...), " "))
		return outputs(scope, strings.Join(serve(), ","))
	})))
}

func use(words []string) []string {
	used = each(words, func(word string) *tf.Func { return table[number(word)].(*tf.Func) })
	return nil
}

func graphGradients(words []string) []string {
	scope := currentScope()
	y, dx, x := outputs(scope, words[0]), outputs(scope, words[1]), outputs(scope, words[2])
	// Only this form takes an x that no y depends on, and only the other makes every gradient dense.
	gradients := op.SparseGradients(scope, y, x, dx...)
	for i, gradient := range gradients {
		if gradient.Indices.Op != nil {
			gradients[i].Values = op.Gradients(scope, y, x[i:i+1], dx...)[0]
		}
	}
	check(scope.Err())
	return each(gradients, func(gradient tf.OutputGradient) string {
		if gradient.Values.Op == nil {
			return "[]"
		}
		return bracket(keep(gradient.Values))
	})
}
