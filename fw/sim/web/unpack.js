// Takes a route's file out of a gzip or a zip, which is what a KMZ is.

export const MOST_BYTES = 256 << 20;
export const ROUTE_NAME = /\.(gpx|fit|tcx|kml|kmz|geojson)(\.gz)?$/i;

const ZIP_END = 0x06054b50;
const ZIP_END_BYTES = 22;
const STORED = 0;

/** @type {(packed: Blob, format: CompressionFormat) => Promise<Blob>} */
export async function inflate(packed, format) {
  const pieces = [];
  const reader = packed.stream().pipeThrough(new DecompressionStream(format)).getReader();
  for (let size = 0; size <= MOST_BYTES; ) {
    const { done, value } = await reader.read().catch(() => {
      throw new Error("is damaged or cut short. Download it again.");
    });
    if (done) break;
    pieces.push(value);
    size += value.length;
  }
  return new Blob(pieces);
}

/** @type {(zip: DataView) => {name: string, method: number, size: number, at: number}[]} */
function entriesOf(zip) {
  let end = zip.byteLength - ZIP_END_BYTES;
  while (zip.getUint32(end, true) !== ZIP_END) end--;
  const entries = [];
  for (let at = zip.getUint32(end + 16, true), left = zip.getUint16(end + 10, true); left > 0; left--) {
    const nameBytes = zip.getUint16(at + 28, true);
    const header = zip.getUint32(at + 42, true);
    entries.push({
      name: new TextDecoder().decode(new Uint8Array(zip.buffer, at + 46, nameBytes)),
      method: zip.getUint16(at + 10, true),
      size: zip.getUint32(at + 20, true),
      at: header + 30 + zip.getUint16(header + 26, true) + zip.getUint16(header + 28, true),
    });
    at += 46 + nameBytes + zip.getUint16(at + 30, true) + zip.getUint16(at + 32, true);
  }
  return entries;
}

/** @type {(file: Blob) => Promise<Blob>} */
export async function unzip(file) {
  const entries = await file.arrayBuffer().then((bytes) => entriesOf(new DataView(bytes))).catch(() => {
    throw new Error("is damaged or cut short. Download it again.");
  });
  const main = entries.find(({ name }) => name.toLowerCase() === "doc.kml") ??
    entries.find(({ name }) => ROUTE_NAME.test(name) && !/(^|\/)\.[^/]*$/.test(name));
  if (!main) throw new Error("is a zip that holds no route.");
  const packed = file.slice(main.at, main.at + main.size);
  return main.method === STORED ? packed : inflate(packed, "deflate-raw");
}
