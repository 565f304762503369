[build-system]
requires = ["hatchling>=1.27"]
build-backend = "hatchling.build"

[project]
name = "bindgen-${name}"
version = "0.1.0"
description = "The ${name} backend for bindgen"
readme = "README.md"
requires-python = ">=3.11"
dependencies = ["${core}"]

[project.optional-dependencies]
test = ["pytest"]

[project.entry-points."bindgen.backends"]
${name} = "${package}:${title}Backend"

[tool.hatch.build.targets.wheel]
packages = ["${package}"]

[tool.ruff]
line-length = 100
