// Steps through a replay without reloading the page.
(() => {
  let queue = Promise.resolve();

  // One at a time, and each address is read when its turn comes, so that quick presses add up.
  function show(address) {
    queue = queue.catch(() => {}).then(async () => {
      const url = address();
      await htmx.ajax("GET", url, { target: "#room", select: "#room", swap: "outerMorph" });
      history.replaceState(null, "", url);
      const scrubber = document.getElementById("scrubber");
      scrubber.value = scrubber.defaultValue;
      document.dispatchEvent(new Event("tefuda:step"));
    });
  }

  document.addEventListener("click", (event) => {
    const link = event.target.closest(".transport a");
    if (!link) return;
    event.preventDefault();
    show(() => link.href);
  });

  document.addEventListener("change", (event) => {
    if (event.target.form?.id !== "controls") return;
    const query = new URLSearchParams(new FormData(event.target.form));
    show(() => `${location.pathname}?${query}`);
  });

  document.addEventListener("keydown", (event) => {
    const link = [...document.querySelectorAll("[data-key]")].find((each) => each.dataset.key === event.key);
    if (!link || event.altKey || event.metaKey || event.target.closest("select, dialog")) return;
    event.preventDefault();
    link.click();
  });
})();
