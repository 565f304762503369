import multiprocessing
import os
import threading
from pathlib import Path

import pytest

import bindgen
from bindgen import parallel

pytestmark = pytest.mark.filterwarnings("ignore:.*fork.*:DeprecationWarning")


@pytest.fixture(autouse=True)
def two_cores(monkeypatch):
    monkeypatch.setattr(parallel, "may_fork", True)
    monkeypatch.setattr(os, "cpu_count", lambda: 2)


def test_results_keep_their_order_and_come_from_other_processes():
    results = parallel.parallel_map(lambda item: (item, os.getpid()), range(100))
    assert [item for item, _ in results] == list(range(100))
    assert len({process for _, process in results}) == 2


@pytest.mark.parametrize("items", [[0, 1, 2], [2, 1, 0]])
def test_an_exception_reaches_the_caller(items):
    with pytest.raises(ZeroDivisionError):
        parallel.parallel_map(lambda item: 1 / item, items)


def test_a_result_that_nobody_reads_holds_up_no_other():
    with parallel.started(lambda: bytes(1 << 22), os.getpid) as (_, second):
        assert second() != os.getpid()


def test_a_later_process_can_collect_a_result():
    with parallel.started(os.getpid) as (first,):
        worker, own = parallel.together([first, os.getpid])
    assert worker != own


def test_the_work_of_a_killed_worker_is_done_again():
    own = os.getpid()
    with parallel.started(lambda: os.getpid() == own or os.kill(os.getpid(), 9)) as (task,):
        assert task() is True


def test_a_worker_whose_result_is_not_wanted_is_stopped():
    with parallel.started(threading.Event().wait):
        workers = multiprocessing.active_children()
    for worker in workers:
        worker.join(10)
    assert workers and not multiprocessing.active_children()


def test_without_a_process_to_spare_the_caller_does_the_work(monkeypatch):
    def refuse():
        raise BlockingIOError

    monkeypatch.setattr(os, "fork", refuse)
    assert parallel.together([os.getpid, os.getpid]) == [os.getpid()] * 2


def generated(folder, **arguments):
    report = bindgen.generate(out=str(folder), cache=False, **arguments)
    paths = filter(Path.is_file, folder.rglob("*"))
    return report.warnings, {path.relative_to(folder): path.read_bytes() for path in paths}


def test_a_run_on_several_cores_gives_the_files_and_warnings_of_one(tmp_path, monkeypatch):
    (layer := tmp_path / "layer").mkdir()
    for number in range(600):
        text = f'op {{ graph_op_name: "Abs" description_suffix: "Line {number}." }}'
        (layer / f"{number:03}.pbtxt").write_text(text)
    (layer / "300.pbtxt").write_text('op { graph_op_name: "Abs" later_field: 1 }')
    (layer / "400.yaml").write_text("overlay: {Abs: {summary: From YAML.}}")
    arguments = {"api_defs": [str(layer)], "include": ["[AB]*"]}
    forked = generated(tmp_path / "several", **arguments)
    monkeypatch.setattr(parallel, "may_fork", False)
    assert forked == generated(tmp_path / "one", **arguments)
    assert [warning.code for warning in forked[0]] == ["future-feature"]
    assert b"Line 599." in forked[1][Path("docs/ops/Abs.html")]
