package tensorflow

// #cgo linux LDFLAGS: -ldl
// #include "glue.h"
import "C"

import (
	"runtime"
	"strings"
	"sync"
	"sync/atomic"
	"unsafe"
)

var isLoaded atomic.Bool

func load() error {
	if isLoaded.Load() {
		return nil
	}
	return open(nil)
}

func open(path *C.char) error {
	if C.tfgo_is_starting != 0 {
		return errorf(FailedPrecondition, "an op library cannot use TensorFlow in an init function; use oplib.OnLoad")
	}
	if C.tfgo_is_static() {
		return errorf(Unavailable, "a statically linked program cannot load TensorFlow's C library; link it without -static")
	}
	if message := C.tfgo_open_path(path); message != nil {
		return errorf(Unavailable, "%s", C.GoString(message))
	}
	isLoaded.Store(true)
	return nil
}

// Load opens TensorFlow's C library now. Every other call does so when it must, so this is only
// for programs that want to fail early.
func Load() error { return load() }

// LoadFrom opens TensorFlow's C library at this path. It fails if another one is open already.
func LoadFrom(path string) error {
	if err := checkPath(path); err != nil {
		return err
	}
	return open(cString(path))
}

func checkPath(path string) error {
	if path == "" {
		return invalidf("the path of a library is empty")
	}
	return checkText(path)
}

// lacking words the error for something that the library does not have.
func lacking(what string) string {
	text := "the library is TensorFlow " + Version() + ", which lacks " + what
	if Version() != TensorFlowVersion {
		text += " (this SDK was made for TensorFlow " + TensorFlowVersion + ")"
	}
	return text
}

// isLacked reports whether the library is older than a data type, on which it would abort.
// Every library that the SDK runs on has the types up to Uint64.
func (dt DataType) isLacked() bool {
	return dt > Uint64 && load() == nil && C.TF_DataTypeSize(C.TF_DataType(dt)) == 0
}

// Version returns the version of TensorFlow's C library, or says why there is none.
func Version() string {
	if err := load(); err != nil {
		return "unknown: " + err.Error()
	}
	return C.GoString(C.TF_Version())
}

// LibraryHandler stands for an op library, which stays loaded until the process ends.
type LibraryHandler struct{}

// LoadLibrary registers the ops and kernels of a shared library. This runs the library's code.
func LoadLibrary(path string) (*LibraryHandler, error) {
	if err := checkPath(path); err != nil {
		return nil, err
	}
	err := withStatus(func(status *C.TF_Status) {
		C.TF_DeleteLibraryHandle(C.TF_LoadLibrary(cString(path), status))
	})
	if err != nil {
		return nil, err
	}
	return &LibraryHandler{}, nil
}

// LoadPluggableDevice registers the devices and kernels of a plug-in, for the sessions and contexts
// that are made afterwards. This runs the library's code.
func LoadPluggableDevice(path string) error {
	if err := checkPath(path); err != nil {
		return err
	}
	if err := load(); err != nil {
		return err
	}
	if C.tfgo_lacks_devices(cString(path)) {
		return invalidf("%s is no pluggable device; LoadLibrary loads ops and kernels", path)
	}
	return withStatus(func(status *C.TF_Status) { C.TF_LoadPluggableDeviceLibrary(cString(path), status) })
}

func returnFreeMemory() { C.tfgo_return_free_memory() }

// A status is reused, since most calls need one and few fail.
type status struct{ c *C.TF_Status }

var statuses = sync.Pool{New: func() any { return newStatus() }}

func newStatus() *status {
	s := &status{C.TF_NewStatus()}
	runtime.SetFinalizer(s, func(s *status) { C.TF_DeleteStatus(s.c) })
	return s
}

// take returns the error that s holds, if any, and clears it.
func (s *status) take() error {
	defer runtime.KeepAlive(s)
	code := Code(C.TF_GetCode(s.c))
	if code == OK {
		return nil
	}
	err := &Error{Code: code, Message: explainCheck(C.GoString(C.TF_Message(s.c)))}
	C.TF_SetStatus(s.c, C.TF_Code(OK), cString(""))
	return err
}

// withStatus opens the library, calls use, and returns the status that it left.
func withStatus(use func(*C.TF_Status)) error {
	if err := load(); err != nil {
		return err
	}
	s := statuses.Get().(*status)
	use(s.c)
	err := s.take()
	statuses.Put(s)
	return err
}

// readBuffer returns a copy of what fill puts into a buffer.
func readBuffer(fill func(*C.TF_Buffer, *C.TF_Status)) (content []byte, err error) {
	err = withStatus(func(status *C.TF_Status) {
		buffer := C.TF_NewBuffer()
		defer C.TF_DeleteBuffer(buffer)
		fill(buffer, status)
		content = append(content, unsafe.Slice((*byte)(buffer.data), buffer.length)...)
	})
	return content, err
}

// newBuffer copies content into a buffer that the caller deletes.
func newBuffer(content []byte) *C.TF_Buffer {
	return C.TF_NewBufferFromString(cBytes(content), C.size_t(len(content)))
}

// cString returns text in Go memory, so C must not keep it.
func cString(text string) *C.char {
	terminated := make([]byte, len(text)+1)
	copy(terminated, text)
	return (*C.char)(unsafe.Pointer(&terminated[0]))
}

// checkText refuses names that C would cut short.
func checkText(texts ...string) error {
	for _, text := range texts {
		if strings.IndexByte(text, 0) >= 0 {
			return invalidf("%q holds a NUL byte", text)
		}
	}
	return nil
}

// first returns the address of a slice's first element, or nil when it is empty.
func first[T any](elements []T) *T {
	if len(elements) == 0 {
		return nil
	}
	return &elements[0]
}

func unchecked[T any](array *T) C.tfgo_unchecked { return C.tfgo_unchecked(unsafe.Pointer(array)) }

func cDims(dims []int64) *C.int64_t { return (*C.int64_t)(first(dims)) }

func cBytes(content []byte) unsafe.Pointer { return unsafe.Pointer(first(content)) }
