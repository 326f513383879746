// Shows the picture that Python painted, and reports clicks and keys. It paints nothing itself.
const KEYS = ["ArrowLeft", "ArrowRight", "ArrowUp", "ArrowDown", "Enter", " ", "f", "F"];

function render({ model, el }) {
  const image = document.createElement("img");
  image.alt = "The board. Arrow keys move, Enter or Space opens, F flags.";
  image.tabIndex = 0;
  image.draggable = false;
  image.style.cssText = "display: block; max-width: 100%; cursor: pointer; user-select: none";
  image.dataset.lmSuppressShortcuts = "true"; // Keeps the arrow keys from moving between cells.
  el.classList.add("minelib-pad");
  el.append(image);

  const show = () => {
    image.src = new TextDecoder().decode(model.get("value"));
  };
  model.on("change:value", show);
  show();

  const claim = (event) => {
    event.preventDefault();
    event.stopPropagation();
  };
  // A pointer event has the fractions of a pixel that a zoomed page needs; a mouse event has not.
  image.addEventListener("pointerdown", (event) => {
    image.focus({ preventScroll: true });
    if (event.button !== 0 && event.button !== 2) return;
    const box = image.getBoundingClientRect();
    model.send({
      across: (event.clientX - box.left) / box.width,
      down: (event.clientY - box.top) / box.height,
      flag: event.button === 2 || event.ctrlKey,
    });
  });
  image.addEventListener("mousedown", claim);
  image.addEventListener("contextmenu", claim);
  image.addEventListener("keydown", (event) => {
    const modified = event.ctrlKey || event.metaKey || event.altKey || (event.shiftKey && event.key !== "F");
    if (modified || !KEYS.includes(event.key)) return;
    claim(event);
    model.send({ key: event.key });
  });
  return () => model.off("change:value", show);
}

export default { render };
