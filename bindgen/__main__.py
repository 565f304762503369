from bindgen.cli.main import run

run()
