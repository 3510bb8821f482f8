// Runs the device. It is a worker because only a worker may wait for a slice of a file, as the
// renderer waits for its card.
import { PANEL_HEIGHT_PX, PANEL_WIDTH_PX } from "./messages.js";

/** @typedef {Record<string, (...values: (number | bigint | boolean)[]) => number>} Functions */

const TICK_MS = 20;
const MOST_NAME_BYTES = 63;
const MOST_ELEMENT_BYTES = 250;

// By obc_status.
const NOT_A_MAP = "is not a map or a route. Make a map from OpenStreetMap data with obcm-build.";
const DAMAGED = "is damaged or cut short. Copy or build it again.";
const NEWER = "is in a format that this page cannot read. Build it again with this version of obc, without --format.";
const REFUSALS = ["", DAMAGED, "cannot be read. Has it been changed or moved?", NOT_A_MAP, NEWER, DAMAGED, DAMAGED, NEWER];

const reader = new FileReaderSync();
/** @type {Map<number, Blob>} */
const files = new Map();
const card = { map: { number: 0, name: "" }, route: { number: 0, name: "" } };
let lastNumber = 0;
let hasWarned = false;
/** @type {WebAssembly.Memory} */
let memory;

/** @param {import("./messages.js").Report} message */
function report(message) {
  postMessage(message);
}

/** @type {(number: number, offset: number, address: number, size: number) => boolean} */
function readFile(number, offset, address, size) {
  try {
    const slice = /** @type {Blob} */ (files.get(number)).slice(offset, offset + size);
    const bytes = new Uint8Array(reader.readAsArrayBuffer(slice));
    new Uint8Array(memory.buffer, address, size).set(bytes);
    return bytes.length === size;
  } catch {
    return false;
  }
}

/** @type {(address: number) => string} */
function textAt(address) {
  const bytes = new Uint8Array(memory.buffer, address);
  return new TextDecoder().decode(bytes.subarray(0, bytes.indexOf(0)));
}

const nowMs = () => BigInt(Math.ceil(performance.now()));

/** @param {Functions} device */
function step(device) {
  if (!card.map.number || !device.sim_step(nowMs())) return;
  const pixels = new Uint8ClampedArray(memory.buffer, device.sim_picture(), PANEL_WIDTH_PX * PANEL_HEIGHT_PX * 4);
  report({ kind: "frame", picture: new ImageData(pixels.slice(), PANEL_WIDTH_PX), counters: textAt(device.sim_counters()) });
  if (device.sim_damage() && !hasWarned) {
    const names = [card.map.name, card.route.name].filter(Boolean).join(" or ");
    report({ kind: "trouble", text: `${names} ${REFUSALS[device.sim_damage()]}` });
    hasWarned = true;
  }
}

/** @type {(device: Functions, text: string, mostBytes: number) => void} */
function putName(device, text, mostBytes) {
  const buffer = new Uint8Array(memory.buffer, device.name_buffer(), mostBytes + 2).fill(0);
  new TextEncoder().encodeInto(text, buffer.subarray(0, mostBytes));
}

/** @type {(device: Functions, slot: "map" | "route", name: string, file: Blob) => void} */
function insert(device, slot, name, file) {
  putName(device, name.replace(/\.\w+$/, ""), MOST_NAME_BYTES);
  files.set(++lastNumber, file);
  const status = device.insert(slot === "map", lastNumber, file.size);
  if (status === 0) card[slot] = { number: lastNumber, name };
  if (!device.sim_has_route()) card.route = { number: 0, name: "" };
  for (const number of files.keys()) {
    if (number !== card.map.number && number !== card.route.number) files.delete(number);
  }
  if (status !== 0) {
    report({ kind: "trouble", text: `${name} ${REFUSALS[status]}` });
    return;
  }
  hasWarned = false;
  report({ kind: "files", map: card.map.name, route: card.route.name, credit: textAt(device.sim_credit()) });
  if (slot === "route" && !device.sim_route_is_on_map()) {
    report({ kind: "trouble", text: `${name} lies outside ${card.map.name}. Open its map too.` });
  }
}

/** @type {(device: Functions, name: string, gpx: import("./messages.js").Gpx) => void} */
function insertGpx(device, name, gpx) {
  for (const segment of gpx.segments) {
    segment.forEach(({ lon, lat, heightM }, i) => device.add_point(lon, lat, heightM, i === 0));
  }
  for (const waypoint of gpx.waypoints) {
    putName(device, waypoint.name, MOST_NAME_BYTES);
    device.add_waypoint(waypoint.lon, waypoint.lat);
    for (const element of waypoint.elements) {
      putName(device, `${element.name}\0${element.text}`, MOST_ELEMENT_BYTES);
      device.describe_waypoint();
    }
  }
  const size = device.compile_route();
  if (size > 0) insert(device, "route", name, new Blob([new Uint8Array(memory.buffer, device.compiled_route(), size)]));
  else report({ kind: "trouble", text: `${name} is longer than the way round the Earth. Split it.` });
}

/** @type {(device: Functions, order: import("./messages.js").Order) => void} */
function obey(device, order) {
  switch (order.kind) {
    case "map":
    case "route":
      insert(device, order.kind, order.name, order.file);
      break;
    case "gpx":
      insertGpx(device, order.name, order.gpx);
      break;
    case "button":
      device.sim_take_button(order.button, order.isDown, nowMs());
      break;
    case "pointer":
      // A drag has more events than frames are worth; the next tick draws them all.
      device.sim_take_pointer(order.rightPx, order.downPx, order.closer);
      return;
    case "speed":
      device.sim_set_speed(order.kmH);
      break;
    case "tint":
      device.sim_set_tint(order.isTinted);
      break;
    case "restart":
      device.sim_restart();
  }
  step(device);
}

// Not by streaming, which needs a server that knows the type of .wasm.
async function start() {
  const code = await (await fetch("obc.wasm")).arrayBuffer();
  const { instance } = await WebAssembly.instantiate(code, { env: { read_file: readFile } });
  const device = /** @type {Functions} */ (instance.exports);
  memory = /** @type {WebAssembly.Memory} */ (instance.exports.memory);
  setInterval(step, TICK_MS, device);
  return device;
}

const started = start();
onmessage = ({ data }) =>
  started
    .then((device) => obey(device, data))
    .catch((error) => report({ kind: "trouble", text: `The device has stopped: ${error.message}` }));
