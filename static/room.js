// A live room: the state of its connection, and what follows each push.
(() => {
  const connection = document.getElementById("connection");
  const title = document.title;
  const still = matchMedia("(prefers-reduced-motion: reduce)");
  const table = () => document.getElementById("table");
  let step = table()?.dataset.step;
  let socket = null;
  let hiddenAt = 0;
  let places = new Map();

  const placesOfCards = () =>
    new Map([...document.querySelectorAll(".card[id]")].map((card) => [card.id, card.getBoundingClientRect()]));

  function slideCards() {
    for (const [id, now] of placesOfCards()) {
      const before = places.get(id);
      const [x, y] = before ? [before.left - now.left, before.top - now.top] : [0, 0];
      if (Math.hypot(x, y) > 40) {
        const from = { transform: `translate(${x}px, ${y}px)` };
        document.getElementById(id).querySelector(".face").animate([from, { transform: "none" }], { duration: 260, easing: "ease-out" });
      }
    }
  }

  document.addEventListener("htmx:ws:after:connection", (event) => (socket = event.detail.connection.socket));
  document.addEventListener("htmx:ws:close", () => (connection.dataset.state = "lost"));
  document.addEventListener("htmx:ws:before:message:incoming", () => (places = placesOfCards()));

  document.addEventListener("htmx:ws:after:message:incoming", () => {
    connection.dataset.state = "open";
    // Once a person has touched a select, it no longer follows its markup by itself.
    for (const option of document.querySelectorAll("#lobby option[selected]")) option.selected = true;
    document.title = table()?.dataset.title ? `● ${table().dataset.title} · ${title}` : title;
    if (table()?.dataset.step === step) return;
    if (step === undefined) scrollTo(0, 0);
    step = table()?.dataset.step;
    if (!still.matches) slideCards();
    document.dispatchEvent(new Event("tefuda:step"));
  });

  // The next question can arrive between the two clicks of a double click.
  document.addEventListener("click", (event) => {
    const answer = event.target.closest("[form=answer]");
    if (answer && event.detail > 1) {
      event.preventDefault();
      event.stopPropagation();
    } else if (answer?.name === "concede") {
      for (const menu of document.querySelectorAll("#menu, #menu details")) menu.open = false;
    }
  }, true);

  // A phone that sleeps can lose its socket with no close event, so after a while away, get a new one.
  document.addEventListener("visibilitychange", () => {
    if (document.hidden) hiddenAt = Date.now();
    else if (Date.now() - hiddenAt > 10_000) socket?.dispatchEvent(new CloseEvent("close", { code: 1006 }));
  });
  addEventListener("pageshow", (event) => event.persisted && location.reload());
})();
