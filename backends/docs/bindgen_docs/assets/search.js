// Finds ops in SEARCH_INDEX by any language's spelling, or else by the words of their summary.
"use strict";

(() => {
  const MOST_RESULTS = 30;
  const [input, popup, list, tally] = ["search", "found", "results", "tally"].map((id) =>
    document.getElementById(id),
  );
  let entries;
  let active = 0;

  // Without case and punctuation, `add_v2`, `addV2` and `AddV2` are one word.
  const fold = (text) => text.toLowerCase().replace(/[^a-z0-9\n]+/g, "");
  const lastPart = (name) => name.replace(/^.*[.:/>]/gm, "");
  // One line for each name, so that a single `includes` tests them all.
  const lines = (names) => `\n${fold(names.join("\n"))}\n`;

  function prepare() {
    entries ??= SEARCH_INDEX.map(([name, file, summary, isDeprecated, wrappers, related]) => {
      const spellings = [name, ...wrappers, ...related];
      const own = lines([name]);
      const main = lines([name, ...wrappers]);
      const all = lines(spellings);
      const short = lines([lastPart(spellings.join("\n"))]);
      const text = `${name} ${summary}`.toLowerCase();
      return { name, file, summary, isDeprecated, spellings, own, main, all, short, text };
    });
  }

  // The tests for a match, best first.
  function tests(query) {
    const key = fold(query);
    const last = fold(lastPart(query));
    const words = query.toLowerCase().split(/\s+/);
    const [whole, start, end, wholeLast] = [`\n${key}\n`, `\n${key}`, `${key}\n`, `\n${last}\n`];
    const bySummary = (entry) => words.every((word) => entry.text.includes(word));
    if (!key) return [bySummary];
    const isQualified = last !== key;
    return [
      (entry) => entry.name === query,
      (entry) => entry.own === whole,
      (entry) => entry.all.includes(whole),
      (entry) => (isQualified ? entry.all.includes(end) : entry.short.includes(whole)),
      (entry) => entry.own === wholeLast,
      (entry) => entry.own.startsWith(start),
      (entry) => entry.own.includes(key),
      (entry) => (isQualified ? entry.main.includes(key) : entry.short.includes(start)),
      (entry) => isQualified && entry.all.includes(key),
      bySummary,
    ];
  }

  function find(query) {
    const ranking = tests(query);
    const found = [];
    for (const entry of entries) {
      const rank = ranking.findIndex((test) => test(entry));
      if (rank >= 0) found.push({ entry, rank });
    }
    found.sort(
      (a, b) =>
        a.rank - b.rank ||
        a.entry.isDeprecated - b.entry.isDeprecated ||
        a.entry.name.length - b.entry.name.length,
    );
    return found.map((match) => match.entry);
  }

  function element(tag, textContent, className = "") {
    return Object.assign(document.createElement(tag), { textContent, className });
  }

  function result(entry, index, key) {
    const link = element("a", "");
    link.href = `${document.documentElement.dataset.root}ops/${entry.file}`;
    link.id = `result-${index}`;
    link.tabIndex = -1;
    link.setAttribute("role", "option");
    link.append(element("b", entry.name, entry.isDeprecated ? "deprecated" : ""));
    const spelling = entry.spellings.find((name) => fold(name).includes(key));
    if (spelling && spelling !== entry.name) link.append(element("code", spelling));
    link.append(element("span", entry.summary));
    return link;
  }

  function activate(index) {
    const options = [...list.children];
    active = (index + options.length) % options.length;
    options.forEach((option, at) => option.setAttribute("aria-selected", at === active));
    input.setAttribute("aria-activedescendant", options[active]?.id ?? "");
    options[active]?.scrollIntoView({ block: "nearest" });
  }

  function setOpen(isOpen) {
    popup.hidden = !isOpen;
    input.setAttribute("aria-expanded", isOpen);
  }

  function search() {
    prepare();
    const query = input.value.trim();
    const found = query ? find(query) : [];
    const shown = found.slice(0, MOST_RESULTS);
    list.replaceChildren(...shown.map((entry, index) => result(entry, index, fold(query))));
    const count = found.length === 1 ? "1 op" : `${found.length || "No"} ops`;
    tally.textContent = shown.length < found.length ? `The first ${shown.length} of ${count}` : count;
    setOpen(Boolean(query));
    activate(0);
  }

  input.addEventListener("input", search);
  input.addEventListener("focus", search);
  input.addEventListener("blur", () => setOpen(false));
  // A press on a result must not take the focus, which would close the list before the click.
  popup.addEventListener("mousedown", (event) => event.preventDefault());
  input.addEventListener("keydown", (event) => {
    if (event.isComposing) return;
    if (event.key === "ArrowDown" || event.key === "ArrowUp") {
      event.preventDefault();
      activate(active + (event.key === "ArrowDown" ? 1 : -1));
    } else if (event.key === "Enter") {
      list.children[active]?.click();
    } else if (event.key === "Escape") {
      input.value = "";
      search();
    }
  });
  document.addEventListener("keydown", (event) => {
    if (event.key === "/" && event.target !== input && !event.ctrlKey && !event.metaKey) {
      event.preventDefault();
      input.focus();
      input.select();
    }
  });
  // Once the page is drawn, get ready for the first key, and answer what was typed meanwhile.
  requestAnimationFrame(() => setTimeout(document.activeElement === input ? search : prepare));
})();
