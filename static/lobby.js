// The lobby's forms: a refused value leaves its box, and unsent text holds back the start.
(() => {
  const SAY_EVERY = 5000, SEND_AFTER_IDLE = 30000;
  const unsent = new Map(); // each form with unsent text, and when it was last typed in

  const sayTyping = (form) => fetch(form.dataset.typing, { method: "POST" }).catch(() => {});

  function send(form) {
    unsent.delete(form);
    form.requestSubmit();
  }

  document.addEventListener("input", ({ target }) => {
    const form = target.closest("#lobby [data-typing]");
    if (!form) return;
    if (!unsent.has(form)) sayTyping(form);
    unsent.set(form, Date.now());
  });
  document.addEventListener("submit", ({ target }) => unsent.delete(target), true);
  document.addEventListener("focusout", ({ target, relatedTarget }) => {
    const toItsButton = relatedTarget?.form === target.form && relatedTarget?.matches("button");
    if (unsent.has(target.form) && !toItsButton) send(target.form);
  });
  document.addEventListener("visibilitychange", () => document.hidden && [...unsent.keys()].forEach(send));
  setInterval(() => {
    for (const [form, typedAt] of unsent) {
      if (!form.isConnected) unsent.delete(form);
      else if (Date.now() - typedAt > SEND_AFTER_IDLE) send(form);
      else sayTyping(form);
    }
  }, SAY_EVERY);

  document.addEventListener("tefuda:refused", ({ target }) => {
    if (!target.matches("#lobby :is(input, select)")) return;
    if (target.options) for (const option of target.options) option.selected = option.defaultSelected;
    else target.value = target.defaultValue;
  });
})();
