// A closer look at cards, piles and rules, and filtering a list of cards.
(() => {
  function copyOf(part) {
    const copy = part.cloneNode(true);
    copy.removeAttribute("id");
    return copy;
  }

  const zoom = document.getElementById("zoom");
  const sheet = document.getElementById("sheet");
  const sheetBody = document.getElementById("sheet-body");
  let touched = false;

  const element = (tag, fields) => Object.assign(document.createElement(tag), fields);

  // What the signs and numbers on a face stand for.
  function legend(face) {
    const list = element("p", { className: "legend" });
    const said = new Set();
    for (const sign of face.querySelectorAll("[title]")) {
      if (said.has(sign.title) || sign.title === sign.textContent) continue;
      said.add(sign.title);
      const entry = element("span");
      entry.append(element("b"), ` ${sign.title}`);
      entry.firstChild.append(...[...sign.childNodes].map((part) => part.cloneNode(true)));
      list.append(entry);
    }
    return said.size ? [list] : [];
  }

  function enlarged(card) {
    const look = element("div", { className: "look" });
    const copy = element("div", { className: "card" });
    const details = card.querySelector(":scope > .closer").cloneNode(true);
    copy.append(...[...card.querySelectorAll(":scope > :is(.face, .marks)")].map(copyOf));
    details.hidden = false;
    const reason = [...document.querySelectorAll("#reasons > p")].find((each) => each.dataset.barring === card.dataset.barred);
    if (reason) details.prepend(reason.cloneNode(true));
    details.append(...legend(copy));
    look.append(copy, details);
    return look;
  }

  // The cards that a card is attached to, and that are attached to it. Each opens its own sheet.
  function relatives(card) {
    const ids = card.dataset.attached?.split(" ") ?? [];
    const host = document.querySelector(`[data-attached~="${card.dataset.handle}"]`);
    const found = [host, ...ids.map((id) => document.getElementById(id))].filter(Boolean);
    const list = element("div", { className: "relatives tokens" });
    for (const each of found) {
      const opener = element("button", { type: "button", className: each === host ? "card" : "card attached" });
      opener.dataset.opens = each.dataset.handle;
      opener.append(...[...each.querySelectorAll(":scope > :is(.face, .marks)")].map(copyOf));
      list.append(opener);
    }
    return found.length ? [list] : [];
  }

  function openSheet(content) {
    zoom.hidden = true;
    sheetBody.replaceChildren(content);
    htmx.process(sheetBody);
    if (!sheet.open) sheet.showModal();
    sheetBody.querySelector("[autofocus], [data-option]")?.focus({ preventScroll: true });
    sheet.scrollTop = 0;
  }

  async function fetched(url, method = "GET") {
    const response = await fetch(url, { method, headers: { "HX-Request": "true" } });
    const fragment = document.createRange().createContextualFragment(await response.text());
    return response.ok ? fragment : element("p", { className: "problem", textContent: fragment.textContent });
  }

  const announce = (card, look) => document.dispatchEvent(new CustomEvent("tefuda:enlarged", { detail: { card, look } }));

  async function openCard(card) {
    const look = enlarged(card);
    look.append(...relatives(card));
    const only = card.querySelector(":scope > .hit[data-option]")?.cloneNode();
    if (only) {
      only.className = "button primary";
      only.textContent = only.getAttribute("aria-label");
      look.querySelector(".move").replaceWith(only);
    }
    const extras = document.getElementById("card-extras")?.firstElementChild.cloneNode(true);
    for (const button of extras?.children ?? []) button.dataset.sheet += card.dataset.handle;
    if (extras) look.append(extras);
    openSheet(look);
    announce(card, look);
    const barred = look.querySelector("[data-rule]");
    barred?.append(await fetched(barred.dataset.rule));
  }

  function showBeside(card) {
    zoom.hidden = !card || sheet.open;
    if (zoom.hidden) return;
    zoom.replaceChildren(enlarged(card));
    announce(card, zoom.firstChild);
    const box = card.getBoundingClientRect();
    const fitsRight = box.right + zoom.offsetWidth + 20 < innerWidth;
    const floor = card.closest(".hand") ? card.closest(".dock").getBoundingClientRect().top : innerHeight;
    zoom.style.left = `${Math.max(4, fitsRight ? box.right + 12 : box.left - zoom.offsetWidth - 12)}px`;
    zoom.style.top = `${Math.max(4, Math.min(box.top - 60, floor - zoom.offsetHeight - 8))}px`;
  }

  document.addEventListener("pointerdown", (event) => (touched = event.pointerType === "touch"), true);
  document.addEventListener("keydown", () => (touched = false), true);
  document.addEventListener("pointerover", (event) => showBeside(event.pointerType === "mouse" && event.target.closest("[data-card]")));
  document.addEventListener("focusin", (event) => event.target.matches(":focus-visible") && showBeside(event.target.closest("[data-card]")));

  document.addEventListener("click", async (event) => {
    const opener = event.target.closest("[data-sheet]");
    const card = event.target.closest("[data-card]");
    if (event.target === sheet) {
      sheet.close();
    } else if (opener && !event.ctrlKey && !event.metaKey) {
      event.preventDefault();
      const { sheet: url, method, wait } = opener.dataset;
      const waiting = wait && element("p", { className: "muted", role: "status", textContent: wait });
      if (waiting) openSheet(waiting);
      const content = await fetched(url, method);
      if (!waiting || waiting.isConnected) openSheet(content);
    } else if (card && !event.target.matches("[data-option]")) {
      event.preventDefault();
      openCard(card);
    } else if (touched && event.target.closest("#table [title]") && !event.target.closest("a, button")) {
      openSheet(element("p", { textContent: event.target.closest("[title]").title }));
    }
  });

  sheet.addEventListener("click", (event) => {
    const relative = document.getElementById(event.target.closest("[data-opens]")?.dataset.opens);
    if (relative) openCard(relative);
  });

  document.addEventListener("tefuda:read", (event) => openCard(event.target));
  document.addEventListener("tefuda:show", (event) => openSheet(event.detail));

  document.addEventListener("contextmenu", (event) => {
    const card = event.target.closest("[data-card]");
    if (!card) return;
    event.preventDefault();
    openCard(card);
  });

  document.addEventListener("change", async (event) => {
    if (!event.target.matches("[data-card-tools]")) return;
    openSheet(await fetched(`${document.getElementById("open-tools").dataset.sheet}?card=${event.target.value}`));
  });

  function filter(input) {
    const plain = (text) => text.normalize("NFKC").toLowerCase();
    const words = plain(input.value).split(/\s+/);
    for (const item of input.closest("[data-filtered]").querySelectorAll("[data-filterable]")) {
      const face = item.querySelector(".face") ?? item;
      const text = plain(face.textContent + [...face.querySelectorAll("[title]")].map((each) => each.title));
      item.hidden = !words.every((word) => text.includes(word));
    }
  }

  document.addEventListener("input", (event) => event.target.matches("[data-filter]") && filter(event.target));
  document.addEventListener("tefuda:drawn", () => document.querySelectorAll("[data-filter]").forEach(filter));

  document.addEventListener("tefuda:step", () => {
    zoom.hidden = true;
    // A move in the sheet was offered for the step before, and must not answer this one.
    if (sheetBody.querySelector("[data-option]")) sheet.close();
  });
  sheet.addEventListener("close", () => sheet.open || sheetBody.replaceChildren());
})();
