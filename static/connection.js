// Keeps a room's page in touch with the server: by websocket, and by polling while that will not open.
// It raises tefuda:drawing before the page changes, and tefuda:drawn after.
(() => {
  const PING_EVERY = 5000, PONG_WITHIN = 5000, POLL_EVERY = 1500;
  const connection = document.getElementById("connection");
  const pollUrl = connection.dataset.poll;
  const raise = (name) => document.dispatchEvent(new Event(name));
  const isOpen = () => connection.dataset.state === "open";
  const isDeleted = () => connection.dataset.state === "deleted";
  const forms = window.tefudaForms;
  const waiting = new Map(); // forms that are yet to hear their outcome, by key
  let socket = null;
  let deadline = null;
  let polls = Promise.resolve();
  let lastPolled = "";

  const swap = (text) => htmx.swap({ sourceElement: connection, target: connection, swap: "none", text });
  const request = (fields) => fetch(pollUrl, { headers: { "HX-Request": "true" }, signal: AbortSignal.timeout?.(8000), ...fields });

  function showDeleted() {
    connection.dataset.state = "deleted";
    document.getElementById("sheet").close();
    document.getElementById("deleted").hidden = false;
    document.querySelector(".masthead").inert = false;
  }

  async function pollOnce() {
    if (isOpen() || isDeleted()) return;
    try {
      const response = await request();
      const text = await response.text();
      if (isOpen()) return;
      if (response.status === 404) return showDeleted();
      connection.dataset.state = response.ok ? "polling" : "lost";
      if (text === lastPolled) return;
      lastPolled = text;
      raise("tefuda:drawing");
      await swap(text);
      raise("tefuda:drawn");
    } catch {
      if (!isOpen()) connection.dataset.state = "lost";
    }
  }

  // One at a time, so that an older answer never lands on top of a newer one.
  const poll = () => (polls = polls.then(pollOnce));
  (function keepPolling() {
    setTimeout(() => poll().then(keepPolling), POLL_EVERY);
  })();

  // A phone that sleeps can lose its socket with no close event. Silence after a ping gives that away.
  function ping() {
    if (!socket || deadline || document.hidden) return;
    const asked = socket;
    asked.send("ping");
    deadline = setTimeout(() => asked.dispatchEvent(new CloseEvent("close", { code: 1006 })), PONG_WITHIN);
  }

  function heard() {
    clearTimeout(deadline);
    deadline = null;
  }

  setInterval(ping, PING_EVERY);
  document.addEventListener("visibilitychange", ping);
  addEventListener("online", ping);
  addEventListener("pageshow", (event) => event.persisted && location.reload());

  document.addEventListener("htmx:ws:after:connection", (event) => (socket = event.detail.connection.socket));
  document.addEventListener("htmx:ws:close", () => {
    heard();
    socket = null;
    for (const { form } of waiting.values()) forms.unanswered(form);
    waiting.clear();
    if (!isOpen()) return;
    connection.dataset.state = "lost";
    lastPolled = "";
    poll();
  });
  document.addEventListener("htmx:ws:before:message:incoming", (event) => {
    heard();
    const { data } = event.detail.message;
    if (!data.startsWith("{")) return raise("tefuda:drawing");
    event.preventDefault();
    const { outcome_of: key, refusal } = JSON.parse(data);
    waiting.get(key)?.settle(refusal);
    waiting.delete(key);
  });
  document.addEventListener("htmx:ws:after:message:incoming", () => {
    if (socket && !isDeleted()) connection.dataset.state = "open";
    raise("tefuda:drawn");
  });

  // A form keeps what was typed until the server has taken it. A move needs no key, since it names its step.
  document.addEventListener("htmx:ws:before:message:outgoing", async (event) => {
    const [form, { values }] = [event.target, event.detail.message];
    const typed = () => JSON.stringify([...new FormData(form)]);
    const sentAs = form.matches("[data-clears]") && typed();
    const sent = () => form.dispatchEvent(new Event("tefuda:sent", { bubbles: true }));
    function settle(refusal) {
      if (refusal) return forms.refused(form, refusal);
      if (sentAs && sentAs === typed()) form.reset();
      forms.accepted(form);
    }

    if (form.id !== "answer") values.idempotency_key = forms.keyFor(form, values);
    if (isOpen()) {
      if (values.idempotency_key) waiting.set(values.idempotency_key, { form, settle });
      return sent();
    }
    event.preventDefault();
    try {
      const response = await request({ method: "POST", body: JSON.stringify(values) });
      if (response.ok) sent();
      settle(forms.reasonIn(response, await response.text()));
    } catch {
      if (!isDeleted()) connection.dataset.state = "lost";
      if (values.idempotency_key) forms.unanswered(form);
    }
    poll();
  });
})();
