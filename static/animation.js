// Plays what has just happened over the table: the cues in #cues, one after another.
// The table underneath is already up to date, so nothing here holds up an answer. Any tap or key skips ahead.
(() => {
  const MOST_BEHIND = 5000; // ms of cues that may wait, before light ones are dropped and the rest hurry
  const LIGHT = 25, LONGEST_STRIDE = 16;
  const still = matchMedia("(prefers-reduced-motion: reduce)");
  const table = () => document.getElementById("table");
  const all = (selector, within = document) => [...within.querySelectorAll(selector)];
  const stage = document.getElementById("overlay");
  stage.ariaHidden = "true"; // the recap says the same
  let { step, seat } = table()?.dataset ?? {};
  let before = new Map(); // each card and its box just before the page changed, by handle
  let queue = [];
  let playing = null;
  let finished = [];
  let speed = 1;

  const centre = (box) => [box.left + box.width / 2, box.top + box.height / 2];
  const between = (low, value, high) => Math.max(low, Math.min(high, value));
  const handlesOf = (element, end) => element.dataset[end]?.split(" ") ?? [];
  const overlap = (a, b) => Math.max(0, Math.min(a.right, b.right) - Math.max(a.left, b.left)) * Math.max(0, Math.min(a.bottom, b.bottom) - Math.max(a.top, b.top));
  const curtainIsDown = () => Boolean(document.getElementById("curtain")?.getClientRects().length);

  function boxOf(element) {
    const box = element?.getBoundingClientRect();
    return box?.width && box.bottom > 0 && box.top < innerHeight && box.right > 0 && box.left < innerWidth ? box : null;
  }

  function cardsInSight() {
    const found = all("#table [data-handle][id]").map((card) => [card.dataset.handle, { card, box: boxOf(card) }]);
    return new Map(found.filter(([, { box }]) => box));
  }

  // A card where it lies, or else where it last lay, or else its player's plate.
  function locate(element, end, cue) {
    const handles = handlesOf(element, end), gone = element.matches(".gone");
    const now = handles.map((handle) => boxOf(document.querySelector(`#table [data-handle="${handle}"][id]`))).find(Boolean);
    const then = handles.map((handle) => cue.before.get(handle)?.box).find(Boolean);
    const holder = element.dataset[`${end}Seat`];
    return (gone ? then : now ?? then) ?? (holder && boxOf(document.getElementById(`plate-${holder}`) ?? document.getElementById(`side-${holder}`)));
  }

  function drawArrow(arrow, cue) {
    const [from, to] = [locate(arrow, "on", cue), locate(arrow, "to", cue)];
    if (!from || !to) return arrow.remove();
    const [[x, y], [toX, toY]] = [centre(from), centre(to)];
    const length = Math.hypot(toX - x, toY - y);
    Object.assign(arrow.style, { left: `${x}px`, top: `${y}px`, width: `${Math.max(24, length - 10)}px`, rotate: `${Math.atan2(toY - y, toX - x)}rad` });
    return [from, to];
  }

  function drawMark(mark, cue, taken) {
    const box = locate(mark, "on", cue);
    if (!box) return mark.remove();
    if (mark.matches(".gone")) {
      Object.assign(mark.style, { left: `${box.left}px`, top: `${box.top}px`, width: `${box.width}px`, height: `${box.height}px` });
      return box;
    }
    const [x, y] = centre(box), place = `${x} ${y}`, half = mark.offsetWidth / 2 + 4;
    taken.set(place, (taken.get(place) ?? -1) + 1);
    Object.assign(mark.style, { left: `${between(half, x, innerWidth - half)}px`, top: `${Math.max(36, y) + 26 * taken.get(place)}px` });
    return box;
  }

  // The words and the large cards go where they cover least: above all, nothing that can be tapped.
  function placePanel(panel, pointedAt) {
    const board = boxOf(document.getElementById("board")) ?? new DOMRect(0, 0, innerWidth, innerHeight);
    const [width, height] = [panel.offsetWidth, panel.offsetHeight];
    const controls = all("#table :is([data-option], [data-menu])").map(boxOf).filter(Boolean);
    const cards = [...cardsInSight().values()].map(({ box }) => box);
    const covered = (box, others) => others.reduce((sum, other) => sum + overlap(box, other), 0);
    const cost = (box) => 4 * covered(box, controls) + covered(box, pointedAt) + covered(box, cards) / 2;
    const boxes = [0.5, 0, 1].flatMap((across) => [0.5, 0.3, 0.7, 0.12, 0.88].map((down) => new DOMRect(
      between(0, board.left + across * (board.width - width), innerWidth - width),
      between(0, board.top + down * (board.height - height), innerHeight - height), width, height)));
    const best = boxes.reduce((one, other) => (cost(other) < cost(one) ? other : one));
    Object.assign(panel.style, { left: `${best.left}px`, top: `${best.top}px` });
  }

  function lengthOf({ element }) {
    const reading = 25 * (element.querySelector(":scope > p")?.textContent.length ?? 0) * (document.documentElement.lang === "ja" ? 2 : 1);
    const least = element.querySelector(".cue-cards") ? 1300 : element.querySelector(".cue-arrow, .cue-mark") ? 900 : 500;
    return between(least, reading, element.dataset.weight >= LIGHT ? 1800 : 700);
  }

  function show(cue) {
    const { element } = cue, panel = Object.assign(document.createElement("div"), { className: "cue-panel" });
    panel.append(...all(":scope > :is(.cue-cards, p)", element));
    if (still.matches) panel.querySelector(".cue-cards")?.remove();
    element.replaceChildren(panel, ...(still.matches ? [] : element.children));
    stage.replaceChildren(element);
    const taken = new Map();
    const pointedAt = [...all(".cue-arrow", element).flatMap((arrow) => drawArrow(arrow, cue)), ...all(".cue-mark", element).map((mark) => drawMark(mark, cue, taken))];
    placePanel(panel, pointedAt.filter(Boolean));
  }

  function playNext() {
    const waiting = () => queue.reduce((sum, cue) => sum + lengthOf(cue), 0);
    if (waiting() > MOST_BEHIND) queue = queue.filter(({ element }) => element.dataset.weight >= LIGHT);
    if (!queue.length || document.hidden || !table()) return skip();
    const hurry = between(1, waiting() / MOST_BEHIND, 2.5), cue = queue.shift(), length = lengthOf(cue) / hurry / speed;
    stage.style.setProperty("--length", `${length}ms`);
    show(cue);
    playing = setTimeout(playNext, length);
  }

  // Once the frame that shows the new table is done, so that the tap is answered first.
  function start() {
    if (playing || !queue.length || curtainIsDown()) return;
    const mine = (playing = setTimeout(() => {}));
    requestAnimationFrame(() => requestAnimationFrame(() => setTimeout(() => playing === mine && playNext())));
  }

  function skip() {
    clearTimeout(playing);
    [playing, queue] = [null, []];
    stage.replaceChildren();
    for (const done of finished.splice(0)) done();
  }

  function slideCards() {
    for (const [handle, { card, box }] of cardsInSight()) {
      const was = before.get(handle)?.box;
      const [x, y] = was ? [was.left - box.left, was.top - box.top] : [0, 0];
      if (!was) card.animate({ opacity: [0, 1] }, 260);
      // Only what is drawn slides. The button stays where the card has come to lie.
      else if (Math.hypot(x, y) > 40) card.querySelector(".face")?.animate({ transform: [`translate(${x}px, ${y}px)`, "none"] }, { duration: 260, easing: "ease-out" });
    }
  }

  document.addEventListener("tefuda:drawing", () => {
    if (!still.matches) before = cardsInSight();
  });

  document.addEventListener("tefuda:step", () => {
    const [last, lastSeat, isReplay] = [Number(step ?? Infinity), seat, Boolean(document.querySelector("#room.replay"))];
    ({ step, seat } = table().dataset);
    // What was drawn for one seat must not play on after the device has been handed to another.
    if (isReplay || seat !== lastSeat) skip();
    if (!(step > last) || document.hidden || (isReplay && step - last > LONGEST_STRIDE)) return;
    const cues = [...(document.querySelector("#cues template")?.content.children ?? [])].filter((cue) => cue.dataset.at > last);
    queue.push(...cues.map((cue) => ({ element: document.importNode(cue, true), before })));
    speed = isReplay ? Number(document.getElementById("speed").value) : 1;
    if (!still.matches && seat === lastSeat) slideCards();
    start();
  });

  // A tap on a large card only skips: it must not fall through to a card that it has hidden.
  document.addEventListener("pointerdown", (event) => event.target.closest("#overlay, #curtain") || skip(), true);
  document.addEventListener("keydown", (event) => event.target.closest("#curtain, input, textarea") || skip(), true);
  stage.addEventListener("click", skip);
  addEventListener("resize", () => stage.replaceChildren());
  document.addEventListener("click", (event) => {
    if (event.target.closest("#curtain")) start();
    if (!event.target.closest("#recap summary, #recap a, #sheet")) document.getElementById("recap-all")?.removeAttribute("open");
  });

  window.tefudaAnimation = { finished: () => new Promise((done) => (playing ? finished.push(done) : done())) };
})();
