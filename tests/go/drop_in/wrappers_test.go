package drop_in

import (
	"errors"
	"reflect"
	"strings"
	"testing"

	tf "tfsdk/tensorflow"
	"tfsdk/tensorflow/op"
)

const notInTheWheel = "TpuHandleToProtoKey" // though it is in TensorFlow 2.21's list of ops

// zeros returns first, a zero value for each other parameter, and whether one has the type tensor.
// A variadic function gets one zero option.
func zeros(wrapper, first, tensor any) (arguments []reflect.Value, hasTensor bool) {
	signature := reflect.TypeOf(wrapper)
	arguments = []reflect.Value{reflect.ValueOf(first)}
	for i := 1; i < signature.NumIn(); i++ {
		kind := signature.In(i)
		if signature.IsVariadic() && i == signature.NumIn()-1 {
			kind = kind.Elem()
		}
		arguments = append(arguments, reflect.Zero(kind))
		hasTensor = hasTensor || kind == reflect.TypeOf(tensor)
	}
	return arguments, hasTensor
}

func TestGraphWrappers(t *testing.T) {
	if len(opWrappers) != 1563 {
		t.Errorf("there are %d wrappers", len(opWrappers))
	}
	for name, wrapper := range opWrappers {
		scope := op.NewScope()
		arguments, hasTensor := zeros(wrapper, scope, tf.Output{})
		reflect.ValueOf(wrapper).Call(arguments)
		if hasTensor && name != notInTheWheel && !errors.Is(scope.Err(), tf.InvalidArgument) {
			t.Errorf("%s gave %v", name, scope.Err())
		}
	}
}

func TestEagerWrappers(t *testing.T) {
	const withRefs = 126
	if len(eagerWrappers) != len(opWrappers)-withRefs {
		t.Errorf("there are %d wrappers", len(eagerWrappers))
	}
	ctx, err := tf.NewContext(nil)
	if err != nil {
		t.Fatal(err)
	}
	for name, wrapper := range eagerWrappers {
		// The other ops would run, and some of them wait for ever.
		if arguments, hasTensor := zeros(wrapper, ctx, &tf.TensorHandle{}); hasTensor {
			results := reflect.ValueOf(wrapper).Call(arguments)
			err, _ := results[len(results)-1].Interface().(error)
			if errors.Is(err, tf.NotFound) && name == notInTheWheel {
				continue
			}
			// This error comes only after the wrapper's inputs and results fit the library's own definition.
			if !errors.Is(err, tf.InvalidArgument) || !strings.Contains(err.Error(), " is nil") {
				t.Errorf("%s gave %v", name, err)
			}
		}
	}
}
