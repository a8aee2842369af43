// A first game's tour: it points at the hand, the question and the race. Of a further game, only the race is new.
(() => {
  const root = document.documentElement;
  const STOPS = ["hand", "question", "race"]; // the hand first, before a tap that was meant to read a card plays it
  let seen = [];
  let game = null;
  let stops = [];
  try {
    seen = JSON.parse(localStorage.getItem("toured")) ?? [];
  } catch {} // storage is switched off, so each page offers it again

  // The table offers the tour during each player's first turn, while it has room to spare.
  function show() {
    const offered = document.getElementById("tour")?.dataset.game;
    if (offered && !game && !seen.includes(offered)) [game, stops] = [offered, seen.length ? ["race"] : STOPS];
    if (offered && stops.length) return Object.assign(root.dataset, { tour: stops[0], tourEnds: stops.length === 1 });
    delete root.dataset.tour;
    if (!game || seen.includes(game)) return;
    stops = [];
    seen.push(game);
    try {
      localStorage.setItem("toured", JSON.stringify(seen));
    } catch {}
  }

  document.addEventListener("click", (event) => {
    if (!event.target.closest("#tour-next")) return;
    stops.shift();
    show();
  });
  document.addEventListener("tefuda:drawn", show);
  show();
})();
