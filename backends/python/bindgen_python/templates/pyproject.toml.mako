[build-system]
requires = ["hatchling>=1.27"]
build-backend = "hatchling.build"

[project]
name = "${distribution}"
version = "${version}"
description = ${description}
readme = "README.md"
license = "${about.license}"
license-files = ["LICENSE*", "NOTICE*"]
requires-python = ">=3.11"
dependencies = ["ml-dtypes>=0.5", "numpy>=1.26"]
classifiers = ["Typing :: Typed"]
% if about.url:
urls = { Repository = "${about.url}" }
% endif

[tool.hatch.build]
# Generated folders are often in a .gitignore, which would leave the wheel empty.
ignore-vcs = true
packages = ["${package}"]

[tool.mypy]
strict = true
packages = ["${package}"]
