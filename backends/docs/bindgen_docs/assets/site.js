// The theme and the language tabs. This runs before the page is drawn, so that neither flickers.
"use strict";

(() => {
  const root = document.documentElement;

  // A browser that is set to keep no site data throws on any use of localStorage.
  function recall(key) {
    try {
      return localStorage.getItem(`bindgen.${key}`);
    } catch {
      return null;
    }
  }

  function remember(key, value) {
    try {
      localStorage.setItem(`bindgen.${key}`, value);
    } catch {}
  }

  function switchTheme() {
    const system = matchMedia("(prefers-color-scheme: dark)").matches ? "dark" : "light";
    root.dataset.theme = (root.dataset.theme || system) === "dark" ? "light" : "dark";
    remember("theme", root.dataset.theme);
  }

  function setUpTabs(tabs) {
    function show(chosen) {
      for (const tab of tabs) {
        tab.setAttribute("aria-selected", tab === chosen);
        tab.tabIndex = tab === chosen ? 0 : -1;
        document.getElementById(tab.getAttribute("aria-controls")).hidden = tab !== chosen;
      }
    }

    function choose(tab) {
      show(tab);
      tab.focus();
      remember("language", tab.id);
    }

    tabs.forEach((tab, index) => {
      const places = { ArrowLeft: index - 1, ArrowRight: index + 1, Home: 0, End: -1 };
      tab.addEventListener("click", () => choose(tab));
      tab.addEventListener("keydown", (event) => {
        if (event.key in places && !event.altKey && !event.metaKey) {
          event.preventDefault();
          choose(tabs.at(places[event.key] % tabs.length));
        }
      });
    });
    // This also fires when the back button restores a page.
    const restore = () => show(tabs.find((tab) => tab.id === recall("language")) ?? tabs[0]);
    addEventListener("pageshow", (event) => event.persisted && restore());
    restore();
  }

  root.classList.add("scripted");
  root.dataset.theme = recall("theme") ?? "";
  // "interactive" comes before the deferred scripts, so the tabs do not wait for the search index.
  document.addEventListener(
    "readystatechange",
    () => {
      document.getElementById("theme").addEventListener("click", switchTheme);
      setUpTabs([...document.querySelectorAll("[role=tab]")]);
    },
    { once: true },
  );
})();
