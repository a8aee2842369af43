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
  let isPushed = false; // whether this socket has begun to draw the page, after which nothing else may

  // A push has an empty `data-same` element in place of each part that the page has already.
  htmx.registerExtension("same", { htmx_before_morph_node: (_, { newNode }) => !newNode.hasAttribute("data-same") });
  htmx.config.morphSkipChildren += ", [data-same-children]";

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
      if (isPushed) return;
      if (response.status === 404) return showDeleted();
      connection.dataset.state = response.ok ? "polling" : "lost";
      if (text === lastPolled) return;
      lastPolled = text;
      raise("tefuda:drawing");
      await swap(text);
      raise("tefuda:drawn");
    } catch {
      if (!isPushed) connection.dataset.state = "lost";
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
    socket.send("ping");
    deadline = setTimeout(reconnect, PONG_WITHIN);
  }

  // A new socket starts with the whole room.
  const reconnect = () => socket?.dispatchEvent(new CloseEvent("close", { code: 1006 }));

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
    [socket, isPushed] = [null, false];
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
    if (!data.startsWith("{")) {
      isPushed = true;
      return raise("tefuda:drawing");
    }
    event.preventDefault();
    const { outcome_of: key, refusal } = JSON.parse(data);
    waiting.get(key)?.settle(refusal);
    waiting.delete(key);
  });
  document.addEventListener("htmx:ws:after:message:incoming", () => {
    if (socket && !isOpen() && !isDeleted()) connection.dataset.state = "open";
    // Something else, such as a game's own script, has taken a part out of the page.
    if (document.querySelector("[data-same]")) reconnect();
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
