// Using cards and answers by finger or mouse. A tap makes a move that can be undone, and a long press reads a card.
(() => {
  const LONG_PRESS = 450;
  const SLIP = 10; // pixels that a finger may move and still be pressing
  const SETTLING = 400; // for so long, a button that has taken another's place ignores a finger
  const table = () => document.getElementById("table");
  const read = (card) => card.dispatchEvent(new Event("tefuda:read", { bubbles: true }));
  let byTouch = matchMedia("(pointer: coarse)").matches;
  let press = null;
  let asked = null;
  let buttons = [];

  // By option id, whether it is final and what it would do. They are fetched once for each step.
  function previews() {
    const step = table()?.dataset.step;
    if (!document.querySelector("#table .card [data-option]")) return Promise.resolve({});
    if (asked?.step !== step) {
      const url = `${location.pathname}/previews?step=${step}&lang=${document.documentElement.lang}`;
      const found = fetch(url, { signal: AbortSignal.timeout(3000) }).then((response) => response.json());
      asked = { step, found: found.catch(() => ({})) };
    }
    return asked.found;
  }

  // A final move is shown first, and so is one about which nothing could be found out.
  async function tap(card, hit) {
    const { step } = table().dataset;
    const { option } = hit.dataset;
    const preview = (await previews())[option];
    if (step !== table().dataset.step || option !== hit.dataset.option) return;
    if (preview && !preview.final) hit.form.requestSubmit(hit);
    else read(card);
  }

  function settle(button) {
    button.setAttribute("aria-disabled", "true");
    setTimeout(() => button.removeAttribute("aria-disabled"), SETTLING);
  }

  function guardButtons() {
    const now = [...document.querySelectorAll("#prompt [data-option]")].reverse();
    const meanings = now.map((button) => button.dataset.option + button.textContent);
    for (const [place, button] of now.entries()) {
      if (byTouch && buttons.length && buttons[place] !== meanings[place]) settle(button);
    }
    buttons = meanings;
  }

  function prepare() {
    guardButtons();
    if (byTouch) previews();
  }

  document.addEventListener("pointerdown", (event) => {
    clearTimeout(press?.timer);
    byTouch = event.pointerType !== "mouse";
    press = { x: event.clientX, y: event.clientY, step: table()?.dataset.step };
    const card = byTouch && event.target.closest("#table [data-card]");
    if (!card) return;
    press.timer = setTimeout(() => {
      press.isLong = true;
      if (card.isConnected) read(card);
    }, LONG_PRESS);
  }, true);
  document.addEventListener("pointermove", (event) => {
    if (press && Math.hypot(event.clientX - press.x, event.clientY - press.y) > SLIP) clearTimeout(press.timer);
  }, true);
  for (const end of ["pointerup", "pointercancel"]) document.addEventListener(end, () => clearTimeout(press?.timer), true);

  // Android makes a long press into this event, which opens the card just as well. It may come first or second.
  document.addEventListener("contextmenu", (event) => {
    if (!press?.timer) return;
    clearTimeout(press.timer);
    if (press.isLong) event.preventDefault();
    press.isLong = true;
  }, true);

  document.addEventListener("click", (event) => {
    if (!byTouch || !event.detail) return; // a mouse has read the card by pointing, and keys are deliberate
    const answer = event.target.closest("[form=answer]");
    const hasChanged = answer && (answer.matches("[aria-disabled]") || (answer.dataset.option && press?.step !== table()?.dataset.step));
    const card = answer?.dataset.option && answer.closest("#table [data-card]");
    if (!(press?.isLong || hasChanged || card)) return;
    event.preventDefault();
    event.stopPropagation();
    if (card && !press?.isLong && !hasChanged) tap(card, answer);
  }, true);

  // A card has been enlarged, in the sheet or beside the mouse. Each of its moves gets what it would do.
  document.addEventListener("tefuda:enlarged", async ({ detail: { card, look } }) => {
    if (!card.matches(".lit")) return;
    if (byTouch) look.querySelectorAll("[data-option]").forEach(settle);
    const only = card.querySelector(":scope > [data-option]")?.dataset.option;
    const found = await previews();
    for (const move of look.querySelectorAll("[data-option], .move")) {
      move.insertAdjacentHTML("afterend", found[move.dataset.option ?? only]?.html ?? "");
    }
  });

  document.addEventListener("tefuda:drawn", prepare);
  prepare();
})();
