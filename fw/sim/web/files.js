// Tells what a user's file is from its first bytes, and reads a GPX as obcm-build does.

/** @typedef {import("./messages.js").Place} Place */
/** @typedef {import("./messages.js").Point} Point */

const HEAD_BYTES = 1024;
const MOST_GPX_BYTES = 256 << 20;

/**
 * Unlike DOMParser, this minds the encoding that a file declares.
 * @type {(file: Blob) => Promise<Document | null>}
 */
function parseXml(file) {
  return new Promise((resolve) => {
    const address = URL.createObjectURL(file.slice(0, file.size, "application/xml"));
    const request = new XMLHttpRequest();
    request.open("GET", address);
    request.responseType = "document";
    request.onloadend = () => {
      URL.revokeObjectURL(address);
      resolve(request.responseXML);
    };
    request.send();
  });
}

/** @type {(element: Element, name: string, mostDegrees: number) => number} */
function degreesOf(element, name, mostDegrees) {
  const text = element.getAttribute(name)?.trim() ?? "";
  if (text !== "" && Math.abs(Number(text)) <= mostDegrees) return Number(text);
  throw new Error(`has a point whose ${name} is "${text.slice(0, 40)}", not a number from -${mostDegrees} to ${mostDegrees}.`);
}

/** @type {(element: Element) => Place} */
function placeOf(element) {
  return { lat: degreesOf(element, "lat", 90), lon: degreesOf(element, "lon", 180) };
}

/** @type {(element: Element) => import("./messages.js").Waypoint} */
function waypointOf(element) {
  const leaves = Array.from(element.querySelectorAll("*")).filter((inner) => inner.childElementCount === 0);
  return {
    ...placeOf(element),
    name: element.querySelector(":scope > name")?.textContent?.trim() ?? "",
    elements: leaves.map((leaf) => ({ name: leaf.localName, text: leaf.textContent?.trim() ?? "" })),
  };
}

/**
 * A height that is missing or no number becomes NaN.
 * @type {(element: Element) => Point}
 */
function pointOf(element) {
  return { ...placeOf(element), heightM: Number(element.querySelector(":scope > ele")?.textContent?.trim() || NaN) };
}

/** @type {(root: Element, starts: string, points: string) => Point[][]} */
function segmentsOf(root, starts, points) {
  /** @type {Point[][]} */
  const segments = [[]];
  for (const element of root.querySelectorAll(`${starts}, ${points}`)) {
    if (element.matches(starts)) segments.push([]);
    else segments[segments.length - 1].push(pointOf(element));
  }
  return segments.filter((segment) => segment.length > 0);
}

/** @type {(file: Blob) => Promise<import("./messages.js").Gpx>} */
async function readGpx(file) {
  if (file.size > MOST_GPX_BYTES) throw new Error("is too large for this page. Make a route of it with obcm-build.");
  const root = (await parseXml(file))?.documentElement;
  if (root?.localName !== "gpx") throw new Error("is not well-formed GPX. obcm-build says where, or may yet make a route of it.");
  const tracks = segmentsOf(root, "trk, trkseg", "trkpt");
  const segments = tracks.length > 0 ? tracks : segmentsOf(root, "rte", "rtept, rpt");
  if (segments.length === 0) throw new Error("has no track or route points. Export it as a track.");
  return { segments, waypoints: Array.from(root.querySelectorAll(":scope > wpt"), waypointOf) };
}

/**
 * Throws the rest of a sentence that starts with the file's name.
 * @type {(file: File) => Promise<import("./messages.js").Opening>}
 */
export async function openingOf(file) {
  const { name } = file;
  const head = await file.slice(0, HEAD_BYTES).text().catch(() => {
    throw new Error("cannot be read. Is it a folder?");
  });
  if (head.startsWith("OBCR")) return { kind: "route", name, file };
  const isGpx = !head.startsWith("OBCM") && (/\.gpx$/i.test(name) || /<(\w+:)?gpx\b/.test(head));
  return isGpx ? { kind: "gpx", name, gpx: await readGpx(file.slice(/^[ \t\r\n]*/.exec(head)?.[0].length)) } : { kind: "map", name, file };
}
