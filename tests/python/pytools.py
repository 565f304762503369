"""Loads generated SDKs and runs tools on them."""

import importlib.util
import sys
import textwrap

import pytest

from support import run

RESIDENT = """
    import os, tfsdk
    from tfsdk import DType, ops

    def growth(work, warm_up, count):
        def resident():
            with open("/proc/self/statm") as file:
                return int(file.read().split()[1]) * os.sysconf("SC_PAGE_SIZE") / 2**20

        for i in range(warm_up):
            work(i)
        before = resident()
        for i in range(count):
            work(i)
        return resident() - before
"""
linux_only = pytest.mark.skipif(sys.platform != "linux", reason="reads /proc")


def import_sdk(folder, name):
    """Imports an SDK under another name, so that several can share this process."""
    spec = importlib.util.spec_from_file_location(name, folder / "tfsdk/__init__.py")
    module = sys.modules[name] = importlib.util.module_from_spec(spec)
    spec.loader.exec_module(module)
    return module


def run_script(folder, source, *args, env=None):
    """Runs a program in a new process that can import the SDK, and returns its output."""
    env = {"PYTHONPATH": folder, **(env or {})}
    result = run(sys.executable, "-c", textwrap.dedent(source), *args, env=env, check=False)
    assert result.returncode == 0, result.stderr[-3000:]
    return result.stdout


def assert_clean(folder, cache):
    """The SDK passes ruff with its own settings and with none, and strict mypy."""
    for settings in ([], ["--isolated"]):
        run("ruff", "check", "--no-cache", *settings, ".", cwd=folder)
        run("ruff", "format", "--no-cache", "--diff", *settings, ".", cwd=folder)
    run("mypy", "--strict", "--cache-dir", cache, ".", cwd=folder)


def values(*tensors):
    """Nested lists for one tensor, or a list of them for several."""
    lists = [tensor.numpy().tolist() for tensor in tensors]
    return lists[0] if len(lists) == 1 else lists
