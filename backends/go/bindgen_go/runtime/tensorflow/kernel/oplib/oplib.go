// Package oplib makes an op library, which tf.load_op_library loads, of a Go program that is built
// with -buildmode=c-shared.
package oplib

import "C"

import "log"

var pending []func() error

// OnLoad has register called while TensorFlow loads the library. Call it from an init function.
//
// Leave all use of TensorFlow to register. Go runs init functions on a thread of its own, while the
// loading thread waits and holds the system loader's lock, which TensorFlow may need.
// TensorFlow takes no error from a library, so one from register is logged.
func OnLoad(register func() error) { pending = append(pending, register) }

//export tfgoOnLoad
func tfgoOnLoad() {
	for _, register := range pending {
		run(register)
	}
}

func run(register func() error) {
	defer func() {
		if cause := recover(); cause != nil {
			log.Printf("panic in registering Go kernels: %v", cause)
		}
	}()
	if err := register(); err != nil {
		log.Printf("registering Go kernels: %v", err)
	}
}
