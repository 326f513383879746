// The kernel's worker loads Pyodide through this.
import createPyodideModule from "../pyodide/pyodide.asm.js";
import { loadPyodide as load } from "../pyodide/pyodide.js";

const LATER = ["contourpy", "fonttools", "pytz"]; // parts of matplotlib that no lesson waits for
const MOST_PAGES = 2 ** 30 / 65536; // 1 GB

// Past this, Python gets a MemoryError. Otherwise a small computer would end the whole tab.
const { grow } = WebAssembly.Memory.prototype;
WebAssembly.Memory.prototype.grow = function (pages) {
  if (this.buffer.byteLength / 65536 + pages > MOST_PAGES) throw new RangeError("Out of memory");
  return grow.call(this, pages);
};

// Streaming needs the type application/wasm, which not every web server knows.
const { instantiateStreaming } = WebAssembly;
WebAssembly.instantiateStreaming = async (given, imports) => {
  const response = await given;
  if (response.headers.get("Content-Type") === "application/wasm") {
    return instantiateStreaming(response, imports);
  }
  return WebAssembly.instantiate(await response.arrayBuffer(), imports);
};

async function start() {
  const indexURL = new URL("../pyodide/", import.meta.url).href;
  const lock = await (await fetch(`${indexURL}pyodide-lock.json`, { cache: "no-cache" })).json();
  const isUrgent = (name) => !LATER.includes(name);
  lock.packages.matplotlib.depends = lock.packages.matplotlib.depends.filter(isUrgent);
  const packages = Object.keys(lock.packages).filter(isUrgent);
  const options = { indexURL, packageBaseUrl: indexURL, lockFileContents: lock, packages };
  const pyodide = await load({ ...options, createPyodideModule });
  // The kernel sets up an installer, which is slow to import and would have nothing to install.
  pyodide.registerJsModule("piplite", { piplite: {} });
  setTimeout(() => pyodide.loadPackage(LATER), 10_000);
  return pyodide;
}

const started = start(); // At once, as this worker may be made well before a kernel asks for it.
export const loadPyodide = () => started;
