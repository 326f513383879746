// Python takes longer to load than JupyterLab does. So start the first kernel's worker now, and
// hand it over when JupyterLite asks for one.
const PlainWorker = Worker;
const early = new PlainWorker(new URL("worker.js", import.meta.url), { type: "module" });

window.Worker = function (url, options) {
  if (!String(url).includes("pyodide-kernel-extension")) return new PlainWorker(url, options);
  window.Worker = PlainWorker;
  if (String(url).includes("comlink.worker")) return early;
  early.terminate(); // Some web hosts' headers make it want another kind.
  return new PlainWorker(url, options);
};
