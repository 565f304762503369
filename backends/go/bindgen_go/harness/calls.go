package main

import (
	"math"

	tf "tfsdk/tensorflow"
	"tfsdk/tensorflow/eager"
	"tfsdk/tensorflow/op"
)

type (
	eagerCall = func(*tf.Context, [][]*tf.TensorHandle) []any
	graphCall = func(*op.Scope, [][]tf.Output) []any
)

// Not every program uses every package.
var _, _ = eager.Const, math.Inf

// The functions that the next call takes.
var used []*tf.Func

var calls = []any{
	// The calls go here.
}
