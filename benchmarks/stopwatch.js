// Timed inside the page: from an input event to the answer having arrived and loaded.
window.stopwatch = {
  pause: (ms) => new Promise((done) => setTimeout(done, ms)),

  // Resolves when a picture in `box` has loaded, or, if there is none, when its label changes.
  answer(box) {
    return new Promise((done) => {
      const label = box.querySelector("img") ? null : box.querySelector("div.widget-label");
      if (!label) return box.addEventListener("load", done, { capture: true, once: true });
      const observer = new MutationObserver(() => (observer.disconnect(), done()));
      observer.observe(label, { childList: true, characterData: true, subtree: true });
    });
  },

  // Returns the median seconds. A step that leaves the picture as it was is left out.
  async median(box, act, steps) {
    const times = [];
    for (let step = 0; step < steps; step++) {
      const answered = this.answer(box).then(() => performance.now());
      const start = performance.now();
      act(step);
      const end = await Promise.race([answered, this.pause(box.dataset.patience ?? 400)]);
      if (end) times.push(end - start);
      await this.pause(50 + ((step * 7) % 17)); // Uneven, so as to meet every moment of a frame.
    }
    return times.length ? times.sort((a, b) => a - b)[times.length >> 1] / 1000 : 0;
  },

  // Steps away from the nearer end, turning round before the other one.
  slider(box, handle, steps) {
    const read = (name) => Number(handle.getAttribute(`aria-value${name}`));
    let key = read("max") - read("now") > read("now") - read("min") ? "ArrowRight" : "ArrowLeft";
    return this.median(box, () => {
      if (read("now") === read("max")) key = "ArrowLeft";
      if (read("now") === read("min")) key = "ArrowRight";
      handle.dispatchEvent(new KeyboardEvent("keydown", { key, bubbles: true, cancelable: true }));
    }, steps);
  },

  // Opens the cell at each of these points, given as shares of the picture.
  clicks(box, points) {
    const image = box.querySelector("img");
    return this.median(box, (step) => {
      const { left, top, width, height } = image.getBoundingClientRect();
      const [across, down] = points[step];
      const place = { clientX: left + across * width, clientY: top + down * height };
      image.dispatchEvent(new PointerEvent("pointerdown", place));
    }, points.length);
  },

  watchDrag(box) {
    this.loads = [];
    box.addEventListener("load", () => this.loads.push(performance.now()), true);
    addEventListener("mouseup", () => (this.released = performance.now()), true);
  },
};
