// Dragging at the free table: cards and the tops of piles to a zone, and with a mouse a frame round several cards.
(() => {
  const { cards, pick, use, moveTo, arrange, rowOf, zoneOf, isAttached } = freeTable;
  const FAR_ENOUGH = 9;
  const root = document.documentElement;
  let drag = null;
  let endedAt = -1000;

  const under = (event, selector) => document.elementFromPoint(event.clientX, event.clientY)?.closest(selector);
  const isSame = (one, other) => one.dataset.zone === other.dataset.zone && one.dataset.holder === other.dataset.holder;

  function lift() {
    const { card } = drag;
    if (card?.id && !cards().includes(card)) pick([card]);
    drag.ghost = Object.assign(document.createElement("div"), { className: card ? "card ghost" : "frame" });
    if (card) {
      drag.ghost.append(card.querySelector(".face").cloneNode(true));
      drag.ghost.lastElementChild.removeAttribute("id");
      drag.ghost.style.setProperty("--card-w", `${card.getBoundingClientRect().width}px`);
      if (card.id && cards().length > 1) drag.ghost.dataset.count = `×${cards().length}`;
    }
    document.body.append(drag.ghost);
    root.dataset.dragging = "";
  }

  function follow(event) {
    const { ghost, card, x, y } = drag;
    const [left, top] = card ? [event.clientX, event.clientY] : [Math.min(x, event.clientX), Math.min(y, event.clientY)];
    Object.assign(ghost.style, { left: `${left}px`, top: `${top}px` });
    if (!card) Object.assign(ghost.style, { width: `${Math.abs(event.clientX - x)}px`, height: `${Math.abs(event.clientY - y)}px` });
    document.querySelector(".under-drag")?.classList.remove("under-drag");
    if (card) under(event, "[data-zone]")?.classList.add("under-drag");
  }

  // Dropped in its own row, a card goes before the first one that lies after the pointer.
  function reorder(event, moved) {
    const row = rowOf(moved[0]);
    const rest = row.filter((card) => !moved.includes(card));
    const follows = (box) => box.top > event.clientY || (box.bottom > event.clientY && box.left + box.width / 2 > event.clientX);
    const at = rest.findIndex((card) => follows(card.getBoundingClientRect()));
    const order = [...rest];
    order.splice(at < 0 ? rest.length : at, 0, ...row.filter((card) => moved.includes(card)));
    if (order.some((card, place) => card !== row[place])) arrange(order);
    pick([]);
  }

  function drop(event, { card, from, ghost }) {
    const [zone, moved] = [under(event, "[data-zone]"), cards()];
    const host = under(event, "[data-in-play] .card[id]");
    const face_down = event.shiftKey || "";
    if (!card) {
      const frame = ghost.getBoundingClientRect();
      const touches = (box) => box.right > frame.left && box.left < frame.right && box.bottom > frame.top && box.top < frame.bottom;
      pick([...document.querySelectorAll("#table .card[id]")].filter((each) => touches(each.getBoundingClientRect())), event.shiftKey);
    } else if (!zone) {
      pick([]);
    } else if (!card.id) {
      const { zone: origin, holder: seat } = from.dataset;
      const draws = zone.id === "hands" && "mine" in from.dataset;
      if (draws) use({ tool: "draw", zone: origin, seat }, []);
      else if (!isSame(zone, from)) use({ tool: "take", origin, seat, zone: zone.dataset.zone, to_seat: zone.dataset.holder, face_down }, []);
    } else if (moved.length && event.altKey && host && !moved.includes(host)) {
      use({ tool: "attach", host: host.id });
    } else if (moved.length) {
      if (moved.every((each) => zoneOf(each) === zone && !isAttached(each))) reorder(event, moved);
      else moveTo(zone, moved, { face_down });
    }
  }

  function end() {
    drag?.ghost?.remove();
    document.querySelector(".under-drag")?.classList.remove("under-drag");
    delete root.dataset.dragging;
    drag = null;
  }

  document.addEventListener("pointerdown", (event) => {
    end();
    if (event.button || !event.isPrimary || !document.getElementById("bar")) return;
    const card = event.target.closest("[data-zone] .card:not(.vacant)");
    const framing = event.pointerType === "mouse" && event.target.closest(".free-side, #hands") && !event.target.closest("button");
    if (card || framing) drag = { card, from: card && zoneOf(card), x: event.clientX, y: event.clientY };
  });

  document.addEventListener("pointermove", (event) => {
    if (!drag || !event.isPrimary) return;
    if (!drag.ghost && Math.hypot(event.clientX - drag.x, event.clientY - drag.y) < FAR_ENOUGH) return;
    if (drag.card && !drag.ghost && !drag.card.isConnected) return end();
    if (!drag.ghost) lift();
    follow(event);
  });

  document.addEventListener("pointerup", (event) => {
    if (drag?.ghost) {
      drop(event, drag);
      endedAt = event.timeStamp;
    }
    end();
  });

  document.addEventListener("pointercancel", end);
  document.addEventListener("contextmenu", end);
  addEventListener("keydown", (event) => event.key === "Escape" && end(), true);
  // The click that a drag ends in is no tap.
  addEventListener("click", (event) => event.timeStamp - endedAt < 5 && event.stopPropagation(), true);
})();
