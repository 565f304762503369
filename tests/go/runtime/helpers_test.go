// These tests use only the public API, and run inside a generated SDK.
package runtime_test

import (
	"errors"
	"reflect"
	"strings"
	"testing"

	tf "tfsdk/tensorflow"
	"tfsdk/tensorflow/eager"
	"tfsdk/tensorflow/op"
)

type (
	outputs = []tf.Output
	handles = []*tf.TensorHandle
	types   = []tf.DataType
	feeds   = map[tf.Output]*tf.Tensor
)

var twoCPUs = []byte("\n\x07\n\x03CPU\x10\x02") // a ConfigProto

func must[T any](value T, err error) T {
	check(err)
	return value
}

func check(err error) {
	if err != nil {
		panic(err)
	}
}

func errOf[T any](_ T, err error) error { return err }

func equal(t *testing.T, got, want any) {
	t.Helper()
	if !reflect.DeepEqual(got, want) {
		t.Errorf("got %#v, want %#v", got, want)
	}
}

func fails(t *testing.T, err, want error, text string) {
	t.Helper()
	if !errors.Is(err, want) || !strings.Contains(err.Error(), text) {
		t.Errorf("got the error %v, want %q with %q", err, want, text)
	}
}

func tensor(value any) *tf.Tensor { return must(tf.NewTensor(value)) }

func handle(value any) *tf.TensorHandle { return must(eager.Const(value)) }

func value(h *tf.TensorHandle, err error) any { return must(must(h, err).Value()) }

func values(list handles, err error) (result []any) {
	for _, h := range must(list, err) {
		result = append(result, value(h, nil))
	}
	return result
}

func newContext(t testing.TB) *tf.Context {
	ctx := must(tf.NewContext(nil))
	t.Cleanup(func() { ctx.Close() })
	return ctx
}

func newSession(t testing.TB, s *op.Scope) *tf.Session {
	session := must(tf.NewSession(must(s.Finalize()), nil))
	t.Cleanup(func() { check(session.Close()) })
	return session
}

func fetch(session *tf.Session, fetches ...tf.Output) (result []any) {
	for _, t := range must(session.Run(nil, fetches, nil)) {
		result = append(result, t.Value())
	}
	return result
}

func run(session *tf.Session, targets ...*tf.Operation) { must(session.Run(nil, nil, targets)) }

func evaluate(t *testing.T, s *op.Scope, fetches ...tf.Output) []any {
	return fetch(newSession(t, s), fetches...)
}
