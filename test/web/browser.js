// Serves the page as the plainest server would, from a folder below its root, and drives it.
import { once } from "node:events";
import { readFileSync, writeFileSync } from "node:fs";
import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import { basename, extname, join } from "node:path";
import { chromium } from "playwright-core";

import { SITE, inScratch, run } from "./tools.js";

const TYPES = { ".html": "text/html", ".js": "text/javascript", ".css": "text/css" };

export async function startBrowser() {
  const server = createServer(async (request, response) => {
    const name = basename(new URL(request.url, "http://localhost").pathname);
    const bytes = await readFile(join(SITE, name)).catch(() => null);
    response.writeHead(bytes ? 200 : 404, { "Content-Type": TYPES[extname(name)] ?? "application/octet-stream" }).end(bytes);
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  const browser = await chromium.launch({
    executablePath: process.env.CHROMIUM ?? run("sh", "-c", "command -v chromium").trim(),
    args: ["--disable-gpu", "--disable-quic"],
  });
  const folder = `http://127.0.0.1:${server.address().port}/some/folder/`;

  async function open(context, query = "?speed=0", options = {}) {
    const page = await browser.newPage({ viewport: { width: 1100, height: 800 }, ...options });
    context.after(() => page.close());
    page.setDefaultTimeout(15000);
    const requests = [];
    const faults = [];
    page.on("request", (request) => requests.push(request.url()));
    page.on("pageerror", (error) => faults.push(error.message));
    await page.goto(`${folder}index.html${query}`);
    await page.getByText("ride.obcr").waitFor();
    return { page, requests, faults };
  }
  return { open, folder, stop: () => browser.close().then(() => server.close()) };
}

/** Each file is a path, or a name and its bytes. */
export async function drop(page, ...files) {
  const contents = files
    .map((file) => (Array.isArray(file) ? file : [basename(file), readFileSync(file)]))
    .map(([name, bytes]) => [name, Buffer.from(bytes).toString("base64")]);
  const dataTransfer = await page.evaluateHandle((contents) => {
    const transfer = new DataTransfer();
    for (const [name, text] of contents) transfer.items.add(new File([Uint8Array.from(atob(text), (c) => c.charCodeAt(0))], name));
    return transfer;
  }, contents);
  await page.dispatchEvent("#panel", "drop", { dataTransfer });
}

export async function canvasOf(page, name = "canvas.png") {
  const address = await page.evaluate(() => document.querySelector("canvas").toDataURL());
  writeFileSync(inScratch(name), Buffer.from(address.split(",")[1], "base64"));
  return inScratch(name);
}

export async function counterOf(page, name) {
  return Number(await page.locator(`dt:text-is("${name}") + dd`).textContent());
}
