// The rules text as it is typed: line numbers, and each mistake at its word.
(() => {
  const area = document.getElementById("rules-text");
  const { form } = area;
  const [lines, state, list] = [".rules-lines", "#rules-state", "#rules-problems"].map((each) => form.querySelector(each));
  const element = (tag, fields) => Object.assign(document.createElement(tag), fields);
  let problems = [];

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
    const answer = await ask("check");
    if (!answer) return;
    problems = answer.problems.map((each) => ({ ...each, text: texts[each.line - 1] }));
    const visit = (problem) => () => problem?.line && goTo(problem.line, problem.word);
    list.replaceChildren(...problems.map((each) => element("p", { className: "problem", textContent: each.message, onclick: visit(each) })));
    Object.assign(state, { textContent: problems[0]?.message ?? answer.state, className: problems.length ? "problem" : "", onclick: visit(problems[0]) });
    drawLines();
  }

  let timer;
  form.addEventListener("input", (event) => {
    if (event.target === area) drawLines();
    clearTimeout(timer);
    if (!event.isComposing) timer = setTimeout(check, 400);
  });
  area.addEventListener("compositionend", check);
  form.addEventListener("click", (event) => {
    if (!event.target.dataset.line) return;
    event.preventDefault();
    goTo(Number(event.target.dataset.line));
  });

  drawLines();
  check();
  if (/^#line-\d+$/.test(location.hash)) goTo(Number(location.hash.slice(6)));
})();
