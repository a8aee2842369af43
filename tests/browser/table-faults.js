// What keeps a table from fitting the window, given the handles of the cards in play.
// A card may be out of sight only under its copy, or folded with its host or with its side.
(inPlay) => {
  const all = selector => [...document.querySelectorAll(selector)];
  const shown = each => each.checkVisibility({ visibilityProperty: true });
  const name = each => `${each.id || each.className} "${each.textContent.trim().slice(0, 20)}"`;
  const cut = each => {
    const box = each.getBoundingClientRect();
    for (let outer = each.parentElement; outer; outer = outer.parentElement) {
      const edge = outer.getBoundingClientRect();
      const spill = Math.max(edge.top - box.top, box.bottom - edge.bottom, edge.left - box.left, box.right - edge.right);
      if (getComputedStyle(outer).overflow !== "visible" && edge.width && spill > 2) return true;
    }
    return box.bottom > innerHeight + 1 || box.right > innerWidth + 1 || box.left < -1;
  };
  const page = document.documentElement;
  const hidden = inPlay.filter(id => {
    const card = document.getElementById(id);
    return !card || !(shown(card) || card.closest(".under, .folds .attachments, .folding > :not(.concerned)"));
  });
  const needed = all("#board .card, .hand.own .card, #prompt, #result, #board .plate, [data-race]").filter(shown);
  const options = all("#table [data-option], #table [data-menu]");
  const small = [];
  const texts = document.createTreeWalker(document.getElementById("table"), NodeFilter.SHOW_TEXT);
  while (texts.nextNode()) {
    const parent = texts.currentNode.parentElement;
    if (!texts.currentNode.data.trim() || !shown(parent)) continue;
    const size = parseFloat(getComputedStyle(parent).fontSize) * (parent.getScreenCTM?.().a ?? 1);
    if (size < 9.95) small.push(`${name(parent)} ${size}`);
  }
  return {
    fit: [
      ...(page.scrollHeight > innerHeight || page.scrollWidth > innerWidth ? ["the page scrolls"] : []),
      ...hidden.map(id => `${id} is not drawn`),
      ...needed.filter(cut).map(each => `${name(each)} is cut off`),
      ...(all("[data-race]").some(shown) ? [] : ["no standing is in sight"]),
      ...(!options.length || options.some(each => shown(each) && !cut(each)) ? [] : ["no answer is in sight"]),
    ],
    text: small,
    targets: all("#table :is(button, a.button, input, [data-handle])")
      .filter(each => shown(each) && getComputedStyle(each).pointerEvents !== "none")
      .map(each => [each, each.getBoundingClientRect()])
      .filter(([, box]) => Math.min(box.width, box.height) < 31.5)
      .map(([each, box]) => `${name(each)} ${box.width}x${box.height}`),
  };
}
