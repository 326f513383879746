// Timed inside the page: from an input event until the frame with the answer has been painted.
window.stopwatch = {
  pause: (ms) => new Promise((done) => setTimeout(done, ms)),

  // A message that is posted from an animation frame arrives once that frame has been painted.
  painted: () =>
    new Promise((done) =>
      requestAnimationFrame(() => {
        const { port1, port2 } = new MessageChannel();
        port1.onmessage = () => done(performance.now());
        port2.postMessage(0);
      }),
    ),

  // Calls back at each new picture or caption in `box`, or, for a bare slider, each new label.
  watch(box, changed, signal) {
    const picture = box.querySelector(".minelib-picture")?.shadowRoot;
    const caption = box.querySelector(".minelib-caption");
    const parts = picture ? [picture, caption] : box.querySelectorAll("div.widget-label");
    const observer = new MutationObserver(() => caption?.textContent === "Working…" || changed());
    parts.forEach((part) => observer.observe(part, { childList: true, characterData: true, subtree: true }));
    signal.addEventListener("abort", () => observer.disconnect());
    box.addEventListener("load", changed, { capture: true, signal });
  },

  // Resolves when the kernel has dealt with a widget's message, however long that takes.
  dealtWith(signal) {
    const { anyMessage } = jupyterapp.shell.currentWidget.sessionContext.session.kernel;
    return new Promise((done, fail) => {
      const listen = (_, { msg }) =>
        msg.content.execution_state === "idle" && msg.parent_header.msg_type === "comm_msg" && done();
      anyMessage.connect(listen);
      const timer = setTimeout(() => fail(new Error("A step got no answer in 30 s.")), 30000);
      signal.addEventListener("abort", () => (anyMessage.disconnect(listen), clearTimeout(timer)));
    });
  },

  // Returns the median seconds. Only a step that changes nothing on the page is left out.
  async median(box, act, steps) {
    const times = [];
    for (let step = 0; step < steps; step++) {
      const over = new AbortController();
      const answered = new Promise((done) => this.watch(box, done, over.signal)).then(this.painted);
      const finished = this.dealtWith(over.signal);
      const start = performance.now();
      act(step);
      const end = await Promise.race([answered, finished.then(() => this.pause(1000))]);
      if (end) times.push(end - start);
      await finished;
      over.abort();
      await this.pause(50 + ((step * 7) % 17)); // Uneven, so as to meet every moment of a frame.
    }
    if (!times.length) throw new Error("No step changed the page.");
    return times.sort((a, b) => a - b)[times.length >> 1] / 1000;
  },

  // Steps away from the nearer end, turning round before the other one.
  slider(box, handle, steps) {
    const read = (name) => Number(handle.getAttribute(`aria-value${name}`));
    let key = read("max") - read("now") > read("now") - read("min") ? "ArrowRight" : "ArrowLeft";
    return this.median(box, () => {
      if (read("now") === read("max")) key = "ArrowLeft";
      // Not down to a board of one row, where the click's slider has nowhere to go.
      if (read("now") <= read("min") + (read("max") > 6 ? 2 : 0)) key = "ArrowRight";
      handle.dispatchEvent(new KeyboardEvent("keydown", { key, bubbles: true, cancelable: true }));
    }, steps);
  },

  // Presses the mouse at each of these points of the window.
  clicks(box, points) {
    const picture = box.querySelector(".minelib-picture");
    return this.median(box, (step) => {
      const [clientX, clientY] = points[step];
      picture.dispatchEvent(new PointerEvent("pointerdown", { clientX, clientY, pointerType: "mouse" }));
    }, points.length);
  },

  watchDrag(box) {
    const frames = (this.frames = []);
    this.watch(box, async () => frames.push(await this.painted()), new AbortController().signal);
    addEventListener("mouseup", () => (this.released = performance.now()), true);
  },
};
