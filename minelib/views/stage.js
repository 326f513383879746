// Shows what Python drew: the picture, its caption and its tables. It draws nothing itself.

function showStage({ model, el }) {
  el.classList.add("minelib-stage");
  el.innerHTML = `
    <div class="minelib-picture"></div>
    <div class="minelib-tip" aria-hidden="true" hidden></div>
    <div class="minelib-caption" role="status"></div>
    <details><summary>As a table</summary>
      <div class="minelib-tables" role="group" aria-label="The picture's cells" tabindex="0"></div>
    </details>`;
  const [picture, tip, caption, details] = el.children;
  // In a shadow root, matplotlib's ids cannot meet those of another picture on the page.
  const shadow = picture.attachShadow({ mode: "open" });
  shadow.innerHTML = `<svg role="img" font-family="sans-serif" fill="currentColor"
    style="display: block; max-width: 100%; height: auto"></svg>`;
  const svg = shadow.firstChild;
  let shown = []; // the text of each of its pieces
  const parsed = document.createElement("template");
  let isParsed = false;
  let pointer = null;

  function tables() {
    if (!isParsed) parsed.innerHTML = model.get("tables");
    isParsed = true;
    return parsed.content;
  }

  // Returns the pointer's column and row in each of the picture's grids, inside it or not.
  function placesAt({ clientX, clientY }) {
    const box = svg.getBoundingClientRect();
    const scale = svg.viewBox.baseVal.width / box.width;
    return [...svg.querySelectorAll(".cells")].map((group) => {
      const { a, d, e, f } = group.transform.baseVal.getItem(0).matrix;
      return [((clientX - box.left) * scale - e) / a, ((clientY - box.top) * scale - f) / d].map(Math.floor);
    });
  }

  // The grids and their tables come in the same order.
  function wordsAt([x, y], index) {
    const table = tables().children[index];
    const row = x >= 0 && y >= 0 && table?.rows[y + 1];
    if (!row || !row.cells[x + 1]) return "";
    const place = [table.rows[0].cells[x + 1], row.cells[0]].map((heading) => heading.textContent);
    return `(${table.dataset.axes}) = (${place.join(", ")}): ${row.cells[x + 1].textContent}`;
  }

  function point(event) {
    pointer = event;
    tip.textContent = event ? placesAt(event).map(wordsAt).join("") : "";
    tip.hidden = !tip.textContent;
    if (tip.hidden) return;
    const box = el.getBoundingClientRect();
    const left = Math.min(event.clientX - box.left + 12, box.width - tip.offsetWidth);
    const above = event.clientY - box.top - 46; // clear of a finger
    tip.style.translate = `${Math.max(left, 0)}px ${above < 0 ? above + 70 : above}px`;
  }

  function fillTables() {
    details.lastElementChild.innerHTML = details.open ? model.get("tables") : "";
  }

  function draw(text) {
    const parts = text.split("<!---->");
    if (parts.length !== shown.length) {
      svg.innerHTML = "<g></g>".repeat(parts.length);
      shown = [];
    }
    parts.forEach((part, index) => part === shown[index] || (svg.children[index].innerHTML = part));
    shown = parts;
    if (pointer) requestAnimationFrame(() => setTimeout(() => point(pointer))); // after the paint
  }

  const shows = {
    parts: draw,
    caption: (text) => (caption.textContent = text),
    description: (text) => svg.setAttribute("aria-label", text),
    size([width, height]) {
      picture.hidden = !width;
      const sizes = { width, height, viewBox: `0 0 ${width} ${height}` };
      for (const name in sizes) svg.setAttribute(name, sizes[name]);
    },
    tables(html) {
      isParsed = false;
      details.hidden = !html;
      if (details.open) fillTables();
    },
  };
  for (const [name, show] of Object.entries(shows)) {
    model.on(`change:${name}`, () => show(model.get(name)));
    show(model.get(name));
  }
  details.addEventListener("toggle", fillTables);
  picture.addEventListener("pointermove", point);
  picture.addEventListener("pointerdown", (event) => event.pointerType === "mouse" || point(event));
  picture.addEventListener("pointercancel", () => point(null));
  picture.addEventListener("pointerleave", (event) => event.pointerType === "touch" || point(null));
  nameControls(el);
  return { picture, placesAt };
}

// ipywidgets ties a slider's label neither to its handle nor to its number, and names no play button.
function nameControls(el) {
  const watcher = new ResizeObserver(() => {
    const explorer = el.closest(".minelib-explorer");
    if (!explorer) return;
    watcher.disconnect();
    function nameAll() {
      explorer.querySelectorAll(".widget-slider").forEach(nameSlider);
      explorer.querySelectorAll(".widget-play button").forEach((button, index) => {
        button.setAttribute("aria-label", ["Play or pause", "Back to the start", "Repeat"][index]);
      });
    }
    new MutationObserver(nameAll).observe(explorer.firstElementChild, { childList: true, subtree: true });
    nameAll();
  });
  watcher.observe(el);
}

function nameSlider(slider) {
  const [label, handle, number] = [".widget-label", ".noUi-handle", ".widget-readout"].map(
    (part) => slider.querySelector(part),
  );
  if (!handle) return;
  handle.setAttribute("aria-valuetext", number.textContent);
  if (handle.hasAttribute("aria-label")) return;
  handle.setAttribute("aria-label", label.textContent);
  label.setAttribute("aria-hidden", "true");
  if (!number.isContentEditable) return number.setAttribute("aria-hidden", "true");
  number.setAttribute("role", "textbox");
  number.setAttribute("aria-label", `${label.textContent}, as a number`);
}
