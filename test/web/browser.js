// Serves the page as the plainest server would, from a folder below its root, and drives it.
import { once } from "node:events";
import { readFileSync, writeFileSync } from "node:fs";
import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import { basename, extname, join } from "node:path";
import puppeteer from "puppeteer-core";

import { SITE, eventually, inScratch, run } from "./tools.js";

const TYPES = { ".html": "text/html", ".js": "text/javascript", ".css": "text/css" };
const pathOf = (program) => run("sh", "-c", `command -v ${program}`).trim();

export const BROWSERS = {
  Chromium: () => ({
    executablePath: process.env.CHROMIUM ?? pathOf("chromium"),
    args: ["--disable-gpu", "--disable-quic", "--no-sandbox"],
    downloadBehavior: { policy: "allow", downloadPath: inScratch("") },
  }),
  Firefox: () => ({
    browser: "firefox",
    executablePath: process.env.FIREFOX ?? pathOf("firefox-esr"),
    extraPrefsFirefox: { "browser.download.folderList": 2, "browser.download.dir": inScratch(""), "browser.download.alwaysOpenPanel": false },
  }),
};

export async function startBrowser(name) {
  const server = createServer(async (request, response) => {
    const file = basename(new URL(request.url, "http://localhost").pathname);
    const bytes = await readFile(join(SITE, file)).catch(() => null);
    response.writeHead(bytes ? 200 : 404, { "Content-Type": TYPES[extname(file)] ?? "application/octet-stream" }).end(bytes);
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  const browser = await puppeteer.launch(BROWSERS[name]());
  const folder = `http://127.0.0.1:${server.address().port}/some/folder/`;

  async function visit(context, address, viewport = { width: 1100, height: 800 }) {
    const page = await browser.newPage();
    context.after(() => page.close());
    await page.setViewport(viewport);
    const requests = [];
    const faults = [];
    page.on("request", (request) => requests.push(request.url()));
    // Firefox also reports the XML that a test has cut on purpose.
    page.on("pageerror", ({ message }) => message.startsWith("XML Parsing") || faults.push(message));
    await page.goto(address);
    return { page, requests, faults };
  }

  async function open(context, query = "?speed=0", viewport = undefined) {
    const opened = await visit(context, `${folder}index.html${query}`, viewport);
    await eventually(async () => (await routeOf(opened.page)).endsWith(".obcr") || Promise.reject(new Error("no route")));
    return opened;
  }
  return { visit, open, folder, stop: () => browser.close().then(() => server.close()) };
}

/** Each file is a path, or a name and its bytes. */
export async function drop(page, ...files) {
  const contents = files
    .map((file) => (Array.isArray(file) ? file : [basename(file), readFileSync(file)]))
    .map(([name, bytes]) => [name, Buffer.from(bytes).toString("base64")]);
  await page.evaluate((contents) => {
    const dataTransfer = new DataTransfer();
    for (const [name, text] of contents) dataTransfer.items.add(new File([Uint8Array.from(atob(text), (c) => c.charCodeAt(0))], name));
    document.querySelector("#panel").dispatchEvent(Object.assign(new Event("drop", { bubbles: true }), { dataTransfer }));
  }, contents);
}

export async function canvasOf(page, name = "canvas.png") {
  const address = await page.evaluate(() => document.querySelector("canvas").toDataURL());
  writeFileSync(inScratch(name), Buffer.from(address.split(",")[1], "base64"));
  return inScratch(name);
}

export const textsOf = (page, selector) => page.$$eval(selector, (all) => all.map((element) => element.textContent));
export const routeOf = (page) => page.$eval("#route", (list) => list.selectedOptions[0]?.text ?? "");
export const boxOf = async (page, selector) => (await page.$(selector)).boundingBox();

export async function counterOf(page, name) {
  const cells = await textsOf(page, "#counters > *");
  return Number(cells[cells.indexOf(name) + 1]);
}
