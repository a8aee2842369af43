// The rules text as it is typed: line numbers, each mistake at its word, completion, and rules to insert.
(() => {
  const area = document.getElementById("rules-text");
  const { form } = area;
  const [lines, tip, state, list, fixes, menu, translate, reference] = [".rules-lines", ".rules-tip", "#rules-state", "#rules-problems", "#rules-fixes", "#common-rules", "#translate", "#rules-reference"].map((each) => form.querySelector(each));
  const element = (tag, fields) => Object.assign(document.createElement(tag), fields);
  let problems = [];
  let hasCaret = false;

  // Only the answer to the latest question of each kind counts.
  const asked = new Map();
  async function ask(what, more = {}) {
    const body = new URLSearchParams([...new FormData(form), ...Object.entries(more)]);
    asked.set(what, body);
    const response = await fetch(`${form.getAttribute("action")}/${what}`, { method: "POST", body }).catch(() => null);
    const answer = response?.ok ? await response.json() : null;
    return asked.get(what) === body ? answer : null;
  }

  function drawLines() {
    const texts = area.value.split("\n");
    lines.replaceChildren(...texts.map((text, at) => {
      const line = element("div", { textContent: text, className: /^\S/.test(text) && /^\s+\S/.test(texts[at + 1] ?? "") ? "heading" : "" });
      // A mark stays with its line while others are typed above it.
      const problem = problems.find((each) => each.text === text);
      if (!problem) return line;
      line.className = "wrong";
      const start = wordIn(text, problem.word);
      if (start >= 0) line.replaceChildren(text.slice(0, start), element("mark", { textContent: text.substr(start, problem.word.length) }), text.slice(start + problem.word.length));
      return line;
    }));
  }

  function wordIn(text, word) {
    if (!word) return -1;
    const whole = text.search(new RegExp(`(?<![a-z])${word.replace(/[^\w\s]/g, (sign) => (sign < "\x7f" ? `\\${sign}` : sign))}(?![a-z])`, "i"));
    return whole >= 0 ? whole : text.toLowerCase().indexOf(word.toLowerCase());
  }

  function goTo(line, word = "") {
    const texts = area.value.split("\n");
    if (!(line <= texts.length)) return;
    const [from, at] = [texts.slice(0, line - 1).reduce((sum, text) => sum + text.length + 1, 0), wordIn(texts[line - 1], word)];
    area.focus({ preventScroll: true });
    area.setSelectionRange(from + Math.max(at, 0), from + (at < 0 ? texts[line - 1].length : at + word.length));
    lines.children[line - 1].scrollIntoView({ block: "nearest" });
  }

  async function check() {
    const texts = area.value.split("\n");
    state.ariaBusy = "true";
    const answer = await ask("check");
    if (!answer) return;
    state.ariaBusy = null;
    problems = answer.problems.map((each) => ({ ...each, text: texts[each.line - 1] }));
    const visit = (problem) => () => problem?.line && goTo(problem.line, problem.word);
    list.replaceChildren(...problems.map((each) => element("p", { className: "problem", textContent: each.message, onclick: visit(each) })));
    Object.assign(state, { textContent: problems[0]?.message ?? answer.state, className: problems.length ? "problem" : "", onclick: visit(problems[0]) });
    fixes.replaceChildren(...(answer.fixes ?? []).map(([kind, name, label]) => element("button", { type: "button", className: "button", textContent: label, onclick: () => addRow(kind, name) })));
    if (answer.reminder) fixes.append(element("button", { type: "button", className: "button", textContent: answer.reminder, onclick: () => form.elements.summary.focus() }));
    for (const name of answer.decided ? ["opening_hand", "phases", "dice", "open_lists"] : []) {
      form.elements[name].closest("label").hidden = answer.decided.includes(name);
    }
    drawLines();
  }

  // A counter or a zone that the rules speak of is added to the form, and the page stays where it is.
  function addRow(kind, name) {
    const panel = document.getElementById(`${kind}s`);
    const rows = panel.querySelector("[data-rows]");
    rows.append(panel.querySelector("template").content.cloneNode(true));
    rows.lastElementChild.querySelector(".field input").value = name[0].toUpperCase() + name.slice(1);
    fixes.replaceChildren();
    for (const event of ["input", "change"]) rows.lastElementChild.querySelector(".field input").dispatchEvent(new Event(event, { bubbles: true }));
  }

  // Typed in this way, the browser's own undo takes it back.
  function type(text, from, to) {
    area.focus({ preventScroll: true });
    area.setSelectionRange(from, to);
    if (!document.execCommand("insertText", false, text)) {
      area.setRangeText(text, from, to, "end");
      area.dispatchEvent(new Event("input", { bubbles: true }));
    }
  }

  const caretLine = () => area.value.slice(0, area.selectionStart).split("\n").length;

  async function complete() {
    const before = area.value.slice(0, area.selectionStart);
    const answer = await ask("complete", { before });
    if (!answer || document.activeElement !== area || before !== area.value.slice(0, area.selectionStart)) return;
    const offer = (word) => element("button", {
      type: "button", className: "button", textContent: word, tabIndex: -1,
      onclick() {
        const from = before.length - answer.begun.length;
        const spaced = /[\w:,;]$/.test(word) && /^[ -~]*$/.test(word) && !/(^|\n)$/.test(before.slice(0, from));
        type(word + (spaced && area.value[before.length] !== " " ? " " : ""), from, before.length);
      },
    });
    const line = lines.children[caretLine() - 1];
    const words = element("div", { className: "completions" });
    words.append(...answer.words.filter((word) => word !== answer.begun).map(offer));
    tip.replaceChildren(words);
    tip.style.top = `${line.offsetTop + line.offsetHeight + 2}px`;
    tip.hidden = !words.childElementCount;
    tip.dataset.begun = answer.begun;
  }

  // The reference and the menu are in the game's own names, and a name that has changed is changed in the text too.
  async function refreshHelp() {
    const text = area.value;
    const answer = await ask("help");
    if (!answer) return null;
    menu.replaceChildren(menu.options[0], ...answer.common.map(([title]) => new Option(title)));
    menu.hidden = !answer.common.length;
    translate.hidden = !answer.translated;
    if (reference.shown !== answer.reference) {
      reference.innerHTML = reference.shown = answer.reference;
      reference.firstElementChild.open = innerWidth > 820;
    }
    if (text !== area.value) return null; // what has been typed since must not be written over
    if (answer.text.trimEnd() !== text.trimEnd()) area.value = answer.text;
    form.elements.text_names.value = answer.names;
    drawLines();
    return answer;
  }

  menu.addEventListener("change", async () => {
    const title = menu.value;
    menu.value = "";
    const text = (await refreshHelp())?.common.find((each) => each[0] === title)?.[1];
    if (!text) return;
    const old = area.value.split("\n");
    const added = text.split("\n").findIndex((line, at) => line !== old[at] && /^\s+\S/.test(line) && !old.includes(line));
    type(text, 0, area.value.length);
    goTo(added + 1);
    refreshHelp();
  });

  translate.addEventListener("click", async () => {
    const text = (await refreshHelp())?.translated;
    if (!text) return;
    type(text, 0, area.value.length);
    goTo(1);
    refreshHelp();
  });

  // A line of the reference goes on an empty line, or else on a new one below the caret.
  reference.addEventListener("click", ({ target }) => {
    if (!target.matches("[data-example]")) return;
    const at = hasCaret ? area.selectionEnd : area.value.length;
    const [start, end] = [area.value.lastIndexOf("\n", at - 1) + 1, (area.value + "\n").indexOf("\n", at)];
    const line = area.value.slice(start, end);
    if (/[:;：。]\s*$/.test(line)) type((/[:;]$/.test(line) ? " " : "") + target.textContent, end, end);
    else type(`${line.trim() ? "\n" : ""}  ${target.textContent}`, line.trim() ? end : start, end);
    goTo(caretLine());
  });

  const timers = {};
  function soon(work, delay) {
    clearTimeout(timers[work.name]);
    timers[work.name] = setTimeout(work, delay);
  }

  function typed(event) {
    if (event.target.form !== form || event.target === menu) return;
    if (event.target === area) drawLines();
    tip.hidden = true;
    if (event.isComposing) return;
    soon(check, 500);
    if (event.target === area) soon(() => area.selectionStart === area.selectionEnd && complete(), 120);
  }
  form.addEventListener("input", (event) => (event.target.matches("[data-rows]") ? soon(check, 0) : typed(event)));
  area.addEventListener("compositionend", typed);
  form.addEventListener("change", ({ target }) => target !== menu && target.form === form && soon(refreshHelp, 0));
  area.addEventListener("focus", () => (hasCaret = true));
  for (const name of ["blur", "click"]) area.addEventListener(name, () => (tip.hidden = true));
  tip.addEventListener("mousedown", (event) => event.preventDefault()); // so that the caret stays in the text
  area.addEventListener("keydown", (event) => {
    if (event.isComposing) return;
    if (event.key === "Tab" && !event.shiftKey && !tip.hidden && tip.dataset.begun) {
      event.preventDefault();
      tip.querySelector("button").click();
    } else if (event.key === "Enter" && area.value.slice(0, area.selectionStart).split("\n").at(-1).trim()) {
      event.preventDefault();
      type("\n  ", area.selectionStart, area.selectionEnd);
    } else if (event.key === "Escape" || event.key.startsWith("Arrow")) {
      tip.hidden = true;
    }
  });
  form.addEventListener("click", (event) => {
    if (!event.target.dataset.line) return;
    event.preventDefault();
    goTo(Number(event.target.dataset.line));
  });

  drawLines();
  check();
  refreshHelp();
  if (/^#line-\d+$/.test(location.hash)) goTo(Number(location.hash.slice(6)));
})();
