// The print page: fits each card's text to its face, and names the cards whose print is too small.
(() => {
  const sheets = document.getElementById("sheets");
  document.querySelector("[data-prints]").addEventListener("click", () => print());
  if (!sheets?.firstElementChild) return;

  const POINT = 96 / 72;
  const LEAST = 6.5 * POINT;
  const sizeOf = (element) => parseFloat(getComputedStyle(element).fontSize);
  const steps = (from, to, count) => Array.from({ length: count }, (_, at) => from + ((to - from) * (at + 1)) / count);

  // The parts of a face that hold letters of their own.
  const lettered = (face) =>
    [...face.querySelectorAll(":not(svg, svg *)")].filter((part) => part.offsetWidth && [...part.childNodes].some((node) => node.data?.trim()));

  // The settings to try, best first, in the order of `text_size` in card_text.py. `picture` is the height
  // to leave it. `scale` shrinks the name and the numbers, which give way before text is too small.
  function settingsFor(face) {
    const em = sizeOf(face);
    const largest = Math.max(LEAST, em * (face.matches(".any") ? 0.86 : 0.72));
    const own = face.querySelector(".face-art.own");
    const easy = Math.max(LEAST, em * (own ? 0.46 : 0.54));
    const picture = sheets.matches(".low-ink") ? 0 : em * (own ? 3.5 : 2.6);
    return [
      ...[largest, ...steps(largest, easy, 12)].map((text) => ({ text, picture, scale: 1 })),
      ...[1, ...steps(1, 0.85, 3)].map((scale) => ({ text: easy, picture: 0, scale })),
      ...steps(easy, LEAST, 16).map((text) => ({ text, picture: 0, scale: 0.85 })),
      ...steps(0.85, 0.6, 5).map((scale) => ({ text: LEAST, picture: 0, scale })),
      ...steps(LEAST, 2 * POINT, 25).map((text) => ({ text, picture: 0, scale: 0.6 })),
    ];
  }

  function apply(face, { text, scale }) {
    face.style.setProperty("--fitted", `${text}px`);
    face.style.setProperty("--least", `${Math.min(text, LEAST)}px`);
    face.style.setProperty("--scale", scale);
  }

  function fits(face, { picture }) {
    const [art, text] = [".face-art", ".face-text"].map((selector) => face.querySelector(selector));
    const floor = face.clientHeight - parseFloat(getComputedStyle(face).paddingBottom);
    const inside = (part) => getComputedStyle(part).position === "absolute" || part.offsetTop + part.offsetHeight <= floor + 1;
    const uncut = (part) => !part || (part.scrollHeight <= part.clientHeight + 1 && part.scrollWidth <= part.clientWidth + 1);
    return (
      [...face.children].every(inside) && uncut(text) && face.scrollWidth <= face.clientWidth + 1 &&
      (!art || (art.offsetHeight >= picture && (!art.querySelector(".face-tags") || uncut(art))))
    );
  }

  // Every face is changed before any is measured, so that each round lays the page out once.
  function fitAll(faces) {
    const ratios = faces.flatMap(lettered).map((part) => [part, sizeOf(part) / sizeOf(part.parentElement)]);
    const searches = faces.map((face) => ({ face, settings: settingsFor(face), low: 0 }));
    for (const [part, ratio] of ratios) part.style.fontSize = `max(${ratio}em, var(--least))`;
    for (const each of searches) each.high = each.settings.length - 1;
    const middle = (each) => (each.low + each.high) >> 1;
    for (let open; (open = searches.filter((each) => each.low < each.high)).length; ) {
      for (const each of open) apply(each.face, each.settings[middle(each)]);
      for (const each of open) {
        if (fits(each.face, each.settings[middle(each)])) each.high = middle(each);
        else each.low = middle(each) + 1;
      }
    }
    for (const each of searches) apply(each.face, each.settings[each.low]);
  }

  function warn(faces) {
    const warning = document.getElementById("small-print");
    const items = new Map();
    for (const face of faces) {
      const least = Math.min(...lettered(face).map(sizeOf));
      const whole = fits(face, { picture: 0 });
      if (whole && least > LEAST - 0.01) continue;
      const { name, editor } = face.parentElement.dataset;
      const item = document.createElement("li");
      const link = Object.assign(document.createElement("a"), { textContent: name }, editor && { href: editor });
      item.append(link, ` (${whole ? `${Math.floor((10 * least) / POINT) / 10} pt` : warning.dataset.cut})`);
      items.set(editor ?? name, item);
    }
    warning.querySelector("ul").replaceChildren(...items.values());
    warning.hidden = !items.size;
  }

  function zoom() {
    const paper = sheets.querySelector(".paper");
    const across = sheets.matches(".turned") ? paper.offsetHeight : paper.offsetWidth;
    sheets.style.setProperty("--zoom", Math.min(1, (sheets.clientWidth - 16) / across));
  }

  zoom();
  addEventListener("resize", zoom);
  // An icon has no width until it has loaded.
  const icons = [...sheets.querySelectorAll(".text-icon")].map((icon) => icon.decode());
  Promise.allSettled([document.fonts.ready, ...icons]).then(() => {
    const faces = [...sheets.querySelectorAll(".fronts .face:not(:has(.whole-face))")];
    fitAll(faces);
    warn(faces);
    sheets.dataset.fitted = "";
  });
})();
