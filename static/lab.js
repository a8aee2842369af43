// The lab's pages: sorting a table, forms that send themselves, and a word while a game is played again.
(() => {
  const sort = (head) => {
    const body = head.closest("table").tBodies[0];
    const byName = head.cellIndex === 0;
    const sorted = head.getAttribute("aria-sort");
    const rising = sorted ? sorted === "descending" : byName;
    const text = (row) => row.cells[head.cellIndex].textContent.trim();
    const number = (row) => (Number.isNaN(parseFloat(text(row))) ? -1 : parseFloat(text(row)));
    const order = (a, b) => (byName ? text(a).localeCompare(text(b)) : number(a) - number(b));
    for (const each of head.parentElement.cells) each.removeAttribute("aria-sort");
    head.setAttribute("aria-sort", rising ? "ascending" : "descending");
    body.append(...[...body.rows].sort((a, b) => (rising ? order(a, b) : order(b, a))));
  };

  document.addEventListener("click", (event) => {
    const head = event.target.closest("[data-sorts] thead th");
    if (head) sort(head);
  });

  // Another kind of experiment starts from the decks, bots and rules that were chosen for this one.
  document.addEventListener("click", (event) => {
    const link = event.target.closest("a[data-keeps-order]");
    if (!link) return;
    const url = new URL(link.href);
    for (const [name, value] of new FormData(document.getElementById("order"))) {
      if (/^(deck|against|measure|bots|seed|rules|option\..+)$/.test(name)) url.searchParams.set(name, value);
    }
    link.href = url;
  });

  document.addEventListener("change", (event) => event.target.closest("form[data-submits]")?.submit());

  document.addEventListener("submit", (event) => {
    const { confirm: question, wait } = event.target.dataset;
    if (question && !confirm(question)) event.preventDefault();
    if (wait) {
      const toast = Object.assign(document.createElement("p"), { className: "toast said", textContent: wait });
      document.getElementById("notice").replaceChildren(toast);
    }
  });

  addEventListener("pagehide", () => document.getElementById("notice").replaceChildren());
})();
