// Runs the device. It is a worker because only a worker may wait for a slice of a file, as the
// renderer waits for its card.
import { PANEL_HEIGHT_PX, PANEL_WIDTH_PX } from "./messages.js";

/** @typedef {Record<string, (...values: (number | bigint | boolean)[]) => number>} Functions */

const TICK_MS = 20;
const SLOTS = { map: 0, route: 1 };

// By obc_status.
const NOT_A_MAP = "is not a map or a route. Make a map from OpenStreetMap data with obcm-build.";
const DAMAGED = "is damaged or cut short. Copy or build it again.";
const NEWER = "is in a format that this page cannot read. Build it again with this version of obc, without --format.";
const REFUSALS = ["", DAMAGED, "cannot be read. Has it been changed or moved?", NOT_A_MAP, NEWER, DAMAGED, DAMAGED, NEWER];

const reader = new FileReaderSync();
/** @type {Map<number, {kind: "map" | "route", name: string, file: Blob, isBlamed?: boolean}>} */
const card = new Map();
let lastId = 0;
let reportedFiles = "";
/** @type {WebAssembly.Memory} */
let memory;

/** @param {import("./messages.js").Report} message */
function report(message) {
  postMessage(message);
}

/** @param {string} text */
const complain = (text) => report({ kind: "trouble", text });

/** @type {(id: number, offset: number, address: number, size: number) => boolean} */
function readFile(id, offset, address, size) {
  const file = card.get(id)?.file;
  if (!file) return false;
  try {
    const bytes = new Uint8Array(reader.readAsArrayBuffer(file.slice(offset, offset + size)));
    new Uint8Array(memory.buffer, address, size).set(bytes);
    return bytes.length === size;
  } catch {
    return false;
  }
}

const decoder = new TextDecoder();

/** @type {(address: number) => string} */
function textAt(address) {
  const bytes = new Uint8Array(memory.buffer, address);
  return decoder.decode(bytes.subarray(0, bytes.indexOf(0)));
}

/** @type {(address: number) => number} */
function numberIn(address) {
  const number = Number(textAt(address).trim() || NaN);
  return Number.isFinite(number) ? number : NaN;
}

/** @type {(address: number, size: number) => Blob} */
const blobAt = (address, size) => new Blob([new Uint8Array(memory.buffer, address, size)]);

const nowMs = () => BigInt(Math.ceil(performance.now()));

/** @param {Functions} device */
function reportFiles(device) {
  const files = Array.from(card, ([id, { kind, name }]) => ({ id, kind, name, isInUse: device.sim_file_in_use(SLOTS[kind]) === id }));
  if (JSON.stringify(files) !== reportedFiles) report({ kind: "files", files, credit: textAt(device.sim_credit()) });
  reportedFiles = JSON.stringify(files);
  for (const slot of Object.values(SLOTS)) {
    const used = card.get(device.sim_file_in_use(slot));
    if (!used || used.isBlamed || !device.sim_damage(slot)) continue;
    complain(`${used.name} ${REFUSALS[device.sim_damage(slot)]}`);
    used.isBlamed = true;
  }
}

/** @param {Functions} device */
function step(device) {
  if (lastId === 0 || !device.sim_step(nowMs())) return;
  const pixels = new Uint8ClampedArray(memory.buffer, device.sim_picture(), PANEL_WIDTH_PX * PANEL_HEIGHT_PX * 4);
  report({
    kind: "frame",
    picture: new ImageData(pixels.slice(), PANEL_WIDTH_PX),
    counters: textAt(device.sim_counters()),
    captions: textAt(device.sim_captions()),
    status: textAt(device.sim_status()),
    hasRide: device.sim_ride_size() > 0,
  });
  reportFiles(device);
}

/** @type {(device: Functions, bytes: Uint8Array) => void} */
function give(device, bytes) {
  const address = device.buffer_for(bytes.length);
  new Uint8Array(memory.buffer, address).set(bytes);
}

/** @type {(device: Functions, id: number) => void} */
function remove(device, id) {
  device.sim_remove(id);
  card.delete(id);
}

/**
 * A file takes the place of one with the same name. Returns its id, or 0 if it does not open.
 * @type {(device: Functions, opening: import("./messages.js").Opening) => number}
 */
function insert(device, opening) {
  const { name } = opening;
  const kind = opening.kind === "map" ? "map" : "route";
  if ("bytes" in opening) {
    give(device, opening.bytes);
    const problem = textAt(device.compile_route(opening.kind === "fit"));
    if (problem) complain(`${name}: ${problem}.`);
    if (problem) return 0;
  }
  const file = "file" in opening ? opening.file : blobAt(device.compiled_route(), device.compiled_size());
  const namesake = Array.from(card).find(([, other]) => other.name === name)?.[0];
  const id = ++lastId;
  card.set(id, { kind, name, file });
  give(device, new TextEncoder().encode(name.replace(/\.\w+(\.gz)?$/, "")));
  const status = device.insert(id, kind === "map", file.size);
  if (status !== 0) complain(`${name} ${REFUSALS[status]}`);
  if (status !== 0 || namesake) remove(device, status !== 0 ? id : Number(namesake));
  return status === 0 ? id : 0;
}

/** @type {(device: Functions, id: number) => void} */
function goTo(device, id) {
  if (!device.sim_go_to(id)) complain(`${card.get(id)?.name} lies on none of the card's maps. Open its map too.`);
}

/** @type {(device: Functions, openings: import("./messages.js").Opening[]) => void} */
function open(device, openings) {
  const ids = openings.map((opening) => insert(device, opening)).filter((id) => card.has(id));
  const shown = ids.find((id) => card.get(id)?.kind === "route") ?? ids[0];
  if (shown) goTo(device, shown);
}

/** @type {(device: Functions, order: import("./messages.js").Order) => void} */
function obey(device, order) {
  switch (order.kind) {
    case "open":
      open(device, order.openings);
      break;
    case "go":
      goTo(device, order.id);
      break;
    case "remove":
      remove(device, order.id);
      break;
    case "button":
      device.sim_take_button(order.button, order.isDown, nowMs());
      break;
    case "pointer":
      // A drag has more events than frames are worth; the next tick draws them all.
      device.sim_take_pointer(order.rightPx, order.downPx, order.closer);
      return;
    case "click":
      device.sim_take_click(order.xPx, order.yPx);
      break;
    case "speed":
      device.sim_set_speed(order.kmH);
      break;
    case "tint":
      device.sim_set_tint(order.isTinted);
      break;
    case "astray":
      device.sim_go_astray();
      break;
    case "download":
      report({ kind: "ride", file: new File([blobAt(device.sim_ride_bytes(), device.sim_ride_size())], textAt(device.sim_ride_name())) });
      break;
    case "restart":
      device.sim_restart();
  }
  step(device);
}

// Not by streaming, which needs a server that knows the type of .wasm.
async function start() {
  const code = await (await fetch("obc.wasm")).arrayBuffer();
  const { instance } = await WebAssembly.instantiate(code, { env: { read_file: readFile, number_in: numberIn } });
  const device = /** @type {Functions} */ (instance.exports);
  memory = /** @type {WebAssembly.Memory} */ (instance.exports.memory);
  device.sim_set_epoch(Math.round(performance.timeOrigin / 1000));
  device.sim_restart();
  setInterval(step, TICK_MS, device);
  return device;
}

const started = start();
onmessage = ({ data }) =>
  started.then((device) => obey(device, data)).catch((error) => complain(`The device has stopped: ${error.message}`));
