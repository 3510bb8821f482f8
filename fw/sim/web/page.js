// The page round the device. Whatever comes from a file is only ever set as text.
import { openingOf } from "./files.js";
import { listenToButtons, listenToPanel } from "./input.js";
import { PANEL_HEIGHT_PX, PANEL_WIDTH_PX } from "./messages.js";

const SAMPLES = ["helsinki.obcm", "to-the-market.obcr", "to-the-garden.obcr", "ride.obcr"];
const CASE_WIDTH_PX = 40; // what the page needs beside the panel
const CASE_HEIGHT_PX = 130; // and above and below it
const RIDE_HEIGHT_PX = 200; // and for the ride's controls, where they are below it too
const NARROW = matchMedia("(max-width: 700px)");

/** @type {(id: string) => HTMLElement} */
const part = (id) => /** @type {HTMLElement} */ (document.getElementById(id));
const panel = /** @type {HTMLCanvasElement} */ (part("panel"));
const speed = /** @type {HTMLInputElement} */ (part("speed"));
const tint = /** @type {HTMLInputElement} */ (part("tint"));
const chooser = /** @type {HTMLInputElement} */ (part("chooser"));
const route = /** @type {HTMLSelectElement} */ (part("route"));
const buttons = Array.from(part("buttons").querySelectorAll("button"));
const worker = new Worker("worker.js", { type: "module" });
let isPaused = false;
let hasOwnFiles = false;

/** @type {import("./input.js").Send} */
const send = (order) => worker.postMessage(order);

/** @type {(tag: string, ...contents: (string | Node)[]) => HTMLElement} */
function elementWith(tag, ...contents) {
  const element = document.createElement(tag);
  element.append(...contents);
  return element;
}

/** @type {(text: string, label: string, onclick: () => void) => HTMLElement} */
function buttonWith(text, label, onclick) {
  const button = Object.assign(elementWith("button", text), { onclick });
  button.setAttribute("aria-label", label);
  return button;
}

/**
 * A screen reader would announce a text again each time that it is set.
 * @type {(element: Element, text: string) => void}
 */
function setText(element, text) {
  if (element.textContent !== text) element.textContent = text;
}

/** @param {string} text */
function complain(text) {
  const message = elementWith("p", elementWith("span", text), buttonWith("×", "Close", () => message.remove()));
  part("trouble").append(message);
}

/** @param {import("./messages.js").CardFile[]} files */
function showFiles(files) {
  const routes = files.filter(({ kind }) => kind === "route");
  const none = Object.assign(new Option("none from the card", ""), { disabled: true });
  route.replaceChildren(none, ...routes.map(({ id, name }) => new Option(name, String(id))));
  route.value = String(routes.find(({ isInUse }) => isInUse)?.id ?? "");
  part("files").replaceChildren(
    ...files.map(({ id, kind, name, isInUse }) =>
      elementWith(
        "li",
        elementWith(isInUse ? "strong" : "span", name),
        buttonWith(kind === "map" ? "Show" : "Ride", `Go to ${name}`, () => send({ kind: "go", id })),
        buttonWith("Remove", `Remove ${name}`, () => send({ kind: "remove", id })),
      ),
    ),
  );
}

/** @param {string} captions */
function showCaptions(captions) {
  captions.split("\n").forEach((line, i) => {
    const [press, hold] = line.split("\t");
    setText(buttons[i].children[0], press || "·");
    setText(buttons[i].children[1], hold && `hold: ${hold}`);
  });
}

/** @param {File} file */
function download(file) {
  const address = URL.createObjectURL(file);
  Object.assign(document.createElement("a"), { href: address, download: file.name }).click();
  setTimeout(() => URL.revokeObjectURL(address), 60000);
}

/** @param {import("./messages.js").Report} report */
function show(report) {
  if (report.kind === "frame") {
    panel.getContext("2d")?.putImageData(report.picture, 0, 0);
    const cells = report.counters.split(/[\t\n]/);
    part("counters").replaceChildren(...cells.map((text, i) => elementWith(i % 2 ? "dd" : "dt", text)));
    showCaptions(report.captions);
    setText(part("status"), report.status);
    part("download").toggleAttribute("disabled", !report.hasRide);
  } else if (report.kind === "files") {
    showFiles(report.files);
    part("credit").textContent = report.credit;
  } else if (report.kind === "ride") {
    download(report.file);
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
      openings.push(await openingOf(file.name, file));
    } catch (error) {
      complain(`${file.name} ${/** @type {Error} */ (error).message}`);
    }
  }
  send({ kind: "open", openings });
}

/** @param {FileList | null | undefined} files */
function openOwnFiles(files) {
  hasOwnFiles = true;
  openFiles(Array.from(files ?? []));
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
  const heightPx = clientHeight - CASE_HEIGHT_PX - (NARROW.matches && clientHeight > clientWidth ? RIDE_HEIGHT_PX : 0);
  const room = Math.min((clientWidth - CASE_WIDTH_PX) / PANEL_WIDTH_PX, heightPx / PANEL_HEIGHT_PX, 3);
  const scale = Math.max(Math.floor(room * devicePixelRatio), Math.ceil(devicePixelRatio * 0.75)) / devicePixelRatio;
  panel.style.width = `${PANEL_WIDTH_PX * scale}px`;
}

function sendSettings() {
  part("speed-text").textContent = `${speed.value} km/h`;
  part("pause").textContent = isPaused ? "Ride on" : "Pause";
  send({ kind: "speed", kmH: isPaused ? 0 : speed.valueAsNumber });
  send({ kind: "tint", isTinted: tint.checked });
}

/** @param {boolean} isShown */
function showDetails(isShown) {
  part("details").classList.toggle("shown", isShown);
  part("more").setAttribute("aria-expanded", String(isShown));
  part(isShown ? "less" : "more").focus();
}

worker.addEventListener("message", ({ data }) => show(data));
worker.onerror = () => complain("The device could not start in this browser.");
listenToButtons(buttons, send);
listenToPanel(panel, send);
speed.oninput = tint.oninput = sendSettings;
route.onchange = () => send({ kind: "go", id: Number(route.value) });
part("pause").onclick = () => {
  isPaused = !isPaused;
  sendSettings();
};
for (const kind of /** @type {const} */ (["astray", "restart", "download"])) part(kind).onclick = () => send({ kind });
part("more").onclick = () => showDetails(true);
part("less").onclick = () => showDetails(false);
part("open").onclick = () => chooser.click();
chooser.onchange = () => {
  openOwnFiles(chooser.files);
  chooser.value = "";
};
document.ondragover = (event) => event.preventDefault();
document.ondrop = (event) => {
  event.preventDefault();
  openOwnFiles(event.dataTransfer?.files);
};
addEventListener("resize", fitPanel);

fitPanel();
const askedKmH = Number(new URLSearchParams(location.search).get("speed") || NaN);
if (askedKmH >= 0) speed.valueAsNumber = Math.min(askedKmH, Number(speed.max));
sendSettings();
Promise.all(SAMPLES.map(fetchSample)).then(
  (files) => (hasOwnFiles ? undefined : openFiles(files)),
  (error) => complain(`The sample could not be loaded (${error.message}). Open a map of your own.`),
);
