from bindgen.cli import run

run()
