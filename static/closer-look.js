// A closer look at cards, piles and rules, and filtering a list of cards.
(() => {
  const zoom = document.getElementById("zoom");
  const sheet = document.getElementById("sheet");
  const sheetBody = document.getElementById("sheet-body");
  let touched = false;

  function enlarged(card) {
    const look = document.createElement("div");
    const copy = document.createElement("div");
    const details = card.querySelector(":scope > .closer").cloneNode(true);
    look.className = "look";
    copy.className = "card";
    copy.append(...[...card.querySelectorAll(":scope > :is(.face, .marks)")].map((part) => part.cloneNode(true)));
    details.hidden = false;
    look.append(copy, details);
    return look;
  }

  function openSheet(content) {
    zoom.hidden = true;
    sheetBody.replaceChildren(content);
    if (!sheet.open) sheet.showModal();
  }

  async function fetched(url) {
    const response = await fetch(url, { headers: { "HX-Request": "true" } });
    return document.createRange().createContextualFragment(await response.text());
  }

  async function openCard(card) {
    const look = enlarged(card);
    const only = card.querySelector(":scope > .hit[data-option]")?.cloneNode();
    if (only) {
      only.className = "button primary";
      only.textContent = only.getAttribute("aria-label");
      look.querySelector(".move").replaceWith(only);
    }
    openSheet(look);
    const barred = look.querySelector("[data-rule]");
    barred?.append(await fetched(barred.dataset.rule));
  }

  document.addEventListener("pointerdown", (event) => (touched = event.pointerType === "touch"), true);
  document.addEventListener("keydown", () => (touched = false), true);

  document.addEventListener("pointerover", (event) => {
    const card = event.pointerType === "mouse" && !sheet.open && event.target.closest("[data-card]");
    zoom.hidden = !card;
    if (!card) return;
    zoom.replaceChildren(enlarged(card));
    const box = card.getBoundingClientRect();
    const fitsRight = box.right + zoom.offsetWidth + 20 < innerWidth;
    const floor = card.closest(".hand") ? card.closest(".dock").getBoundingClientRect().top : innerHeight;
    zoom.style.left = `${Math.max(4, fitsRight ? box.right + 12 : box.left - zoom.offsetWidth - 12)}px`;
    zoom.style.top = `${Math.max(4, Math.min(box.top - 60, floor - zoom.offsetHeight - 8))}px`;
  });

  document.addEventListener("click", async (event) => {
    const opener = event.target.closest("[data-sheet]");
    const card = event.target.closest("[data-card]");
    if (event.target === sheet) {
      sheet.close();
    } else if (opener && !event.ctrlKey && !event.metaKey) {
      event.preventDefault();
      openSheet(await fetched(opener.dataset.sheet));
    } else if (card && !sheet.open && (touched || !event.target.matches("[data-option]"))) {
      // A finger cannot hover, so its first tap reads the card and offers its moves.
      event.preventDefault();
      openCard(card);
    }
  });

  function filter(input) {
    const plain = (text) => text.normalize("NFKC").toLowerCase();
    const words = plain(input.value).split(/\s+/);
    for (const item of input.closest("[data-filtered]").querySelectorAll("[data-filterable]")) {
      const face = item.querySelector(".face");
      const text = plain(face.textContent + [...face.querySelectorAll("[title]")].map((each) => each.title));
      item.hidden = !words.every((word) => text.includes(word));
    }
  }

  document.addEventListener("input", (event) => event.target.matches("[data-filter]") && filter(event.target));

  document.addEventListener("tefuda:step", () => {
    zoom.hidden = true;
    // A move in the sheet was offered for the step before, and must not answer this one.
    if (sheetBody.querySelector("[data-option]")) sheet.close();
  });
  document.addEventListener("htmx:ws:after:message:incoming", () => document.querySelectorAll("[data-filter]").forEach(filter));
  sheet.addEventListener("close", () => sheet.open || sheetBody.replaceChildren());
})();
