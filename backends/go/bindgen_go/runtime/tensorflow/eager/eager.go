// Package eager runs TensorFlow's ops at once.
//
// Each function takes a context from tf.NewContext, and is safe for concurrent use. The garbage
// collector frees the results, or Close does so sooner. Ops with ref arguments run only in a graph,
// so only package op has them.
package eager

import tf "tfsdk/tensorflow"

// Const returns a handle for a *tf.Tensor, or for anything that tf.NewTensor takes.
// It suits any context.
func Const(value any) (*tf.TensorHandle, error) {
	if t, ok := value.(*tf.Tensor); ok {
		return tf.NewTensorHandle(t)
	}
	t, err := tf.NewTensor(value)
	if err != nil {
		return nil, err
	}
	defer t.Close()
	return tf.NewTensorHandle(t)
}
