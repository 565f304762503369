<%! from bindgen_docs.to_html import escaped %>\
<%page expression_filter="escaped"/>\
<%def name="top(title, root)">\
<!doctype html>
<!-- ${notice} -->
<html lang="en" data-root="${root}">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; script-src 'self' file:; style-src 'self' file:; img-src data:; base-uri 'none'">
<title>${title} · ${site}</title>
<link rel="icon" href="data:,">
<link rel="stylesheet" href="${root}assets/site.css">
<script src="${root}assets/site.js"></script>
<script src="${root}assets/search-index.js" defer></script>
<script src="${root}assets/search.js" defer></script>
</head>
<body>
<a class="skip" href="#content">Skip to content</a>
<header>
<a class="site" href="${root}index.html">${site}</a>
<div class="search" role="search">
<input id="search" type="search" role="combobox" aria-label="Search" aria-controls="results" aria-expanded="false" aria-autocomplete="list" placeholder="Search in any language’s spelling" autocomplete="off" autocapitalize="off" spellcheck="false"><kbd aria-hidden="true">/</kbd>
<div id="found" hidden><div id="results" role="listbox" aria-label="Results"></div><p id="tally" role="status"></p></div>
</div>
<nav aria-label="Site"><a href="${root}names.html">Names</a><a href="${root}gradients.html">Gradients</a><a class="wide" href="${root}coverage.html">Coverage</a><button id="theme" type="button" aria-label="Switch between light and dark"></button></nav>
</header>
<main id="content">\
</%def>
<%def name="bottom()">\
</main>
</body>
</html>\
</%def>
