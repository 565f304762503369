"""The process that runs a driver."""

import sys

import pytest

from bindgen.model.values import DType, TensorValue
from bindgen.testing import Command, child
from bindgen.testing.child import CannotStart, Child, Failure
from bindgen.testing.driver import Driver

SERVER = """
import os, sys, time
print("ok", flush=True)
for line in sys.stdin:
    if line == "crash\\n":
        sys.exit("last words")
    if line == "hang\\n":
        time.sleep(600)
    print("noise from an op", flush=True)
    print(line.strip().replace("PID", str(os.getpid())), flush=True)
"""


def python(source):
    return Command([sys.executable, "-c", source])


def test_an_error_keeps_the_process_and_a_crash_replaces_it():
    with Child(python(SERVER)) as server:
        first = server.ask("ok PID")
        with pytest.raises(Failure, match=r"^it went wrong$"):
            server.ask("error it went wrong")
        assert server.ask("ok PID") == first
        with pytest.raises(Failure, match="status 1\nlast words"):
            server.ask("crash")
        assert server.ask("ok PID") != first


def test_a_silent_process_is_replaced():
    with Child(python(SERVER)) as server:
        server.ask("ok")
        server.timeout = 0.05
        with pytest.raises(Failure, match="no answer"):
            server.ask("hang")
        server.timeout = child.TIMEOUT_SECONDS
        assert server.ask("ok again") == "again"


def test_a_long_answer_arrives_whole():
    with Child(python(SERVER)) as server:
        assert server.ask("ok " + "x" * 300_000) == "x" * 300_000


@pytest.mark.parametrize(
    ("command", "message"),
    [
        (python("raise SystemExit('no library')"), "no library"),
        (python("print('error no library')"), "no library"),
        (Command(["./absent"]), "No such file"),
    ],
)
def test_a_process_that_cannot_start_says_why(command, message):
    with Child(command) as server, pytest.raises(CannotStart, match=message):
        server.ask("ok")


def answering(reply):
    return Driver(python(f"print('ok', flush=True); input(); print({reply!r})"))


@pytest.mark.parametrize(
    ("reply", "tensor"),
    [
        ("ok 3 [] x01000000", TensorValue(DType.INT32, (), b"\1\0\0\0")),
        ("ok 1 [0,3] x", TensorValue(DType.FLOAT, (0, 3))),
        ("ok 7 [2] x x00ff", TensorValue(DType.STRING, (2,), strings=(b"", b"\0\xff"))),
    ],
)
def test_tensors_are_read(reply, tensor):
    with answering(reply) as driver:
        assert driver.get(0) == tensor


@pytest.mark.parametrize("reply", ["ok", "ok 99 [] x", "ok 3 [a] x", "ok 3 [] x0", "ok 3 [] x x"])
def test_a_malformed_answer_is_a_failure(reply):
    with answering(reply) as driver, pytest.raises(Failure, match="`get` is malformed"):
        driver.get(0)
