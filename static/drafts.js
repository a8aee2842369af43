// Keeps what is typed in a <form data-draft="name"> until the server accepts it: through a redrawing,
// a closed sheet, a reload and a visit to another page. A draft lasts as long as its browser tab.
(() => {
  const keyOf = (form) => `draft ${form.dataset.draft}`;
  const fieldsOf = (form) => [...form.querySelectorAll("textarea, select, input:not([type=hidden])")];

  function restore() {
    for (const form of document.querySelectorAll("form[data-draft]")) {
      const draft = JSON.parse(sessionStorage.getItem(keyOf(form)));
      if (!draft) continue;
      for (const field of fieldsOf(form)) {
        const { value = field.value, label } = draft[field.name] ?? {};
        if (field.value === value) continue;
        // A card that was picked may be out of sight at the step now on show.
        if (field.options && ![...field.options].some((each) => each.value === value)) field.add(new Option(label, value));
        field.value = value;
        form.closest("details")?.setAttribute("open", "");
      }
    }
  }

  document.addEventListener("input", ({ target: { form } }) => {
    if (!form?.dataset.draft) return;
    const draft = fieldsOf(form).map((field) => [field.name, { value: field.value, label: field.selectedOptions?.[0].text }]);
    sessionStorage.setItem(keyOf(form), JSON.stringify(Object.fromEntries(draft)));
  });
  for (const name of ["tefuda:accepted", "reset"]) {
    document.addEventListener(name, ({ target }) => target.dataset.draft && sessionStorage.removeItem(keyOf(target)));
  }
  document.addEventListener("reset", ({ target }) => target.dataset.draft && target.closest("details")?.removeAttribute("open"));
  document.addEventListener("tefuda:step", restore);
  new MutationObserver(restore).observe(document.getElementById("sheet-body"), { childList: true });
  restore();
})();
