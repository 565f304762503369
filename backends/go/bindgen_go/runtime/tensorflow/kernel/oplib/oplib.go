// Package oplib makes an op library, which tf.load_op_library loads, of a Go program that is built
// with -buildmode=c-shared.
package oplib

// void tfgo_end_start(void);
import "C"

import "log"

var pending []func() error

// OnLoad has register called while TensorFlow loads the library. Call it from an init function.
//
// Leave all use of TensorFlow to register: in a library it fails until the init functions are done.
// TensorFlow takes no error from a library, so one from register is logged.
func OnLoad(register func() error) { pending = append(pending, register) }

//export tfgoOnLoad
func tfgoOnLoad() {
	C.tfgo_end_start()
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
