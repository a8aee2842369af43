// Playing by keyboard: left and right go through the answers, and up and down through every card in sight.
(() => {
  const SHORTCUTS = { p: "#prompt [data-option=pass]", h: "#hold", u: "#undo", t: "#open-tools", f: "#open-flag" };
  const inSight = (selector) => [...document.querySelectorAll(selector)].filter((each) => each.offsetParent);
  const answers = () => inSight("#table :is([data-option], [data-menu])");
  const allCards = () => inSight("#table [data-card]").map((card) => card.querySelector(":scope > .hit") ?? card);
  let byKeyboard = false;

  function moveFocus(among, by) {
    const at = among.indexOf(document.activeElement);
    const next = among.at(at < 0 ? Math.min(by, 0) : (at + by) % among.length);
    if (next && !next.matches("button")) next.tabIndex = -1;
    next?.focus();
  }

  document.addEventListener("pointerdown", () => (byKeyboard = false), true);

  document.addEventListener("keydown", (event) => {
    const busy = event.target.closest("input, select, textarea, dialog, #log, #remarks") || inSight(".curtain > *").length;
    if (busy || event.ctrlKey || event.metaKey || event.altKey) return;
    byKeyboard = true;
    const way = { ArrowRight: [answers, 1], ArrowLeft: [answers, -1], ArrowDown: [allCards, 1], ArrowUp: [allCards, -1] }[event.key];
    const card = event.target.closest("[data-card]");
    if (event.repeat && !way && event.key !== "Tab") event.preventDefault(); // a held key must not answer the next question too
    else if (way) moveFocus(way[0](), way[1]);
    else if (card && (event.key === "i" || (event.key === "Enter" && card === event.target))) card.click();
    else if (event.key in SHORTCUTS) document.querySelector(SHORTCUTS[event.key])?.click();
    else return;
    event.preventDefault();
  });

  // The answer that had the focus is gone at the next question.
  document.addEventListener("tefuda:step", () => {
    const focus = document.activeElement;
    if (byKeyboard && !focus.closest("input, textarea, dialog[open]") && !answers().includes(focus)) answers()[0]?.focus();
  });
})();
