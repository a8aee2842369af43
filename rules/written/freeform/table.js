// The free table: picking cards, piles and counters, and sending the tool that a tap or a key stands for.
// What is picked lives here and on <html>, since each push draws the table afresh.
const freeTable = (() => {
  const DOUBLE_TAP = 380;
  const STAYS_PICKED = ["counter", "value", "arrange"];
  const REPEATS = ["counter", "value", "shift", "draw", "next_phase", "more"];
  const root = document.documentElement;
  const one = (selector, within = document) => within.querySelector(selector);
  const all = (selector, within = document) => [...within.querySelectorAll(selector)];
  const byId = (id) => document.getElementById(id);
  const zoneOf = (element) => element.closest("[data-zone]");
  const nothing = () => ({ cards: [], zone: null, thing: null, several: false, attaching: false, more: false });
  let picked = nothing();
  let browsing = null;
  let lastTap = {};
  let lastPressed = null;
  let hovered = null;
  let lastTyped = null; // what the bar's form held for the last tool, which comes back if that is refused

  const form = Object.assign(document.createElement("form"), { hidden: true });
  form.setAttribute("hx-ws:send", "");
  document.body.append(form);
  htmx.process(form);

  const cards = () => picked.cards.map(byId).filter(Boolean);
  const thing = () => picked.thing && byId(picked.thing);
  const rowOf = (card) => all(".card[id]", zoneOf(card)).filter((each) => !isAttached(each));
  const isAttached = (card) => Boolean(card.closest(".attachments"));

  function send(fields) {
    lastTyped = null;
    const request = [...crypto.getRandomValues(new Uint32Array(2))].join("-");
    const input = ([name, value]) => Object.assign(document.createElement("input"), { type: "hidden", name, value });
    form.replaceChildren(...Object.entries({ zone: "", seat: "", ...fields, request }).map(input));
    form.requestSubmit();
  }

  // Naming the zone makes the tool fail, and not act, if somebody has moved the cards meanwhile.
  const naming = (some) => ({ cards: some.map((card) => card.dataset.handle).join(" "), source: zoneOf(some[0]).dataset.zone });

  function moods() {
    const [some, other] = [cards(), thing()];
    if (picked.attaching && some.length) return ["attaching"];
    if (some.length) {
      const zone = zoneOf(some[0]).dataset;
      const lying = "inPlay" in zone ? "in-play" : zone.zone === "hand" && "mine" in zone ? "in-hand" : "in-pile";
      const stance = some.every((card) => card.matches(".rested")) ? "rested" : "ready";
      return ["cards", lying, lying === "in-play" && stance, some.some(isAttached) && "attached", picked.several && "several"];
    }
    if (!other) return ["idle"];
    if (other.dataset.tally) return ["tally"];
    return other.dataset.zone === "hand" ? ["pile", "their-hand"] : ["pile", "stock", `${other.dataset.pile}-stock`];
  }

  function describe() {
    const [line, some] = [byId("picked"), cards()];
    const texts = (selector) => all(selector, some[0]).map((part) => part.textContent.trim());
    const name = some.length > 1 ? line.dataset.several.replace("{count}", some.length) : some.length ? texts(".face-name")[0] ?? line.dataset.unseen : thing()?.dataset.name;
    const rest = some.length > 1 ? some.map((card) => one(".face-name", card)?.textContent).filter(Boolean).join(", ") : some.length ? texts(".face-text > .text").join(" ") || texts(".kinds")[0] : "";
    line.replaceChildren(Object.assign(document.createElement("b"), { textContent: name ?? "" }), ` ${rest ?? ""}`);
  }

  function show() {
    picked.cards = cards().filter((card) => zoneOf(card)?.dataset.zone === picked.zone).map((card) => card.id);
    if (!byId("bar") || !(picked.cards.length || thing())) picked = { ...nothing(), more: picked.more && !picked.zone && !picked.thing };
    if (!byId(browsing)) browsing = null;
    root.dataset.mood = [...moods(), picked.more && "more"].filter(Boolean).join(" ");
    const marked = [...cards(), thing(), byId(browsing)].filter(Boolean);
    for (const each of all("#table .picked")) each.classList.toggle("picked", marked.includes(each));
    for (const each of marked) each.classList.add("picked");
    if (byId("bar")) describe();
  }

  function pick(some, adding = false) {
    const zone = some.length ? zoneOf(some[0]).dataset.zone : null;
    const kept = adding && zone === picked.zone ? picked : nothing();
    const ids = some.filter((card) => zoneOf(card).dataset.zone === zone).map((card) => card.id);
    picked = { ...kept, zone, cards: [...new Set([...kept.cards, ...ids])] };
    show();
  }

  function use(fields, some = cards()) {
    send({ ...(some.length ? naming(some) : {}), ...fields });
    if (!some.length || !STAYS_PICKED.includes(fields.tool)) pick([]);
  }

  function moveTo(zone, some = cards(), fields = {}) {
    use({ tool: "move", zone: zone.dataset.zone, seat: zone.dataset.holder, ...fields }, some);
  }

  // A tray shows its top card first, and the server wants it last.
  function arrange(order) {
    use({ tool: "arrange" }, "tray" in zoneOf(order[0]).dataset ? [...order].reverse() : order);
  }

  function shift(by) {
    const card = cards()[0];
    const neighbour = rowOf(card)[rowOf(card).indexOf(card) + by];
    if (neighbour && !isAttached(card)) arrange(by < 0 ? [card, neighbour] : [neighbour, card]);
  }

  const trayOf = (pile) => byId(`tray-${pile.dataset.zone}-${pile.dataset.holder}`);

  const DOES = {
    "put-down": () => ((browsing = picked.cards.length ? browsing : null), pick([])),
    "pick-all": (button) => pick(all("[data-filterable]:not([hidden]) > .card", zoneOf(button))),
    "pick-hand": () => pick(all("#hands .card")),
    "into-deck": () => trayOf(thing()) && use({ tool: "move", zone: "deck", seat: thing().dataset.holder }, all(".card", trayOf(thing()))),
    close: () => ((browsing = null), pick([])),
    several: () => (picked.several = !picked.several),
    more: () => (picked.more = !picked.more),
    attach: () => Object.assign(picked, { attaching: true, more: false }),
    detach: () => moveTo(zoneOf(cards()[0])),
    shift: (button) => shift(Number(button.dataset.by)),
    read: () => cards().at(-1).dispatchEvent(new MouseEvent("contextmenu", { bubbles: true, cancelable: true })),
  };

  // A control in the bar acts on what is picked, and one that sits on a tray or a counter on that.
  function press(control, typed = {}) {
    const { does, when, key, sure, counted, faceDown, toSeat, ...stated } = control.dataset;
    if (does) return DOES[does](control), show();
    if (sure && !confirm(sure)) return;
    const inBar = control.closest("#bar") && when !== "idle";
    const about = (inBar ? thing() : control.closest("[data-tray], [data-tally]"))?.dataset;
    const fields = { face_down: faceDown ?? "", to_seat: toSeat ?? "", ...stated, ...typed };
    if (counted !== undefined) fields.amount = byId("how-many").value;
    if (about?.tally) Object.assign(fields, { name: about.tally, seat: about.holder });
    else if (about) Object.assign(fields, { [fields.tool === "take" ? "origin" : "zone"]: about.zone, seat: about.holder });
    // Another's open pile is drawn from into one's own hand.
    if (about && fields.tool === "draw" && !("mine" in about)) Object.assign(fields, { tool: "take", origin: about.zone, zone: "hand", to_seat: byId("table").dataset.seat });
    use(fields, inBar ? cards() : []);
  }

  function isSecondTap(element, event) {
    const second = lastTap.id === element.id && event.timeStamp - lastTap.at < DOUBLE_TAP;
    lastTap = second || !event.detail ? {} : { id: element.id, at: event.timeStamp };
    return second;
  }

  function tapCard(card, event) {
    const adding = picked.several || event.shiftKey || event.ctrlKey || event.metaKey;
    const zone = zoneOf(card).dataset;
    if (picked.attaching) return use({ tool: "attach", host: card.id });
    if (isSecondTap(card, event) && !adding) {
      if ("inPlay" in zone) return use({ tool: card.matches(".rested") ? "ready" : "rest" }, [card]);
      if ("mine" in zone) return use(zone.zone === "hand" ? { tool: "play" } : { tool: "move", zone: "hand" }, [card]);
    }
    if (!picked.cards.includes(card.id) || (!adding && picked.cards.length > 1)) return pick([card], adding);
    picked.cards = picked.cards.filter((id) => id !== card.id);
    show();
  }

  function tapPile(pile, event) {
    const { zone, holder, pile: sight } = pile.dataset;
    if (isSecondTap(pile, event) && sight === "closed" && "mine" in pile.dataset) return use({ tool: "draw", zone, seat: holder }, []);
    const again = picked.thing === pile.id;
    picked = { ...nothing(), thing: again ? null : pile.id };
    browsing = again ? null : trayOf(pile)?.id;
    show();
  }

  // The bar changes under the first click of a double click, and the second must not press what is there then.
  function isStray(control, event) {
    const [before, now] = [lastPressed, control.dataset.tool ?? control.dataset.does];
    if (event.detail > 1 && (now !== before || !REPEATS.includes(now))) return true;
    lastPressed = now;
    return false;
  }

  function tap(event) {
    const at = (selector) => event.target.closest(selector);
    const [control, card, pile] = [at("button:is([data-tool], [data-does])"), at(".card[id]"), at("[data-pile]")];
    if (event.detail && document.activeElement.matches("#board, #hands")) document.activeElement.blur();
    if (control || ![card?.id, pile?.id].includes(lastTap.id)) lastTap = {};
    if (at("[data-expand]")) return false;
    if (control) isStray(control, event) || press(control);
    else if (card) tapCard(card, event);
    else if (picked.cards.length && at(".heap, .zone-name")) moveTo(zoneOf(event.target));
    else if (pile && at(".heap, .zone-name, .card")) tapPile(pile, event);
    else if (at(".zone-name")) pick(all(".card[id]", zoneOf(event.target)));
    else if (at(".tally")) (picked = { ...nothing(), thing: picked.thing === at(".tally").id ? null : at(".tally").id }), show();
    else if (at("#board, #hands")) pick([]);
    else return false;
    return true;
  }

  // In the capturing phase, so that a tap picks a card and does not open it.
  document.addEventListener("click", (event) => {
    if (byId("bar") && event.target.closest("#table") && tap(event)) event.stopPropagation();
  }, true);

  document.addEventListener("submit", (event) => {
    if (!event.target.matches("#bar form")) return;
    event.preventDefault();
    const typed = Object.fromEntries(new FormData(event.target));
    press(event.target, typed);
    lastTyped = { id: event.target.getAttribute("id"), typed };
    event.target.reset();
    document.activeElement.blur();
  });

  form.addEventListener("tefuda:refused", () => {
    for (const [name, value] of Object.entries(lastTyped?.typed ?? {})) {
      const field = byId(lastTyped.id)?.elements[name];
      if (field && field.value === field.defaultValue) field.value = value;
    }
  });

  // Only the set's own names are offered: those that a deck list alone has are that player's secret.
  document.addEventListener("focusin", async ({ target }) => {
    if (target.id !== "add-name" || byId("card-names")) return;
    const list = document.body.appendChild(Object.assign(document.createElement("datalist"), { id: "card-names" }));
    const response = await fetch(`${location.pathname}/card-names`);
    if (response.ok) list.append(...(await response.json()).map((name) => new Option(name)));
  });

  document.addEventListener("pointermove", (event) => (hovered = event.pointerType === "mouse" ? [event.clientX, event.clientY] : null));

  function controlFor(key, wanted) {
    const fits = (control) => control.dataset.when.split(" ").some((mood) => wanted.includes(mood));
    return all("#bar [data-key]").find((control) => control.dataset.key === key && fits(control));
  }

  document.addEventListener("keydown", (event) => {
    const busy = event.target.closest("input, select, textarea, dialog") || byId("bar")?.closest("[inert]");
    if (!byId("bar") || busy || event.ctrlKey || event.metaKey || event.altKey) return;
    const key = { "=": "+", Backspace: "Delete" }[event.key] ?? (event.key.length === 1 ? event.key.toLowerCase() : event.key);
    const pointed = event.target.closest(".card[id]") ?? (hovered && document.elementFromPoint(...hovered)?.closest(".card[id]"));
    const lent = pointed && !picked.cards.length && !["m", "Escape"].includes(key) && all("#bar [data-key]").some((each) => each.dataset.key === key);
    if (lent) pick([pointed]);
    const control = controlFor(key, moods()) ?? controlFor(key, ["idle"]);
    if (key === " " && event.target.matches(".card[id]")) tapCard(event.target, { shiftKey: true });
    else if (key === "Escape" && !control) (browsing = null), pick([]);
    else if (control && (!event.repeat || "+-".includes(key))) control.click();
    if (lent && !picked.attaching) pick([]);
    if (!control && !(key === " " && event.target.matches(".card[id]"))) return;
    event.preventDefault();
    event.stopPropagation();
  }, true);

  document.addEventListener("tefuda:drawn", show);
  show();
  return { cards, pick, use, moveTo, arrange, rowOf, zoneOf, isAttached };
})();
