"""Runs TensorFlow's own Python generator on a binary OpList."""

import sys
from pathlib import Path

from tensorflow.python.framework import _pywrap_python_op_gen as generator

Path("wrappers.py").write_bytes(generator.GetPythonWrappers(Path(sys.argv[1]).read_bytes()))
