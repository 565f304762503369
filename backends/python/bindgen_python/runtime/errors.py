"""The exceptions that TensorFlow's status codes become."""

from __future__ import annotations

from typing import ClassVar

from ._constants import Code as Code  # noqa: PLC0414


class LibraryNotFoundError(OSError):
    """TensorFlow's C library cannot be loaded."""


class LibraryVersionError(LibraryNotFoundError):
    """TensorFlow's C library is too old for this package."""


class TensorFlowError(Exception):
    """A failure, with TensorFlow's `code` and the name of the `op`, if there is one."""

    code: ClassVar[Code] = Code.UNKNOWN

    def __init__(self, message: str, op: str | None = None) -> None:
        super().__init__(message)
        self.message = message
        self.op = op

    def __str__(self) -> str:
        subject = f"{self.op}: " if self.op else ""
        return f"{subject}{self.message} [{self.code.name}]"

    @staticmethod
    def from_code(code: int, message: str, op: str | None = None) -> TensorFlowError:
        """An instance of the subclass that stands for `code`."""
        return _BY_CODE.get(code, UnknownError)(message, op)


class CancelledError(TensorFlowError):
    """The work was cancelled."""

    code = Code.CANCELLED


class UnknownError(TensorFlowError):
    """A failure that fits no other code."""

    code = Code.UNKNOWN


class InvalidArgumentError(TensorFlowError):
    """An input or attr is not valid."""

    code = Code.INVALID_ARGUMENT


class DeadlineExceededError(TensorFlowError):
    """The work took longer than its timeout."""

    code = Code.DEADLINE_EXCEEDED


class NotFoundError(TensorFlowError):
    """An op, kernel, resource or file does not exist."""

    code = Code.NOT_FOUND


class AlreadyExistsError(TensorFlowError):
    """Something to be created exists already."""

    code = Code.ALREADY_EXISTS


class PermissionDeniedError(TensorFlowError):
    """The caller may not do this."""

    code = Code.PERMISSION_DENIED


class ResourceExhaustedError(TensorFlowError):
    """Memory or another resource ran out."""

    code = Code.RESOURCE_EXHAUSTED


class FailedPreconditionError(TensorFlowError):
    """Something is in the wrong state, such as a variable with no value."""

    code = Code.FAILED_PRECONDITION


class AbortedError(TensorFlowError):
    """The work was given up, usually after a conflict."""

    code = Code.ABORTED


class OutOfRangeError(TensorFlowError):
    """A dataset, queue or file has reached its end."""

    code = Code.OUT_OF_RANGE


class UnimplementedError(TensorFlowError):
    """TensorFlow does not support this, or has removed the op."""

    code = Code.UNIMPLEMENTED


class InternalError(TensorFlowError):
    """TensorFlow found one of its own invariants broken."""

    code = Code.INTERNAL


class UnavailableError(TensorFlowError):
    """A service cannot be reached for now."""

    code = Code.UNAVAILABLE


class DataLossError(TensorFlowError):
    """Data is corrupt or cut short."""

    code = Code.DATA_LOSS


class UnauthenticatedError(TensorFlowError):
    """The request has no valid credentials."""

    code = Code.UNAUTHENTICATED


class ConversionError(InvalidArgumentError, TypeError, ValueError):
    """A Python value cannot become the tensor or attr that is needed without loss."""


class IndexingError(InvalidArgumentError, IndexError):
    """An index does not suit the tensor."""


_BY_CODE: dict[int, type[TensorFlowError]] = {
    error.code: error for error in TensorFlowError.__subclasses__()
}
