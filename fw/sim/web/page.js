// The page round the device. Whatever comes from a file is only ever set as text.
import { openingOf } from "./files.js";
import { listenToButtons, listenToPanel } from "./input.js";
import { PANEL_HEIGHT_PX, PANEL_WIDTH_PX } from "./messages.js";

const SAMPLES = ["helsinki.obcm", "ride.obcr"];
const CASE_WIDTH_PX = 40; // what the page needs beside the panel
const CASE_HEIGHT_PX = 130; // and above and below it

/** @type {(id: string) => HTMLElement} */
const part = (id) => /** @type {HTMLElement} */ (document.getElementById(id));
const panel = /** @type {HTMLCanvasElement} */ (part("panel"));
const speed = /** @type {HTMLInputElement} */ (part("speed"));
const tint = /** @type {HTMLInputElement} */ (part("tint"));
const chooser = /** @type {HTMLInputElement} */ (part("chooser"));
const worker = new Worker("worker.js", { type: "module" });

/** @type {import("./input.js").Send} */
const send = (order) => worker.postMessage(order);

/** @type {(tag: string, text: string) => HTMLElement} */
const elementWith = (tag, text) => Object.assign(document.createElement(tag), { textContent: text });

/** @param {string} text */
function complain(text) {
  part("trouble").append(elementWith("p", text));
}

/** @param {import("./messages.js").Report} report */
function show(report) {
  if (report.kind === "frame") {
    panel.getContext("2d")?.putImageData(report.picture, 0, 0);
    const cells = report.counters.split(/[\t\n]/);
    part("counters").replaceChildren(...cells.map((text, i) => elementWith(i % 2 ? "dd" : "dt", text)));
  } else if (report.kind === "files") {
    part("map").textContent = report.map;
    part("route").textContent = report.route || "none";
    part("credit").textContent = report.credit;
  } else {
    complain(report.text);
  }
}

/** @param {File[]} files */
async function openFiles(files) {
  part("trouble").replaceChildren();
  const openings = [];
  for (const file of files) {
    try {
      openings.push(await openingOf(file));
    } catch (error) {
      complain(`${file.name} ${/** @type {Error} */ (error).message}`);
    }
  }
  // A route is held against the map, so maps go first.
  openings.sort((a, b) => Number(b.kind === "map") - Number(a.kind === "map")).forEach(send);
}

/** @param {string} name */
async function fetchSample(name) {
  const response = await fetch(name);
  if (!response.ok) throw new Error(`${name}: ${response.status}`);
  return new File([await response.blob()], name);
}

// A whole number of the screen's own pixels to each of the panel's keeps it sharp.
function fitPanel() {
  const { clientWidth, clientHeight } = document.documentElement;
  const room = Math.min((clientWidth - CASE_WIDTH_PX) / PANEL_WIDTH_PX, (clientHeight - CASE_HEIGHT_PX) / PANEL_HEIGHT_PX, 3);
  const scale = Math.max(Math.floor(room * devicePixelRatio), Math.ceil(devicePixelRatio * 0.75)) / devicePixelRatio;
  panel.style.width = `${PANEL_WIDTH_PX * scale}px`;
}

function sendSettings() {
  part("speed-text").textContent = `${speed.value} km/h`;
  send({ kind: "speed", kmH: speed.valueAsNumber });
  send({ kind: "tint", isTinted: tint.checked });
}

worker.addEventListener("message", ({ data }) => show(data));
worker.onerror = () => complain("The device could not start in this browser.");
listenToButtons(Array.from(part("buttons").querySelectorAll("button")), send);
listenToPanel(panel, send);
speed.oninput = tint.oninput = sendSettings;
part("restart").onclick = () => send({ kind: "restart" });
part("open").onclick = () => chooser.click();
chooser.onchange = () => {
  openFiles(Array.from(chooser.files ?? []));
  chooser.value = "";
};
document.ondragover = (event) => event.preventDefault();
document.ondrop = (event) => {
  event.preventDefault();
  openFiles(Array.from(event.dataTransfer?.files ?? []));
};
addEventListener("resize", fitPanel);

fitPanel();
speed.value = new URLSearchParams(location.search).get("speed") ?? speed.value;
sendSettings();
Promise.all(SAMPLES.map(fetchSample)).then(
  (files) => (part("map").textContent ? undefined : openFiles(files)),
  (error) => complain(`The sample could not be loaded (${error.message}). Open a map of your own.`),
);
