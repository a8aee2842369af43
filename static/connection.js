// Keeps a room's page in touch with the server: by websocket, and by polling while that will not open.
// It raises tefuda:drawing before the page changes, and tefuda:drawn after.
(() => {
  const PING_EVERY = 5000, PONG_WITHIN = 5000, POLL_EVERY = 1500;
  const connection = document.getElementById("connection");
  const pollUrl = connection.dataset.poll;
  const raise = (name) => document.dispatchEvent(new Event(name));
  const isOpen = () => connection.dataset.state === "open";
  let socket = null;
  let deadline = null;
  let polls = Promise.resolve();
  let lastPolled = "";

  const swap = (text) => htmx.swap({ sourceElement: connection, target: connection, swap: "none", text });
  const request = (fields) => fetch(pollUrl, { headers: { "HX-Request": "true" }, signal: AbortSignal.timeout?.(8000), ...fields });

  async function pollOnce() {
    if (isOpen()) return;
    try {
      const response = await request();
      const text = await response.text();
      if (isOpen()) return;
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
    if (!isOpen()) return;
    connection.dataset.state = "lost";
    lastPolled = "";
  });
  document.addEventListener("htmx:ws:before:message:incoming", (event) => {
    heard();
    if (event.detail.message.data === "{}") event.preventDefault();
    else raise("tefuda:drawing");
  });
  document.addEventListener("htmx:ws:after:message:incoming", () => {
    if (socket) connection.dataset.state = "open";
    raise("tefuda:drawn");
  });

  document.addEventListener("htmx:ws:before:message:outgoing", async (event) => {
    const form = event.target;
    const sent = () => form.dispatchEvent(new Event("tefuda:sent", { bubbles: true }));
    if (isOpen()) return sent();
    event.preventDefault();
    try {
      const response = await request({ method: "POST", body: JSON.stringify(event.detail.message.values) });
      if (response.ok) sent();
      else await swap(await response.text());
    } catch {
      connection.dataset.state = "lost";
    }
    poll();
  });
})();
