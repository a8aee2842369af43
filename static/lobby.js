// The lobby's forms: a refused value leaves its box, and unsent text holds back the start.
(() => {
  const SAY_EVERY = 5000, SEND_AFTER_IDLE = 30000;
  const unsent = new Map(); // each form, or box without a form, that has unsent text, and when it was last typed in
  const said = new WeakMap(); // for each, the last word to the server, so that they arrive in order

  function say(source, query = "") {
    const post = () => fetch(source.dataset.typing + query, { method: "POST" }).catch(() => {});
    said.set(source, (said.get(source) ?? Promise.resolve()).then(post));
  }

  function send(source) {
    unsent.delete(source);
    if (source.requestSubmit) source.requestSubmit();
    else source.dispatchEvent(new Event("change", { bubbles: true }));
  }

  const sourceOf = (target) => target.closest?.("#lobby [data-typing]");

  document.addEventListener("input", ({ target }) => {
    const source = sourceOf(target);
    if (!source) return;
    if (!unsent.has(source)) say(source);
    unsent.set(source, Date.now());
  });
  for (const name of ["submit", "change"]) document.addEventListener(name, ({ target }) => unsent.delete(target), true);
  document.addEventListener("focusout", ({ target, relatedTarget }) => {
    const source = sourceOf(target);
    const toItsButton = relatedTarget?.form === source && relatedTarget?.matches("button");
    if (unsent.has(source) && !toItsButton) send(source);
  });
  document.addEventListener("visibilitychange", () => document.hidden && [...unsent.keys()].forEach(send));
  setInterval(() => {
    for (const [source, typedAt] of unsent) {
      if (!source.isConnected) unsent.delete(source);
      else if (Date.now() - typedAt > SEND_AFTER_IDLE) send(source);
      else say(source);
    }
  }, SAY_EVERY);

  // A box is done with even when its value is refused, since the value then leaves it.
  for (const name of ["tefuda:accepted", "tefuda:refused"]) {
    document.addEventListener(name, ({ target }) => {
      if (target.matches("input[data-typing]") && !unsent.has(target)) say(target, "?done=true");
    });
  }
  document.addEventListener("tefuda:refused", ({ target }) => {
    if (!target.matches("#lobby :is(input, select)")) return;
    if (target.options) for (const option of target.options) option.selected = option.defaultSelected;
    else target.value = target.defaultValue;
  });
})();
