// What this browser prefers. It runs before the page is drawn, and stylesheets read it from <html>.
(() => {
  const root = document.documentElement;
  const usual = { dark: matchMedia("(prefers-color-scheme: dark)").matches, sound: false, curtain: true };

  function stored(name) {
    try {
      return localStorage.getItem(name);
    } catch {
      return null; // storage is switched off, so a choice lasts for this page only
    }
  }

  function showSwitches() {
    for (const control of document.querySelectorAll("[data-preference][role=switch]")) {
      control.setAttribute("aria-checked", root.dataset[control.dataset.preference]);
    }
  }

  for (const name in usual) root.dataset[name] = stored(name) ?? usual[name];

  document.addEventListener("click", (event) => {
    const name = event.target.closest("[data-preference]")?.dataset.preference;
    if (!name) return;
    root.dataset[name] = root.dataset[name] !== "true";
    showSwitches();
    if (stored(name) !== root.dataset[name]) {
      try {
        localStorage.setItem(name, root.dataset[name]);
      } catch {}
    }
  });
  document.addEventListener("DOMContentLoaded", showSwitches);
  document.addEventListener("tefuda:drawn", showSwitches);
})();
