import assert from "node:assert/strict";
import { once } from "node:events";
import { copyFileSync, writeFileSync } from "node:fs";
import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import { resolve } from "node:path";
import { test } from "node:test";

import { startBrowser } from "./browser.js";
import { SAMPLE, eventually, inScratch, run } from "./tools.js";

const LEAFLET = "/usr/share/javascript/leaflet";
// This is the corner of four tiles, so that Leaflet puts them on whole pixels.
const [ZOOM, COLUMN, ROW] = [16, 37309, 18970];
const LON = (COLUMN / 2 ** ZOOM) * 360 - 180;
const LAT = (Math.atan(Math.sinh(Math.PI * (1 - (2 * ROW) / 2 ** ZOOM))) * 180) / Math.PI;

const PAGE = `<!DOCTYPE html><meta charset="utf-8"><link rel="stylesheet" href="leaflet.css"><script src="leaflet.js"></script>
<body style="margin: 0; height: 100vh"><script>
fetch("tiles/tiles.json").then((answer) => answer.json()).then((set) => {
  const map = L.map(document.body, { zoomControl: false, fadeAnimation: false }).setView([${LAT}, ${LON}], ${ZOOM});
  L.tileLayer("tiles/" + set.tiles[0], { attribution: set.attribution, maxNativeZoom: set.maxzoom }).addTo(map);
});
</script>`;

test("Leaflet shows a folder of tiles as obc-render draws the same ground", async (context) => {
  run("obc-render", "-q", SAMPLE, "--tiles", `15-${ZOOM}`);
  const camera = { name: "a", lat: LAT, lon: LON, zoom: ZOOM, size: [600, 500], anchor: [0.5, 0.6], supersample: 2, cut_labels: true };
  writeFileSync(inScratch("c.json"), JSON.stringify([camera]));
  run("obc-render", "-q", "--cam", "c.json", SAMPLE);
  writeFileSync(inScratch("index.html"), PAGE);
  for (const name of ["leaflet.js", "leaflet.css"]) copyFileSync(`${LEAFLET}/${name}`, inScratch(name));

  const server = createServer(async (request, response) => {
    const bytes = await readFile(inScratch(new URL(request.url, "http://localhost").pathname)).catch(() => null);
    response.writeHead(bytes ? 200 : 404).end(bytes);
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  const browser = await startBrowser("Chromium");
  const { page, faults } = await browser.visit(context, `http://127.0.0.1:${server.address().port}/index.html`, { width: 600, height: 600 });
  context.after(() => browser.stop().then(() => server.close()));

  await eventually(async () => {
    await page.screenshot({ path: inScratch("seen.png"), clip: { x: 0, y: 0, width: 600, height: 500 } });
    run("obc-diff", "frames/a.png", "seen.png");
  });
  await page.screenshot({ path: resolve("build/wasm/leaflet.png") });
  assert.match(await page.$eval(".leaflet-control-attribution", (credit) => credit.textContent), /© OpenStreetMap contributors/);
  assert.deepEqual(faults, []);
});
