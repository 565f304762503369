"""Generating the docs site with all its text, and searching it in Chromium."""

import re
from collections.abc import Iterator
from functools import partial
from statistics import median

from benchmarks.generating import fresh
from benchmarks.inputs import registry
from benchmarks.measure import Bench, Row, under

# Types each query a letter at a time. Reading a size makes the browser lay the results out.
# The page itself is laid out first, as it is before anyone can type.
_TYPIST = """
const box = document.getElementById("search");
let slowest = 0;
document.body.offsetHeight;
for (const query of ["add_v2", "Ops.conv2D", "op.MatMulTransposeA", "inverse cosine", "e"]) {
  for (let length = 1; length <= query.length; length++) {
    const start = performance.now();
    box.value = query.slice(0, length);
    box.dispatchEvent(new Event("input"));
    const height = document.getElementById("results").offsetHeight;
    slowest = height ? Math.max(slowest, performance.now() - start) : Infinity;
  }
}
document.title = `slowest ${slowest}`;
"""


def rows(bench: Bench) -> Iterator[Row]:
    flags = [*registry(bench), "--no-cache", "--target", "docs"]
    (site,) = bench.compare(partial(fresh, bench, *flags))
    yield under("The site of the whole registry", site.seconds, 5)

    folder = bench.scratch / "fresh/docs"
    (folder / "typist.js").write_text(_TYPIST)
    page = folder / "index.html"
    script = '<script src="typist.js" defer></script></head>'
    page.write_text(page.read_text(encoding="utf-8").replace("</head>", script), encoding="utf-8")
    browser = ["chromium", "--headless", "--no-sandbox", "--user-data-dir=profile", "--dump-dom"]
    offline = ["--disable-background-networking", "--host-resolver-rules=MAP * ~NOTFOUND"]
    (loads,) = bench.alternate(partial(bench.run, *browser, *offline, page.as_uri()))
    slowest = [float(re.findall(r"<title>slowest ([\w.]+)", load.output)[0]) for load in loads]
    yield under(
        "The slowest keystroke of a search, the first included", median(slowest) / 1e3, 0.05
    )
