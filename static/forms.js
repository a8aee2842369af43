// What holds for every form that changes something: it acts once, and a refusal shows beside it and loses nothing.
// This covers <form method="post">, hx-post and hx-ws:send, with nothing to add to a template.
// The form, or the control that has no form, hears tefuda:accepted or tefuda:refused.
(() => {
  const keys = new WeakMap();
  const busy = new WeakSet();
  const drafts = new Map();
  let shown = null;

  const element = (tag, fields) => Object.assign(document.createElement(tag), fields);
  const raise = (source, name) => source.dispatchEvent(new Event(name, { bubbles: true }));
  const inSight = (node) => Boolean(node?.isConnected && node.getClientRects().length) && !node.closest("details:not([open])");
  const posts = (form) => form?.getAttribute("method") === "post";

  // The same contents keep the same key until their outcome is known, so the server can tell a resend.
  function keyFor(source, contents) {
    const text = JSON.stringify(contents, (_, value) => (value instanceof File ? [value.name, value.size, value.size && value.lastModified] : value));
    if (keys.get(source)?.text !== text) keys.set(source, { text, key: crypto.getRandomValues(new Uint32Array(4)).join("-") });
    return keys.get(source).key;
  }

  function standsInARow(node) {
    const { display, flexDirection, gridTemplateColumns } = getComputedStyle(node.parentElement);
    if (node.parentElement.matches("main, dialog, body")) return false;
    if (display.includes("flex")) return flexDirection === "row" || node.parentElement.matches("label");
    if (display.includes("grid")) return gridTemplateColumns.includes(" ") && node.matches("button, input, select, label");
    return display !== "block" || node.parentElement.matches("p, label");
  }

  // On a line of its own below the control. A redrawing of the room removes it, so it is then placed again.
  function place() {
    if (!shown || shown.note.isConnected || !inSight(shown.control)) return;
    let row = shown.control;
    while (standsInARow(row)) row = row.parentElement;
    row.after(shown.note);
  }

  function clear() {
    shown?.note.remove();
    shown = null;
  }

  function refused(source, text, submitter) {
    clear();
    const control = [submitter, ...[...(source.elements ?? [source])].reverse()].find(inSight);
    // A board has no room for another line, so a refused move is told on top of the page.
    if (control && !control.closest("#table")) {
      shown = { source, control, note: element("p", { id: "refusal", className: "problem", role: "alert", textContent: text }) };
      document.getElementById("notice").replaceChildren();
      place();
      shown.note.scrollIntoView({ block: "nearest" });
    } else {
      document.getElementById("notice").replaceChildren(element("p", { className: "toast", textContent: text }));
    }
    // A file that is sent as soon as it is chosen must be chosen again, which does nothing if it still is.
    for (const input of source.elements ?? []) {
      if (input.type === "file" && (input.matches("[data-submits]") || source.matches("[hx-trigger*=change]"))) input.value = "";
    }
    raise(source, "tefuda:refused");
  }

  function accepted(source) {
    keys.delete(source);
    for (const field of source.elements ?? []) drafts.delete(draftKey(field));
    if (shown?.source === source) clear();
    raise(source, "tefuda:accepted");
  }

  const unanswered = (source, submitter) => refused(source, document.getElementById("notice").dataset.unanswered, submitter);

  // The reason, if a response holds nothing else.
  function reasonIn(response, text) {
    if (response.status < 400) return null;
    if (response.status === 500 || text === "") return document.getElementById("notice").dataset.failed;
    if (response.headers.get("Content-Type")?.includes("json")) return JSON.parse(text).detail;
    const { body } = new DOMParser().parseFromString(text, "text/html");
    return body.childElementCount === 1 && body.firstElementChild.id === "notice" ? body.textContent.trim() : null;
  }

  function go(address) {
    const [from, to] = [location.href, new URL(address, location).href];
    location.assign(to);
    if (to.includes("#") && to.split("#")[0] === from.split("#")[0]) location.reload();
  }

  // A plain form is sent from here, since a page that is never left keeps what was typed and the chosen files.
  async function post(form, submitter) {
    const fields = new FormData(form, submitter);
    const url = submitter?.getAttribute("formaction") ?? form.getAttribute("action") ?? location.href;
    const headers = { "HX-Request": "true", "Idempotency-Key": keyFor(form, [url, ...fields]) };
    const body = form.getAttribute("enctype") === "multipart/form-data" ? fields : new URLSearchParams(fields);
    let response, text;
    try {
      response = await fetch(url, { method: "POST", headers, body });
      text = await response.text();
    } catch {
      return unanswered(form, submitter);
    }
    const reason = reasonIn(response, text);
    if (reason) return refused(form, reason, submitter);
    if (response.headers.has("HX-Redirect")) {
      raise(form, "tefuda:accepted"); // its key stays, since the form can be sent again while the next page loads
      return go(response.headers.get("HX-Redirect"));
    }
    if (!/^\s*<!doctype/i.test(text)) {
      await htmx.swap({ sourceElement: form, target: form, swap: "none", text });
      return response.ok ? accepted(form) : raise(form, "tefuda:refused");
    }
    document.open();
    document.write(text);
    document.close();
    if (!response.ok) addEventListener("load", () => document.querySelector(".problem")?.scrollIntoView({ block: "center" }));
  }

  // On the window, so that a script with its own way of sending a form comes first.
  addEventListener("submit", async (event) => {
    const form = event.target;
    if (event.defaultPrevented || !posts(form)) return;
    event.preventDefault();
    if (busy.has(form)) return;
    busy.add(form);
    form.setAttribute("aria-busy", "true");
    await post(form, event.submitter);
    busy.delete(form);
    form.removeAttribute("aria-busy");
  });
  addEventListener("pageshow", () => document.querySelectorAll("form").forEach((form) => keys.delete(form)));

  // The answer can arrive between the two clicks of a double click, and put another button under the second.
  addEventListener("click", (event) => {
    const button = event.detail > 1 && event.target.closest("button");
    if (!button) return;
    const submits = button.type === "submit" && (posts(button.form) || button.form?.matches("[hx-post], [data-closes]"));
    if (!submits && !button.matches("[hx-post], [data-method]")) return;
    event.preventDefault();
    event.stopPropagation();
  }, true);

  const onPost = (name, handle) => document.addEventListener(name, (event) => event.detail.ctx?.request?.method === "POST" && handle(event.detail.ctx, event));
  onPost("htmx:config:request", ({ sourceElement, request }) => {
    request.headers["Idempotency-Key"] = keyFor(sourceElement, [request.action, ...request.body]);
  });
  onPost("htmx:after:request", ({ sourceElement, request, response, text, hx }, event) => {
    const reason = reasonIn(response, text);
    if (response.status < 400) return hx.redirect || hx.refresh ? raise(sourceElement, "tefuda:accepted") : accepted(sourceElement);
    if (!reason) return raise(sourceElement, "tefuda:refused");
    event.preventDefault();
    refused(sourceElement, reason, request.submitter);
  });
  onPost("htmx:error", ({ sourceElement, request, response }) => response || unanswered(sourceElement, request.submitter));

  // A stray tap closes the sheet, so what was written there comes back when the same form is opened again.
  const WRITTEN = "#sheet form :is(textarea, input:not([type]), input[type=text])";
  const draftKey = ({ form, name }) => JSON.stringify([form.getAttribute("id"), form.elements.card?.value, form.elements.tool?.value, name]);
  document.addEventListener("input", ({ target }) => target.matches(WRITTEN) && drafts.set(draftKey(target), target.value));
  document.addEventListener("htmx:after:process", ({ target }) => {
    for (const field of target.id === "sheet-body" ? document.querySelectorAll(WRITTEN) : []) field.value = drafts.get(draftKey(field)) ?? field.value;
  });

  document.addEventListener("tefuda:drawn", place);
  document.addEventListener("tefuda:accepted", ({ target }) => target.matches("[data-closes]") && target.closest("dialog")?.close());
  document.addEventListener("click", (event) => {
    if (!event.target.closest("[data-back]") || history.length < 2) return;
    event.preventDefault();
    history.back();
  });

  // For scripts that send a form themselves.
  window.tefudaForms = { keyFor, reasonIn, accepted, refused, unanswered };
})();
