// A zip file, written and read in the page, so that work can be taken out while Python hangs.
const [ENTRY, LISTING, END] = [0x04034b50, 0x02014b50, 0x06054b50];
const UTF8_NAMES = 0x800;
const DEFLATED = 8;
const MOST_BYTES = 200e6;

const CRC_TABLE = Array.from({ length: 256 }, (_, n) => {
  for (let bit = 0; bit < 8; bit++) n = n & 1 ? 0xedb88320 ^ (n >>> 1) : n >>> 1;
  return n;
});
const crc = (bytes) => ~bytes.reduce((sum, byte) => CRC_TABLE[(sum ^ byte) & 255] ^ (sum >>> 8), -1) >>> 0;
const short = (n) => [n & 255, (n >>> 8) & 255];
const long = (n) => [...short(n), ...short(n >>> 16)];

// `files` maps each path to its bytes.
export function zip(files, now = new Date()) {
  const time = (now.getHours() << 11) | (now.getMinutes() << 5);
  const date = ((now.getFullYear() - 1980) << 9) | ((now.getMonth() + 1) << 5) | now.getDate();
  const [entries, listing] = [[], []];
  let offset = 0;
  for (const [path, bytes] of files) {
    const name = new TextEncoder().encode(path);
    const facts = [
      ...[20, UTF8_NAMES, 0, time, date].flatMap(short),
      ...[crc(bytes), bytes.length, bytes.length].flatMap(long),
      ...[name.length, 0].flatMap(short),
    ];
    const head = new Uint8Array([...long(ENTRY), ...facts, ...name]);
    entries.push(head, bytes);
    listing.push(...long(LISTING), ...short(20), ...facts, ...Array(10).fill(0), ...long(offset), ...name);
    offset += head.length + bytes.length;
  }
  const counts = [0, 0, files.size, files.size].flatMap(short);
  const end = [...long(END), ...counts, ...long(listing.length), ...long(offset), ...short(0)];
  return new Blob([...entries, new Uint8Array(listing), new Uint8Array(end)], { type: "application/zip" });
}

// It also reads a zip that Windows or macOS made, of a folder that was unpacked on the way.
export async function unzip(file) {
  if (file.size > MOST_BYTES) throw new Error("That file is too large: the limit is 200 MB.");
  const bytes = new Uint8Array(await file.arrayBuffer());
  const view = new DataView(bytes.buffer);
  const [read16, read32] = [(at) => view.getUint16(at, true), (at) => view.getUint32(at, true)];
  const files = new Map();
  try {
    let end = bytes.length - 22;
    while (read32(end) !== END) end--;
    let [at, total] = [read32(end + 16), 0];
    for (let left = read16(end + 10); left > 0; left--) {
      const path = new TextDecoder().decode(bytes.subarray(at + 46, at + 46 + read16(at + 28)));
      const entry = read32(at + 42);
      const start = entry + 30 + read16(entry + 26) + read16(entry + 28);
      let content = bytes.subarray(start, start + read32(at + 20));
      if ((total += read32(at + 24)) > MOST_BYTES) throw new RangeError();
      if (read16(at + 10) === DEFLATED) {
        const stream = new Blob([content]).stream().pipeThrough(new DecompressionStream("deflate-raw"));
        content = new Uint8Array(await new Response(stream).arrayBuffer());
      }
      if (crc(content) !== read32(at + 16)) throw new RangeError();
      if (!path.endsWith("/")) files.set(path, content);
      at += 46 + read16(at + 28) + read16(at + 30) + read16(at + 32);
    }
  } catch {
    throw new Error("That file is damaged, too large or no zip file. Choose the one that you saved.");
  }
  return files;
}
