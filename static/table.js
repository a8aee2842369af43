// A table on a phone: its drawer, its folded opponents, and the details that it leaves to the sheet.
// What is open is kept on <html>, since a push draws the table afresh.
(() => {
  const root = document.documentElement;
  const concerned = () => [...document.querySelectorAll(".folding > :is(.concerned, .in-focus)")].map((side) => side.id + side.className).join();
  let concernedWhenOpened = null;

  function showDrawer(open) {
    root.toggleAttribute("data-drawer", open);
    if (open) delete root.dataset.unread;
  }

  function expand(part) {
    const side = part.closest(".folding > .player-side");
    if (side?.querySelector(":scope > :not(.plate)")?.offsetParent === null) {
      root.dataset.opened = side.dataset.seat;
      concernedWhenOpened = concerned();
      return;
    }
    const copy = part.cloneNode(true);
    copy.classList.add("expanded");
    for (const each of copy.querySelectorAll("[data-expand], .hit")) each.remove();
    for (const each of [copy, ...copy.querySelectorAll("[id]")]) each.removeAttribute("id");
    document.dispatchEvent(new CustomEvent("tefuda:show", { detail: copy }));
  }

  document.addEventListener("click", ({ target }) => {
    if (target.closest("#open-drawer")) showDrawer(true);
    else if (target.matches(".playing") || target.closest("#menu button:is([data-closes], [hx-post])")) showDrawer(false);
    else if (target.closest("[data-expand]")) expand(target.closest("[data-expand]").parentElement);
  });

  document.addEventListener("submit", ({ target }) => target.closest("[data-closes], .tool") && showDrawer(false));
  document.addEventListener("keydown", (event) => event.key === "Escape" && !event.target.closest("dialog") && showDrawer(false));

  document.addEventListener("tefuda:step", () => {
    if (root.dataset.opened && concerned() !== concernedWhenOpened) delete root.dataset.opened;
  });
})();
