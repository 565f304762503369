[build-system]
requires = ["hatchling"]
build-backend = "hatchling.build"

[project]
name = "${package}"
version = "${version}"
description = "Typed TensorFlow ops"
readme = "README.md"
requires-python = ">=3.11"
dependencies = ["ml-dtypes>=0.5", "numpy>=1.26"]
classifiers = ["Typing :: Typed"]

[tool.hatch.build]
# Generated folders are often in a .gitignore, which would leave the wheel empty.
ignore-vcs = true
packages = ["${package}"]

[tool.mypy]
strict = true
packages = ["${package}"]
