// Finds pages in SEARCH_INDEX by any language's spelling, by their summary, or despite a typo.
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
  const singular = (word) => word.replace(/(?<=\w\w[^s])s$/, "");
  const memberOf = (entry, key) => entry.members.find((name) => fold(name) === key);
  // One line for each name, so that a single `includes` tests them all.
  const lines = (names) => `\n${fold(names.join("\n"))}\n`;

  // An entry's weight says how central it is, and is 0 if it is deprecated. Only ops have all
  // fields: their other names, the names of what belongs to them, and their inputs and attrs.
  function prepare() {
    entries ??= SEARCH_INDEX.map((fields) => {
      const [name, file, summary, weight, wrappers = [], related = [], members = []] = fields;
      const spellings = [name, ...wrappers, ...related];
      // A method of a runtime comes after the op or type that has the same name.
      const isMinor = weight === 1 && file.includes("#");
      const own = lines([file.includes("#") ? lastPart(name) : name]);
      const main = lines([name, ...wrappers]);
      const all = lines(spellings);
      const short = lines([lastPart(spellings.join("\n"))]);
      const text = `${name} ${summary}`.toLowerCase();
      return { name, file, summary, weight, isMinor, spellings, members, own, main, all, short, text };
    });
  }

  // The tests for a match, best first.
  function tests(query) {
    const key = fold(query);
    const last = fold(lastPart(query));
    const words = query.toLowerCase().split(/\s+/).map(singular);
    const [whole, start, end, wholeLast] = [`\n${key}\n`, `\n${key}`, `${key}\n`, `\n${last}\n`];
    const bySummary = (entry) => words.every((word) => entry.text.includes(word));
    if (!key) return [bySummary];
    const isQualified = last !== key;
    const isMajor = (entry) => entry.weight > 0 && !entry.isMinor;
    return [
      (entry) => entry.name === query,
      (entry) => isMajor(entry) && entry.own === whole,
      (entry) => (isMajor(entry) || isQualified) && entry.all.includes(whole),
      (entry) => isQualified && entry.all.includes(end),
      (entry) => isMajor(entry) && entry.short.includes(wholeLast),
      (entry) => isMajor(entry) && entry.own === `\n${singular(last)}\n`,
      (entry) => entry.short.includes(wholeLast) && !entry.isMinor,
      (entry) => entry.own.startsWith(start) && !entry.isMinor,
      (entry) => entry.own.includes(singular(key)) || bySummary(entry),
      (entry) => memberOf(entry, key),
      (entry) => (isQualified ? entry.all.includes(key) : entry.short.includes(start)),
      (entry) => isQualified && last && entry.own.includes(last),
    ];
  }

  // The letters to insert, delete, replace or swap to turn one word into the other.
  function distance(a, b) {
    const rows = [[...Array(b.length + 1).keys()]];
    for (let i = 1; i <= a.length; i++) {
      const [above, row] = [rows[i - 1], (rows[i] = [i])];
      for (let j = 1; j <= b.length; j++) {
        row[j] = Math.min(above[j] + 1, row[j - 1] + 1, above[j - 1] + (a[i - 1] !== b[j - 1]));
        const isSwap = i > 1 && j > 1 && a[i - 1] === b[j - 2] && a[i - 2] === b[j - 1];
        if (isSwap) row[j] = Math.min(row[j], rows[i - 2][j - 2] + 1);
      }
    }
    return rows[a.length][b.length];
  }

  function typos(query) {
    const key = fold(lastPart(query));
    const within = (most) => (entry) =>
      [...new Set((entry.own + entry.short).split("\n", 6))].some(
        (name) => Math.abs(name.length - key.length) <= most && distance(name, key) <= most,
      );
    return key.length < 4 ? [] : key.length < 8 ? [within(1)] : [within(1), within(2)];
  }

  function find(query, ranking) {
    const key = singular(fold(query));
    const found = [];
    for (const entry of entries) {
      const rank = ranking.findIndex((test) => test(entry));
      if (rank >= 0) found.push({ entry, rank, score: entry.weight * (entry.own.includes(key) ? 3 : 1) });
    }
    found.sort(
      (a, b) => a.rank - b.rank || b.score - a.score || a.entry.name.length - b.entry.name.length,
    );
    return found.map((match) => match.entry);
  }

  function element(tag, textContent, className = "") {
    return Object.assign(document.createElement(tag), { textContent, className });
  }

  function result(entry, index, key) {
    const link = element("a", "");
    link.href = `${document.documentElement.dataset.root}${entry.file}`;
    link.id = `result-${index}`;
    link.tabIndex = -1;
    link.setAttribute("role", "option");
    link.append(element("b", entry.name, entry.weight ? "" : "deprecated"));
    const spelling = memberOf(entry, key) ?? entry.spellings.find((name) => fold(name).includes(key));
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
    let found = query ? find(query, tests(query)) : [];
    if (!found.length) found = find(query, typos(query));
    const shown = found.slice(0, MOST_RESULTS);
    list.replaceChildren(...shown.map((entry, index) => result(entry, index, fold(query))));
    const count = found.length === 1 ? "1 result" : `${found.length || "No"} results`;
    tally.textContent = shown.length < found.length ? `The first ${shown.length} of ${count}` : count;
    setOpen(Boolean(query));
    activate(0);
  }

  input.addEventListener("input", search);
  input.addEventListener("focus", search);
  input.addEventListener("blur", () => setOpen(false));
  // A result on this page loads no other, so nothing else would close the list.
  list.addEventListener("click", () => input.blur());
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
