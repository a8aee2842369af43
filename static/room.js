// A live table: showing what has changed, saying when it is your move, and guarding what is sent.
(() => {
  const DOUBLE_CLICK = 700;
  const root = document.documentElement;
  const title = document.title;
  const table = () => document.getElementById("table");
  const cards = () => [...document.querySelectorAll(".card[id]")];
  let step = table()?.dataset.step;
  let wasAsked = Boolean(table()?.dataset.title);
  let lastAnswer = null;
  let answeredAt = 0;
  let remarksSeen = Number(document.querySelector("#remarks p:last-child")?.dataset.number ?? 0);
  let pileToOpen = null;
  let audio = null;

  function markChanges() {
    if (!lastAnswer || lastAnswer.seat !== table().dataset.seat) return;
    for (const card of cards()) card.classList.toggle("changed", lastAnswer.cards.get(card.id) !== card.dataset.card);
    for (const entry of document.querySelectorAll("#log li")) {
      entry.classList.toggle("changed", Number(entry.id.split("-")[1]) > lastAnswer.step);
    }
  }

  // Nothing behind the curtain may be reached, by keyboard either.
  function guardCurtain() {
    const curtain = document.getElementById("curtain");
    const down = Boolean(curtain) && getComputedStyle(curtain).display !== "none";
    for (const part of document.querySelectorAll(".masthead, .side, #table > :not(#curtain)")) part.inert = down;
    if (down && !curtain.contains(document.activeElement)) {
      document.getElementById("sheet").close();
      curtain.querySelector("[data-lift]").focus();
    }
  }

  // On a phone the chat is in the drawer, so each new line also shows for a moment on top, unless it is known to the viewer.
  function showNewRemark() {
    const newest = document.querySelector("#remarks p:last-child");
    const number = Number(newest?.dataset.number ?? 0);
    if (number > remarksSeen && !("known" in newest.dataset) && getComputedStyle(newest).visibility === "hidden") {
      root.dataset.unread = "";
      const toast = Object.assign(document.createElement("p"), { className: "toast said" });
      toast.append(...newest.cloneNode(true).childNodes);
      document.getElementById("notice").replaceChildren(toast);
    }
    remarksSeen = number;
  }

  // A touch screen shows no tooltip, so Hold explains itself the first time that it is lit or on.
  // On a device that is passed around, that could tell the next player of a card.
  let holdIsExplained = !matchMedia("(pointer: coarse)").matches;
  function explainHold() {
    const hold = document.querySelector("#hold:is(.useful, [aria-pressed=true])");
    if (!hold || holdIsExplained || document.getElementById("curtain")) return;
    holdIsExplained = true;
    const toast = Object.assign(document.createElement("p"), { className: "toast said" });
    toast.append(Object.assign(document.createElement("b"), { textContent: hold.textContent }), " ", hold.title);
    document.getElementById("notice").append(toast);
  }

  function chime() {
    if (root.dataset.sound !== "true" || !audio) return;
    const tone = new OscillatorNode(audio, { frequency: 880, type: "triangle" });
    const volume = new GainNode(audio, { gain: 0.25 });
    volume.gain.exponentialRampToValueAtTime(0.001, audio.currentTime + 0.4);
    tone.connect(volume).connect(audio.destination);
    tone.start();
    tone.stop(audio.currentTime + 0.4);
  }

  // A seat's token must not stay in the address bar, from where it might be copied to invite somebody.
  if (new URLSearchParams(location.search).has("seat")) history.replaceState(null, "", location.pathname);

  guardCurtain();

  document.addEventListener("tefuda:drawn", () => {
    // Once a person has touched a select, it no longer follows its markup by itself.
    for (const option of document.querySelectorAll("#lobby option[selected]")) option.selected = true;
    document.body.classList.toggle("at-table", Boolean(table()));
    if (!table()) return;
    const call = table().dataset.title;
    document.title = call ? `● ${call} · ${title}` : title;
    if (call && !wasAsked) chime();
    wasAsked = Boolean(call);
    markChanges();
    guardCurtain();
    showNewRemark();
    explainHold();
    if (table().dataset.step === step) return;
    if (step === undefined) scrollTo(0, 0);
    step = table().dataset.step;
    document.dispatchEvent(new Event("tefuda:step"));
    // A look that was declined, or has lapsed, leaves no line in the log.
    const looked = pileToOpen && document.querySelector(`#logged-${step} [data-look]`) && document.querySelector(`#board [data-sheet$="${pileToOpen}"]`);
    pileToOpen = null;
    looked?.click();
  });

  document.addEventListener("click", (event) => {
    const answer = event.target.closest("[form=answer]");
    if (answer && event.detail > 1 && event.timeStamp - answeredAt < DOUBLE_CLICK) {
      // The next question can arrive between the two clicks of a double click.
      event.preventDefault();
      event.stopPropagation();
    } else if (answer) {
      answeredAt = event.timeStamp;
    }
    const curtain = event.target.closest("[data-lift]");
    if (curtain) root.dataset.lifted = curtain.dataset.lift;
  }, true);

  document.addEventListener("click", guardCurtain);

  // A browser lets a page make sound only once its user has done something.
  document.addEventListener("click", () => {
    if (root.dataset.sound === "true") (audio ??= new AudioContext()).resume();
  });

  document.addEventListener("submit", (event) => {
    if (event.submitter?.dataset.option) {
      const looks = new Map(cards().map((card) => [card.id, card.dataset.card]));
      lastAnswer = { step: Number(step), seat: table().dataset.seat, cards: looks };
    }
    if (event.submitter?.closest("#menu [data-closes]")) {
      for (const menu of document.querySelectorAll("#menu details")) menu.open = false;
    }
  }, true);

  document.addEventListener("tefuda:sent", (event) => {
    const { tool, zone, seat } = event.target.elements;
    if (tool?.value === "look") pileToOpen = `zone=${zone.value}&holder=${seat.value}`;
  });

  // The Enter that confirms a Japanese word must not send the line. Safari tells of it only by key code 229.
  document.addEventListener("keydown", (event) => {
    if (event.key === "Enter" && (event.isComposing || event.keyCode === 229)) event.preventDefault();
  });
})();
