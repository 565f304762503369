package tensorflow

import (
	"context"
	"errors"
	"fmt"
)

// Code is TensorFlow's status code. It is an error, so that errors.Is(err, OutOfRange) works.
type Code int

// Error returns the name of the code.
func (c Code) Error() string {
	if c < 0 || int(c) >= len(codeNames) {
		return fmt.Sprintf("status code %d", int(c))
	}
	return codeNames[c]
}

// ErrClosed matches the error from using something after its Close.
var ErrClosed = errors.New("used after Close")

// Error is a failure in TensorFlow, or an argument that was refused before it got there.
type Error struct {
	Code    Code
	Message string
	cause   error
}

// Error returns the message.
func (e *Error) Error() string { return e.Message }

// Unwrap returns the Go error behind this one, if there is any.
func (e *Error) Unwrap() error { return e.cause }

// Is matches the error's code, and package context's errors for the same two conditions.
func (e *Error) Is(target error) bool {
	switch target {
	case context.Canceled:
		return e.Code == Canceled
	case context.DeadlineExceeded:
		return e.Code == DeadlineExceeded
	}
	return target == error(e.Code)
}

func errorf(code Code, format string, args ...any) error {
	err := fmt.Errorf(format, args...)
	return &Error{Code: code, Message: err.Error(), cause: errors.Unwrap(err)}
}

func invalidf(format string, args ...any) error { return errorf(InvalidArgument, format, args...) }

func closedError(what string) error {
	return errorf(FailedPrecondition, "%s was %w", what, ErrClosed)
}

func contextError(ctx context.Context) error {
	code := Canceled
	if ctx.Err() == context.DeadlineExceeded {
		code = DeadlineExceeded
	}
	return errorf(code, "%w", context.Cause(ctx))
}

// prefixError says where err arose, and keeps its code.
func prefixError(where string, err error) error {
	code := Unknown
	if cause := (*Error)(nil); errors.As(err, &cause) {
		code = cause.Code
	}
	return errorf(code, "%s: %w", where, err)
}
