import json
import random

import pytest

from bindgen.cli.main import main

JUNK = [None, 0, -1, 1.5, True, "", "x", "float", [], [1], {}, {"name": "x"}]


@pytest.fixture
def saved(tmp_path, capsys):
    main(["ir", "--include", "TopK,Split,Conv2D,All,Mul", "--target", "swift"])
    path = tmp_path / "saved.json"
    path.write_text(capsys.readouterr().out)
    return path


def test_a_saved_selection_may_lack_a_replacement(saved):
    assert main(["diff", str(saved), str(saved)]) == 0


def slots(node):
    for key in node if isinstance(node, dict) else range(len(node)):
        yield node, key
        if isinstance(node[key], dict | list):
            yield from slots(node[key])


def test_a_damaged_model_gives_no_traceback(saved, capsys):
    rng, damaged = random.Random(0), saved.with_name("damaged.json")
    for _ in range(200):
        content = json.loads(saved.read_text())
        node, key = rng.choice(list(slots(content)))
        node[key] = rng.choice(JUNK)
        damaged.write_text(json.dumps(content))
        assert main(["diff", str(saved), str(damaged)]) in (0, 1)
    assert "this model is damaged" in capsys.readouterr().err


def test_a_lost_default_is_blamed_on_the_model(saved, capsys):
    saved.write_text(saved.read_text().replace('"default": true', '"default": null'))
    assert main(["diff", str(saved), "bundled"]) == 1
    assert "this model is damaged" in capsys.readouterr().err
