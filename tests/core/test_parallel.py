import os

import pytest

from bindgen.emit import parallel

pytestmark = pytest.mark.filterwarnings("ignore:.*fork.*:DeprecationWarning")


@pytest.fixture(autouse=True)
def two_cores(monkeypatch):
    monkeypatch.setattr(parallel, "may_fork", True)
    monkeypatch.setattr(os, "cpu_count", lambda: 2)


def test_results_keep_their_order_and_come_from_other_processes():
    results = parallel.parallel_map(lambda item: (item, os.getpid()), range(100))
    assert [item for item, _ in results] == list(range(100))
    assert os.getpid() not in {process for _, process in results}


@pytest.mark.parametrize("items", [[0, 1, 2], [2, 1, 0]])
def test_an_exception_reaches_the_caller(items):
    with pytest.raises(ZeroDivisionError):
        parallel.parallel_map(lambda item: 1 / item, items)
