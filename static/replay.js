// Moves through a replay without reloading the page. The address always names the moment on show.
(() => {
  const PAUSE = 1400;
  const root = document.documentElement;
  const byId = (id) => document.getElementById(id);
  let queue = Promise.resolve();
  let speed = "1";
  let playing = null;

  function changed(changes) {
    const url = new URL(byId("moment").href);
    for (const [name, value] of Object.entries(changes)) url.searchParams.set(name, value);
    return url.href;
  }

  function showControls() {
    const play = byId("play");
    root.toggleAttribute("data-playing", Boolean(playing));
    play.ariaLabel = playing ? play.dataset.pause : play.dataset.play;
    byId("speed").value = speed;
  }

  // One at a time, and each address is read when its turn comes, so that quick presses add up.
  function show(address) {
    queue = queue.catch(() => {}).then(async () => {
      document.dispatchEvent(new Event("tefuda:drawing"));
      await htmx.ajax("GET", address(), { target: "#room", select: "#room", swap: "outerMorph" });
      history.replaceState(null, "", byId("moment").href);
      byId("scrubber").value = byId("scrubber").defaultValue;
      showControls();
      document.dispatchEvent(new Event("tefuda:step"));
    });
    return queue;
  }

  function pause() {
    playing = null;
    showControls();
  }

  async function play() {
    const run = (playing = {});
    const atTheEnd = () => byId("go-next").ariaDisabled;
    showControls();
    let next = atTheEnd() ? "go-first" : "go-next";
    while (playing === run) {
      const before = byId("table").dataset.step;
      await show(() => byId(next).href).catch(() => {});
      if (playing === run && (atTheEnd() || byId("table").dataset.step === before)) pause();
      next = "go-next";
      await Promise.all([tefudaAnimation.finished(), new Promise((done) => setTimeout(done, PAUSE / speed))]);
    }
  }

  function stepAt(event, chart) {
    const box = chart.getBoundingClientRect();
    const share = Math.min(1, Math.max(0, (event.clientX - box.left) / box.width));
    return event.target.dataset.to ?? Math.round(share * byId("scrubber").max);
  }

  document.addEventListener("click", (event) => {
    const link = event.target.closest("a[data-go]");
    const chart = event.target.closest("#chart");
    if (event.target.closest("#play")) return playing ? pause() : play();
    if (event.target.closest("[data-sheet], #write, .edit-note")) return pause();
    if (!(link || chart) || event.ctrlKey || event.metaKey) return;
    event.preventDefault();
    if (!link?.closest(".tabs")) pause();
    const step = chart && stepAt(event, chart);
    show(() => (link ? link.href : changed({ step })));
  });

  // While the thumb is dragged, the board follows as fast as the server answers.
  let wanted = null;
  document.addEventListener("input", (event) => {
    if (event.target.id !== "scrubber") return;
    const waiting = wanted !== null;
    wanted = event.target.value;
    pause();
    if (waiting) return;
    show(() => {
      const step = wanted;
      wanted = null;
      return changed({ step });
    });
  });

  document.addEventListener("change", (event) => {
    const { id, value } = event.target;
    if (id === "speed") speed = value;
    if (id === "eyes") show(() => changed({ eyes: value }));
  });

  document.addEventListener("submit", (event) => {
    if (event.target.id !== "search") return;
    event.preventDefault();
    show(() => changed({ q: byId("wanted").value }));
  });

  document.addEventListener("keydown", (event) => {
    const key = (event.shiftKey ? "Shift+" : "") + event.key;
    const control = [...document.querySelectorAll("[data-key]")].find((each) => each.dataset.key === key);
    const typing = event.target.closest("select, textarea, dialog, input:not(#scrubber)");
    const pressing = key === " " && event.target.closest("button, summary");
    if (!control || typing || pressing || event.altKey || event.metaKey || event.ctrlKey) return;
    event.preventDefault();
    control.click();
  });
})();
