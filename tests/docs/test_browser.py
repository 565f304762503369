import pytest

from docs.browser import Browser

pytestmark = pytest.mark.slow


@pytest.fixture(scope="module")
def chromium(tmp_path_factory):
    started = Browser(tmp_path_factory.mktemp("profile"))
    yield started
    started.close()


@pytest.fixture
def browser(chromium):
    chromium.resize(1100, 800)
    yield chromium
    faults = chromium.faults()
    chromium.events.clear()
    chromium.evaluate("localStorage.clear()")
    assert not faults


def test_search_knows_each_spelling(browser, site):
    browser.open(site / "index.html")
    expected = {
        "AddV2": "add_v2 addV2 op.AddV2 eager.AddV2 Ops.addV2 tfsdk.ops.add_v2 ops.add_v2",
        "Sum": "reduce_sum ReduceSum Ops.reduceSum",
        "Conv2D": "conv2d Conv2DDataFormat",
        "AvgPool3D": "avg_pool3d",
    }
    for op, queries in expected.items():
        for query in queries.split():
            assert browser.search(query)[0] == op, query
    assert "Acosh" in browser.search("inverse hyperbolic cosine")
    assert browser.search("<no such op>") == []
    assert browser.texts("#tally") == ["No results"]


def test_search_forgives_other_spellings_and_ranks_what_people_mean(browser, site):
    browser.open(site / "index.html")
    expected = {
        "tf.concat": "ConcatV2",
        "tf.nn.softmax": "Softmax",
        "transpose_a": "MatMul",
        "matmull": "MatMul",
        "sigmiod": "Sigmoid",
        "convolution": "Conv2D",
        "top k": "TopKV2",
        "TopK": "TopK",
        "shape": "Shape",
    }
    assert {query: browser.search(query)[0] for query in expected} == expected


@pytest.mark.parametrize("query", ["tensor", "sessions", "savedmodel", "tape"])
def test_search_finds_each_runtime(browser, site, query):
    browser.open(site / "ops/Abs.html")
    browser.search(query)
    links = browser.evaluate("[...document.querySelectorAll('#results a')].map(a => a.pathname)")
    pages = {link.rpartition("/")[2] for link in links[:12]}
    assert pages >= {"sdk-go.html", "sdk-python.html", "sdk-swift.html"}
    browser.navigate_by(lambda: browser.press("Enter"))
    assert query.removesuffix("s") in browser.texts(":target")[0].lower()


def test_results_open_by_keyboard_and_by_mouse(browser, site):
    browser.open(site / "ops/Abs.html")
    second = browser.search("matmul")[1]
    browser.press("ArrowDown")
    browser.navigate_by(lambda: browser.press("Enter"))
    assert browser.texts("h1") == [second]
    browser.search("top_kv2")
    browser.navigate_by(lambda: browser.click("#results a"))
    assert browser.texts("h1") == ["TopKV2"]


def test_tabs_remember_the_choice(browser, site):
    browser.open(site / "ops/AddV2.html")
    assert browser.texts("[role=tabpanel] > p") == ["op.AddV2", "eager.AddV2"]
    browser.click("#tab-swift")
    browser.open(site / "ops/Sub.html")
    assert browser.texts("[role=tabpanel] > p") == ["Ops.sub"]
    browser.click("#tab-swift")
    browser.press("ArrowLeft")
    assert browser.texts("[role=tabpanel] > p") == ["tfsdk.ops.sub"]


def test_the_theme_follows_the_system_until_it_is_chosen(browser, site):
    def is_white():
        colour = browser.evaluate("getComputedStyle(document.body).backgroundColor")
        return colour == "rgb(255, 255, 255)"

    browser.open(site / "coverage.html")
    for scheme in ("light", "dark"):
        features = [{"name": "prefers-color-scheme", "value": scheme}]
        browser.call("Emulation.setEmulatedMedia", features=features)
        assert is_white() == (scheme == "light")
    browser.click("#theme")
    browser.open(site / "ops/Abs.html")
    assert is_white()


def test_pages_fit_a_phone(browser, site):
    browser.resize(360, 700, mobile=True)
    longest = max((site / "ops").iterdir(), key=lambda path: len(path.name))
    pages = """coverage names gradients category-tpu sdk-go sdk-python sdk-swift ops/Conv2D
    ops/ApplyAdam ops/FusedBatchNormGradV3 index"""
    for page in [longest, *(site / f"{name}.html" for name in pages.split())]:
        browser.open(page)
        assert browser.evaluate("document.documentElement.scrollWidth") <= 360, page
    assert browser.evaluate("document.documentElement.scrollHeight") < 2_500


def test_math_and_code_are_rendered(browser, described):
    browser.open(described / "ops/Total.html")
    assert any("∑" in text for text in browser.texts("math"))
    assert ">>> " in browser.texts("pre .gp")
    boxes = "[...document.querySelectorAll('msub')].at(-1).children"
    base, index = browser.evaluate(f"[...{boxes}].map(it => it.getBoundingClientRect().toJSON())")
    assert index["top"] > base["top"] + base["height"] / 4
    assert index["bottom"] > base["bottom"] + 4


def test_html_in_docs_stays_text(browser, marked_up):
    folder = marked_up("html")
    for page in ("index.html", "ops/Markup.html"):
        browser.open(folder / page)
        assert browser.search("markup") == ["Markup"]
        assert browser.evaluate("window.ran") is None
        active = "body :is(script, img, iframe, [onerror], [href^=javascript])"
        assert browser.evaluate(f"document.querySelectorAll('{active}').length") == 0
        assert "<script>window.ran = 1</script>" in browser.texts("main")[0]
