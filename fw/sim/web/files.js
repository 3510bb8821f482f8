// Tells what a user's file is from its first bytes. The browser parses a route's XML or JSON, and
// its elements go as events to the same reader that obcm-build has.
import { MOST_BYTES, ROUTE_NAME, inflate, unzip } from "./unpack.js";

const HEAD_BYTES = 1024;
const DEEPEST = 64;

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

/** @type {(node: Node, events: string[], depth: number) => void} */
function tellXml(node, events, depth) {
  if (depth > DEEPEST) throw new Error(`has elements nested more than ${DEEPEST} deep.`);
  for (const child of node.childNodes) {
    if (child instanceof Element) {
      events.push(`<${child.localName}`);
      for (const { name, value } of child.attributes) events.push(`<@${name}`, `=${value}`, ">");
      tellXml(child, events, depth + 1);
      events.push(">");
    } else if (child instanceof Text) {
      events.push(`=${child.data}`);
    } else if (child instanceof Comment && depth <= 1) {
      events.push("<#", `=${child.data}`, ">");
    }
  }
}

/** @type {(key: string, value: unknown, events: string[]) => void} */
function tellJson(key, value, events) {
  events.push(`<${key.replaceAll("\0", "")}`);
  if (typeof value === "number" || typeof value === "string") events.push(`=${String(value).replaceAll("\0", "")}`);
  else if (Array.isArray(value)) value.forEach((item) => tellJson("", item, events));
  else if (value instanceof Object) Object.entries(value).forEach(([name, item]) => tellJson(name, item, events));
  events.push(">");
}

/** @type {(file: Blob, head: string) => Promise<Uint8Array>} */
async function eventsOf(file, head) {
  /** @type {string[]} */
  const events = [];
  if (/^\s*[{[]/.test(head)) {
    const json = await file.text().then(JSON.parse).catch(() => {
      throw new Error("is not valid JSON. obcm-build says where.");
    });
    tellJson("", json, events);
  } else {
    const xml = await parseXml(file.slice(/^[ \t\r\n]*/.exec(head)?.[0].length));
    if (!xml?.documentElement || xml.querySelector("parsererror")) {
      throw new Error("is not well-formed XML. obcm-build says where, or may yet make a route of it.");
    }
    tellXml(xml, events, 0);
  }
  return new TextEncoder().encode(events.join("\0"));
}

/** @type {(file: Blob) => Promise<{magic: string, head: string}>} */
async function startOf(file) {
  const bytes = await file.slice(0, HEAD_BYTES).arrayBuffer().catch(() => {
    throw new Error("cannot be read. Is it a folder?");
  });
  if (bytes.byteLength === 0) throw new Error("is empty.");
  return { magic: String.fromCharCode(...new Uint8Array(bytes).subarray(0, 12)), head: new TextDecoder().decode(bytes) };
}

/**
 * Throws the rest of a sentence that starts with the file's name.
 * @type {(name: string, file: Blob, isUnpacked?: boolean) => Promise<import("./messages.js").Opening>}
 */
export async function openingOf(name, file, isUnpacked = false) {
  const { magic, head } = await startOf(file);
  if (magic.startsWith("OBCR")) return { kind: "route", name, file };
  const isRoute = ROUTE_NAME.test(name) || magic.endsWith(".FIT") || /<(\w+:)?(gpx|kml|TrainingCenterDatabase)\b|^\s*\{/.test(head);
  if (magic.startsWith("OBCM") || !isRoute) return { kind: "map", name, file };
  if (file.size > MOST_BYTES) throw new Error("is too large for this page. Make a route of it with obcm-build.");
  if (magic.startsWith("\x1F\x8B") && !isUnpacked) return openingOf(name, await inflate(file, "gzip"), true);
  if (magic.startsWith("PK") && !isUnpacked) return openingOf(name, await unzip(file), true);
  if (magic.endsWith(".FIT")) return { kind: "fit", name, bytes: new Uint8Array(await file.arrayBuffer()) };
  return { kind: "events", name, bytes: await eventsOf(file, head) };
}
