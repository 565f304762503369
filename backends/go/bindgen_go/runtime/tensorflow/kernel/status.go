package kernel

// #cgo linux LDFLAGS: -ldl
// #include "glue.h"
import "C"

import (
	"errors"
	"fmt"
	"runtime/debug"
	"strings"
	"unsafe"

	tf "tfsdk/tensorflow"
)

func load() error {
	if err := tf.Load(); err != nil {
		return err
	}
	if message := C.tfgo_kernel_open(); message != nil {
		return errorf(tf.Unavailable, "%s", C.GoString(message))
	}
	return nil
}

func errorf(code tf.Code, format string, args ...any) error {
	return &tf.Error{Code: code, Message: fmt.Sprintf(format, args...)}
}

func invalidf(format string, args ...any) error { return errorf(tf.InvalidArgument, format, args...) }

// cString returns text in Go memory, so C must not keep it.
func cString(text string) *C.char { return (*C.char)(unsafe.Pointer(&append([]byte(text), 0)[0])) }

// takeStatus returns the error that status holds, if any, and clears it.
func takeStatus(status *C.TF_Status) error {
	code := tf.Code(C.TF_GetCode(status))
	if code == tf.OK {
		return nil
	}
	defer C.TF_SetStatus(status, C.TF_Code(tf.OK), cString(""))
	return errorf(code, "%s", C.GoString(C.TF_Message(status)))
}

func withStatus(use func(*C.TF_Status)) error {
	status := C.TF_NewStatus()
	defer C.TF_DeleteStatus(status)
	use(status)
	return takeStatus(status)
}

func bytesOf(buffer *C.TF_Buffer) []byte { return C.GoBytes(buffer.data, C.int(buffer.length)) }

// guard runs a kernel's code, and leaves its error or panic in status. A panic that reached
// TensorFlow's frames would end the process.
func guard(status *C.TF_Status, run func() error) {
	defer func() {
		if cause := recover(); cause != nil {
			fail(status, tf.Internal, fmt.Sprintf("panic in a Go kernel: %v\n\n%s", cause, debug.Stack()))
		}
	}()
	if err := run(); err != nil {
		fail(status, codeOf(err), err.Error())
	}
}

// codeOf finds a *tf.Error or a tf.Code among the errors that err wraps.
func codeOf(err error) tf.Code {
	for code := tf.Canceled; code <= tf.Unauthenticated; code++ {
		if errors.Is(err, code) {
			return code
		}
	}
	return tf.Unknown
}

func fail(status *C.TF_Status, code tf.Code, message string) {
	// C would cut the text at a NUL, and Python cannot decode bytes that are not UTF-8.
	message = strings.ToValidUTF8(strings.ReplaceAll(message, "\x00", `\x00`), "\uFFFD")
	C.TF_SetStatus(status, C.TF_Code(code), cString(message))
}
