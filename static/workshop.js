// The workshop's forms: the card editor, the deck builder, dropping art, and a table's set-up.
(() => {
  document.addEventListener("change", (event) => event.target.matches("[data-submits]") && event.target.form.requestSubmit());

  function setUpEditor(editor) {
    const changed = (field) => field.dispatchEvent(new Event("input", { bubbles: true }));

    function showFieldsOfType() {
      for (const field of editor.querySelectorAll("[data-types]")) {
        field.hidden = field.dataset.types !== "" && !field.dataset.types.split(" ").includes(editor.elements.type.value);
      }
    }

    async function complete(area) {
      const typed = area.value.slice(0, area.selectionStart);
      const lineStart = typed.lastIndexOf("\n") + 1;
      const response = await fetch(`${editor.dataset.complete}&${new URLSearchParams({ line: typed.slice(lineStart) })}`);
      const { start, words } = await response.json();
      if (typed !== area.value.slice(0, area.selectionStart)) return;
      const offer = (word) => {
        const button = Object.assign(document.createElement("button"), { type: "button", className: "button", textContent: word });
        button.addEventListener("click", () => {
          area.setRangeText(word + (/[\w:,]$/.test(word) && /^[ -~]*$/.test(typed.slice(lineStart)) ? " " : ""), lineStart + start, typed.length, "end");
          area.focus();
          changed(area);
        });
        return button;
      };
      area.closest(".effect").querySelector(".completions").replaceChildren(...words.map(offer));
    }

    for (const name of ["input", "focusin"]) {
      editor.addEventListener(name, (event) => event.target.matches("[data-effect]") && !event.isComposing && complete(event.target));
    }
    editor.addEventListener("compositionend", (event) => event.target.matches("[data-effect]") && complete(event.target));
    editor.addEventListener("change", ({ target }) => {
      showFieldsOfType();
      if (!target.matches("[data-inserts]")) return;
      const area = target.closest(".effect").querySelector("textarea");
      area.value = `${area.value.trimEnd()}\n${target.value}`.trimStart();
      target.value = "";
      changed(area);
    });
    showFieldsOfType();

    // A repair holds whole cells, so one that is older than the last keystroke would undo it.
    editor.addEventListener("input", () => editor.querySelectorAll(".fields .repair button").forEach((button) => (button.disabled = true)));
    editor.addEventListener("click", ({ target }) => {
      const cells = Object.entries(JSON.parse(target.closest("[data-cells]")?.dataset.cells ?? "{}"));
      for (const [name, text] of cells) {
        const field = Object.assign(editor.querySelector(`[data-cell="${CSS.escape(name)}"]`), { value: text });
        field.focus();
        changed(field);
      }
    });

    // While what is typed cannot be read, the last faces that could be stay in sight, faded.
    let faces = [];
    function keepFaces() {
      const row = editor.querySelector("#proof > .row");
      if (row.children.length) return (faces = [...row.children]);
      Object.assign(row, { className: "row outdated", ariaHidden: "true" }).append(...faces);
    }

    // Each problem that the proof lists marks its field, and shows under it with its repairs.
    function markFields() {
      keepFaces();
      const problems = [...editor.querySelectorAll("#proof .problem")];
      editor.querySelectorAll(".fields :is(.problem, .repair)").forEach((note) => note.remove());
      for (const repair of editor.querySelectorAll("#proof .repair")) {
        const field = editor.querySelector(`[data-cell="${CSS.escape(repair.dataset.column)}"]`);
        field.closest(".effect").querySelector(".completions").before(Object.assign(repair.cloneNode(true), { hidden: false }));
      }
      for (const field of editor.querySelectorAll("[data-cell]")) {
        const own = problems.filter((each) => each.dataset.column === field.dataset.cell);
        field.setAttribute("aria-invalid", own.length > 0);
        field.setAttribute("aria-describedby", own.map((each) => each.id).join(" "));
        field.after(...own.map((each) => Object.assign(each.lastElementChild.cloneNode(true), { className: "problem", ariaHidden: "true" })));
        if (field.offsetParent) own.forEach((each) => each.classList.add("at-its-field"));
      }
    }
    new MutationObserver(markFields).observe(editor.querySelector(".proofs"), { childList: true });
    markFields();
    editor.querySelector("[aria-invalid=true]")?.focus();
  }

  // Each change is made to the list that the one before it returned, so quick clicks add up.
  function setUpBuilder(form) {
    let queue = Promise.resolve();
    form.addEventListener("submit", (event) => {
      event.preventDefault();
      const button = event.submitter;
      const pressed = button ? { [button.name]: button.value, ...button.dataset } : {};
      queue = queue.catch(() => {}).then(async () => {
        const body = new FormData(form);
        for (const [name, value] of Object.entries(pressed)) body.set(name, value);
        form.elements.file.value = "";
        const response = await fetch(form.getAttribute("action"), { method: "POST", body, headers: { "HX-Request": "true" } });
        await htmx.swap({ sourceElement: form, target: form, swap: "none", text: await response.text() });
      });
    });
    form.addEventListener("keydown", (event) => event.key === "Enter" && event.target.matches("input[name=name]") && event.preventDefault());
  }

  function setUpArt(form) {
    const read = (start) => new Promise((done, fail) => start(done, fail));

    async function filesIn(entry) {
      if (entry.isFile) return [await read((...ends) => entry.file(...ends))];
      const reader = entry.createReader();
      const files = [];
      for (let batch; (batch = await read((...ends) => reader.readEntries(...ends))).length; ) {
        files.push(...(await Promise.all(batch.map(filesIn))).flat());
      }
      return files;
    }

    form.addEventListener("dragover", (event) => event.preventDefault());
    form.addEventListener("drop", async (event) => {
      event.preventDefault();
      const entries = [...event.dataTransfer.items].map((item) => item.webkitGetAsEntry()).filter(Boolean);
      const files = new DataTransfer();
      for (const file of (await Promise.all(entries.map(filesIn))).flat()) files.items.add(file);
      form.querySelector("input[type=file]").files = files.files;
      form.requestSubmit();
    });
  }

  function setUpDesign(form) {
    form.addEventListener("click", ({ target }) => {
      const [does, row] = [target.dataset.row, target.closest(".design-row")];
      const rows = does && target.closest(".panel").querySelector("[data-rows]");
      if (does === "add") {
        rows.append(target.closest(".panel").querySelector("template").content.cloneNode(true));
        rows.lastElementChild.querySelector(".field input").focus();
      }
      if (does === "remove") row.remove();
      if (does === "up" && row.previousElementSibling?.matches(".design-row")) row.after(row.previousElementSibling);
      if (does) rows.dispatchEvent(new Event("input", { bubbles: true }));
    });
  }

  // Leaving the editor or the builder with work unsaved asks first.
  let unsaved = Boolean(document.querySelector(".problem[role=alert] ~ :is(.editor, .design)"));
  document.addEventListener("input", (event) => (unsaved ||= Boolean(event.target.form?.matches(":is(.editor, .design):has([name=note]), #deck") ?? event.target.closest(".design:has([name=note])"))));
  document.addEventListener("submit", (event) => (unsaved ||= event.target.id === "deck" && event.submitter?.name !== "deal"));
  document.addEventListener("tefuda:accepted", (event) => (unsaved &&= !event.target.matches(".editor, .design, #deck button[hx-post]")));
  addEventListener("beforeunload", (event) => unsaved && event.preventDefault());

  document.querySelectorAll(".editor").forEach(setUpEditor);
  document.querySelectorAll("[data-builder]").forEach(setUpBuilder);
  document.querySelectorAll(".design").forEach(setUpDesign);
  document.querySelectorAll("#art").forEach(setUpArt);
})();
