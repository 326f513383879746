// A stage that reports clicks, taps and the game's keys. It is loaded after stage.js.
const KEYS = ["ArrowLeft", "ArrowRight", "ArrowUp", "ArrowDown", "Enter", " ", "f", "F"];
const LONG_PRESS = 450; // milliseconds
const WOBBLE = 10; // A finger that moves more pixels than this is scrolling.

function showGame({ model, el }) {
  const { picture, placesAt } = showStage({ model, el });
  el.classList.add("minelib-game");
  picture.tabIndex = 0;
  picture.setAttribute("role", "application");
  picture.setAttribute("aria-label", "The board. Arrow keys move, Enter opens, F flags.");
  // The keys are named only while they work. Anywhere else they would edit the lesson.
  el.querySelector("details").insertAdjacentHTML(
    "beforebegin",
    `<div class="minelib-keys"><button class="jupyter-button">Play with the keyboard</button>
     <span>Arrow keys move, Enter opens, F flags. Esc leaves the board.</span></div>`,
  );
  el.querySelector("button").addEventListener("click", () => picture.focus());

  let press = null; // a finger that is down, and has neither moved nor set a flag
  const release = () => (clearTimeout(press?.timer), (press = null));

  function act(event, flag) {
    release();
    const [cell] = placesAt(event);
    if (cell) model.send({ cell, flag });
  }

  picture.addEventListener("pointerdown", (event) => {
    release();
    if (event.pointerType === "mouse") {
      picture.focus({ preventScroll: true });
      if (event.button === 0 || event.button === 2) act(event, event.button === 2 || event.ctrlKey);
    } else if (event.isPrimary) {
      press = { event, timer: setTimeout(() => act(event, true), LONG_PRESS) };
    }
  });
  picture.addEventListener("pointermove", ({ clientX, clientY }) => {
    const from = press?.event;
    if (from && Math.hypot(clientX - from.clientX, clientY - from.clientY) > WOBBLE) release();
  });
  picture.addEventListener("pointercancel", release);
  picture.addEventListener("pointerup", () => press && act(press.event, false));
  picture.addEventListener("contextmenu", (event) => (event.preventDefault(), event.stopPropagation()));

  function key(event) {
    if (event.target === picture && event.key === "Escape") picture.closest(".jp-Cell")?.focus();
    const modified = event.ctrlKey || event.metaKey || event.altKey || (event.shiftKey && event.key !== "F");
    if (event.target !== picture || modified || !KEYS.includes(event.key)) return;
    event.preventDefault();
    event.stopPropagation();
    model.send({ key: event.key });
  }
  addEventListener("keydown", key, true); // On the window, to come before Jupyter's shortcuts.
  return () => removeEventListener("keydown", key, true);
}
