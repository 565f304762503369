import pytest

from gradients.bench import Bench


@pytest.fixture(scope="session")
def bench(tmp_path_factory, tensorflow_library):
    bench = Bench(tmp_path_factory.mktemp("rules-sdk"), tmp_path_factory.mktemp("rules-program"))
    with bench.reference:
        yield bench
