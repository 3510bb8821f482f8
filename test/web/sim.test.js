import assert from "node:assert/strict";
import { readFileSync, readdirSync, rmSync, truncateSync, writeFileSync } from "node:fs";
import { resolve } from "node:path";
import { after, before, describe, test } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";
import { gzipSync } from "node:zlib";

import { BROWSERS, boxOf, canvasOf, counterOf, drop, routeOf, startBrowser, textsOf } from "./browser.js";
import { SCALE, openDesktop } from "./desktop.js";
import { RIDE, SAMPLE, SITE, eventually, inScratch, run } from "./tools.js";

const HOLD_S = 0.9;
const PAGE_PX = 300;
const SCREENSHOTS = resolve("build/wasm");
const OTHER_MAP = inScratch("other.obcm");
const FIRST_ROUTE = `${SITE}/to-the-market.obcr`;
const [, lat, lon] = /<trkpt lat="(.*?)" lon="(.*?)"/.exec(readFileSync(RIDE, "utf8")).map(Number);

run("obcm-build", "-q", resolve("examples/helsinki.osm.pbf"), "--style", "road", "-o", OTHER_MAP);

const assertSame = (a, b) => run("obc-diff", a, b);
const assertUnlike = (a, b) => assert.throws(() => assertSame(a, b), { status: 1 });
const shows = (page, picture) => eventually(async () => assertSame(picture, await canvasOf(page)));
const has = (page, selector, pattern, seconds) =>
  eventually(async () => assert.match((await textsOf(page, selector)).join("|"), pattern), seconds);
const says = (page, pattern) => has(page, "#trouble span", pattern);
const speedUp = (page) => page.$eval("#speed", (slider) => Object.assign(slider, { value: 200 }).dispatchEvent(new Event("input")));
const press = (page, number, options) => page.click(`#buttons button:nth-child(${number + 1})`, options);

function aboveCaptions(picture) {
  run("sh", "-c", `pngtopnm "$0" | pamcut -height ${PAGE_PX} | pnmtopng >above.png`, picture);
  return inScratch("above.png");
}
const showsMap = (page, picture) => eventually(async () => assertSame(picture, aboveCaptions(await canvasOf(page))));

/** What obc-render draws for a rider who stands at a route's start. */
function expected(map, route, keys = {}) {
  run("obcm-build", "-q", route, "-o", "expected.obcr");
  const [lon, lat] = JSON.parse(run("obcm-build", "--dump", "expected.obcr")).features[0].geometry.coordinates[0];
  const camera = { name: "a", lat, lon, size: [240, PAGE_PX], color: "device", route, rider: true, guidance: true, ...keys };
  writeFileSync(inScratch("cams.json"), JSON.stringify([camera]));
  run("obc-render", "-q", "--cam", "cams.json", map);
  return inScratch("frames/a.png");
}

/** The sample, overwritten from a quarter into its trees, which takes its two finest levels. */
function damaged() {
  const bytes = readFileSync(SAMPLE);
  const entry = bytes.indexOf("TREE");
  const start = bytes.readUInt32LE(entry + 8);
  return bytes.fill(7, start + (bytes.readUInt32LE(entry + 16) >> 2), start + bytes.readUInt32LE(entry + 16));
}

test("obc-sim rides, writes its recording, and names damage", async (context) => {
  writeFileSync(inScratch("bad.obcm"), damaged());
  const desktop = await openDesktop(context, "bad.obcm", RIDE, "--speed", 200);
  const first = await desktop.screenshot();
  await eventually(async () => assertUnlike(first, await desktop.screenshot()));
  await sleep(2500);
  const recording = await desktop.save("w");
  await sleep(5500);
  assert.equal(await desktop.save("w"), recording);
  assert.ok(run("gpsbabel", "-t", "-i", "garmin_fit", "-f", recording, "-o", "csv", "-F", "-").split("\n").length > 5);
  rmSync(recording);
  const { status, messages } = await desktop.quit();
  assert.equal(status, 1);
  assert.match(messages, /: bad.obcm is damaged/);
});

function pageTests(name) {
  let browser;
  before(async () => (browser = await startBrowser(name)));
  after(() => browser.stop());

  test("the page opens on a ride under way, and asks only for its own files", async (context) => {
    const { page, requests, faults } = await browser.open(context, "?speed=abc");
    await eventually(async () => assert.ok((await counterOf(page, "Ridden, m")) > 20));
    assert.equal(await counterOf(page, "Speed, km/h"), 30);
    await has(page, "#credit", /OpenStreetMap/);
    await page.screenshot({ path: `${SCREENSHOTS}/page-${name}.png` });
    const asked = requests.length;
    await drop(page, OTHER_MAP, RIDE);
    await has(page, "#files strong", /^other.obcm\|ride.gpx$/);
    assert.ok(asked > 5 && requests.slice(0, asked).every((address) => address.startsWith(browser.folder) || address === "data:,"));
    assert.ok(requests.slice(asked).every((address) => address.startsWith("blob:")));
    assert.deepEqual(faults, []);
  });

  test("the browser, obc-sim and obc-render show the same pixels", async (context) => {
    const { page } = await browser.open(context);
    await showsMap(page, expected(SAMPLE, FIRST_ROUTE));
    await drop(page, RIDE, OTHER_MAP);
    const desktop = await openDesktop(context, OTHER_MAP, RIDE, "--speed", 0);
    const panel = await boxOf(page, "#panel");
    const at = (x, y) => [panel.x + ((x + 0.5) * panel.width) / 240, panel.y + ((y + 0.5) * panel.width) / 240];

    async function drag() {
      await page.mouse.move(...at(100, 100));
      await page.mouse.down();
      await page.mouse.move(...at(130, 150));
      await page.mouse.up();
    }
    const hold = (key) => ["keydown", key, "sleep", HOLD_S, "keyup", key];
    const steps = [
      [() => {}, ["sleep", 0.5], {}],
      [() => press(page, 0), ["key", "0"], { mpp: 1 }],
      [() => page.keyboard.press("ArrowRight", { delay: HOLD_S * 1000 }), hold("Right"), { mpp: 1, anchor: [0.5, 0.75] }],
      [() => press(page, 0, { delay: HOLD_S * 1000 }), hold("Left"), { mpp: 1, anchor: [0.5, 0.75], theme: "night" }],
      [() => page.mouse.move(...at(100, 100)).then(() => page.mouse.wheel({ deltaY: 100 })), ["click", 5]],
      [drag, ["mousedown", 1, "mousemove_relative", 30 * SCALE, 50 * SCALE, "mouseup", 1]],
      [() => page.$eval("#buttons button:nth-child(2)", (button) => button.click()), ["key", "1"]],
      [() => page.mouse.click(...at(130, 150)), ["click", 1, "sleep", 1]],
      [() => page.keyboard.press("Digit2"), ["key", "2"]],
    ];
    let last = await canvasOf(page, "first.png");
    for (const [inBrowser, onDesktop, camera] of steps) {
      await inBrowser();
      desktop.act(...onDesktop);
      const picture = await desktop.screenshot();
      if (onDesktop[0] !== "sleep") assertUnlike(last, picture);
      if (camera) assertSame(expected(OTHER_MAP, RIDE, camera), aboveCaptions(picture));
      await shows(page, picture);
      last = picture;
    }

    // The window itself, and not only what the key saves.
    run("sh", "-c", `xwd -root | xwdtopnm -quiet | pnmdepth 255 >window.ppm
      pnmtopng window.ppm >"$0/window.png"; pamcut 0 0 480 640 window.ppm | pnmtopng >seen.png
      pngtopnm "$1" | pnmenlarge ${SCALE} | pnmtopng >enlarged.png`, SCREENSHOTS, last);
    assertSame("enlarged.png", "seen.png");
    assert.deepEqual(await desktop.quit(), { status: 0, messages: "" });
  });

  test("a rider who is sent off the route is led back and arrives, and the ride can be saved", async (context) => {
    const { page, faults } = await browser.open(context, "?speed=130");
    await eventually(async () => assert.ok((await counterOf(page, "Ridden, m")) > 300));
    await page.click("#astray");
    await has(page, "#status", /^Way back/);
    await has(page, "#status", /^On the route/, 60);

    await page.click("#pause");
    await eventually(async () => assert.equal(await counterOf(page, "Speed, km/h"), 0));
    await sleep(1200);
    const ridden = await counterOf(page, "Ridden, m");
    await press(page, 2, { delay: HOLD_S * 1000 });
    await has(page, "#buttons b", /^Less\|More\|Plan\|Back$/);
    await press(page, 0);
    await press(page, 2);
    await has(page, "#buttons b", /Accept/);
    await press(page, 2);
    await has(page, "#status", /^Detour/);
    await press(page, 2, { delay: HOLD_S * 1000 });
    await has(page, "#buttons b", /Plan/);
    await press(page, 3);
    await has(page, "#buttons b", /Menu/);
    assert.deepEqual([await textsOf(page, "#status"), await counterOf(page, "Ridden, m")], [["Detour"], ridden]);

    await speedUp(page);
    await page.click("#pause");
    await eventually(async () => assert.deepEqual(await textsOf(page, "#status"), ["Arrived"]), 60);
    await sleep(5500);
    await page.click("#download");
    await eventually(async () => {
      const saved = readdirSync(inScratch("")).find((file) => /^20.*\.fit$/.test(file));
      run("obcm-build", "-q", saved, "-o", "saved.obcr");
      const { length_m: length } = JSON.parse(run("obcm-build", "--info", "--json", "saved.obcr"));
      assert.ok(length > 1200 && Math.abs(length / (await counterOf(page, "Ridden, m")) - 1) < 0.03);
      rmSync(inScratch(saved));
    });
    assert.deepEqual(faults, []);
  });

  test("the card holds several files, and the page names the route that the device has", async (context) => {
    const { page } = await browser.open(context);
    await drop(page, RIDE);
    await has(page, "#route option", /to-the-market.obcr\|to-the-garden.obcr\|ride.obcr\|ride.gpx$/);
    await page.select("#route", await page.$eval("#route option:nth-child(3)", ({ value }) => value));
    await showsMap(page, expected(SAMPLE, `${SITE}/to-the-garden.obcr`));
    for (const button of [3, 1, 1, 1, 2]) await press(page, button);
    await eventually(async () => assert.equal(await routeOf(page), "none from the card"));
    await page.click('[aria-label="Remove ride.gpx"]');
    await has(page, "#route option", /ride.obcr$/);

    await page.select("#route", await page.$eval("#route option:nth-child(2)", ({ value }) => value));
    await speedUp(page);
    await page.click("#restart");
    await has(page, "#buttons b", /^·\|·\|·\|·$/);
    await has(page, "#buttons b", /Menu/);
    assert.ok((await counterOf(page, "Ridden, m")) < 100, "the rider waits for the opening screen");
  });

  test("a bad file gets a message, as text, and the map stays", async (context) => {
    const { page, faults } = await browser.open(context);
    const newer = readFileSync(SAMPLE).fill(0x90, 4, 5);
    for (const [name, bytes, message] of [
      ["<img src=x><b>.obcm", "hello", /^<img src=x><b>.obcm is not a map/],
      ["empty.obcm", "", /^empty.obcm is empty/],
      ["cut.obcm", readFileSync(SAMPLE).subarray(0, 9000), /cut.obcm is damaged/],
      ["newer.obcm", newer, /format that this page cannot read/],
      ["cut.gpx", readFileSync(RIDE).subarray(0, 900), /not well-formed/],
      ["cut.gpx.gz", gzipSync(readFileSync(RIDE)).subarray(0, 200), /cut short/],
      ["cut.kmz", "PK\x03\x04 and no more", /cut short/],
      ["comma.gpx", '<gpx><rte><rtept lat="60,1" lon="2"/></rte></gpx>', /lat must be .* decimal point, not "60,1"/],
      ["bare.gpx", "<gpx/>", /no track or route points/],
      ["cut.geojson", '{"type": ', /not valid JSON/],
    ]) {
      await drop(page, [name, bytes]);
      await says(page, message);
    }
    await showsMap(page, expected(SAMPLE, FIRST_ROUTE));
    await page.click("#trouble button");
    await says(page, /^$/);

    await drop(page, ["<i>.obcm", damaged()]);
    await says(page, /^<i>.obcm is damaged[^|]*$/);
    await drop(page, ["far.gpx", '<gpx><rte><rtept lat="1" lon="2"/></rte></gpx>']);
    await says(page, /far.gpx lies on none of the card's maps/);
    assert.deepEqual([await textsOf(page, "img, i"), faults], [[], []]);
  });

  test("a route in any format is read as obcm-build reads it", async (context) => {
    const { page } = await browser.open(context);
    const at = (tag, north, east) => `<g:${tag} lat=" ${lat + north / 1e4}" lon="${lon + east / 1e4}"/>`;
    const track = `<g:trk><g:trkseg>${at("trkpt", 0, 0)}${at("trkpt", 0, 0)}${at("trkpt", 9, 9)}</g:trkseg>
      <g:trkseg>${at("trkpt", -9, 9)}${at("trkpt", -9, -20)}</g:trkseg></g:trk>`;
    const waypoint = at("wpt", 5, -9).replace("/>", "><g:name> Lähde </g:name><g:sym>Drinking Water</g:sym></g:wpt>");
    const route = `<g:rte><g:name>Töölö</g:name>${at("rtept", 0, 0)}${at("rtept", 12, -20)}</g:rte>`;
    for (const [file, body, declared, encoding, mark] of [["a.GPX", route + track, "UTF-16", "utf16le", "\uFEFF"], ["b.gpx", route, "ISO-8859-1", "latin1", "\n"]]) {
      writeFileSync(inScratch(file), `${mark}<?xml version="1.0" encoding="${declared}"?>\r\n<g:gpx xmlns:g="x">${waypoint}${body}</g:gpx>`, encoding);
    }
    run("sh", "-c", `obc-route -q "$0" --from 60.171,24.948 --to 60.176,24.951 -o c.fit
      obc-route -q "$0" --from 60.168,24.941 --to 60.171,24.948 -o d.geojson
      gpsbabel -i gpx -f "$1" -o kml,points=0 -F doc.kml; zip -q e.kmz doc.kml
      gpsbabel -t -i garmin_fit -f c.fit -o gtrnctr -F - | gzip >f.tcx.gz`, SAMPLE, RIDE);
    for (const file of ["a.GPX", "b.gpx", "c.fit", "d.geojson", "e.kmz", "f.tcx.gz"]) {
      await drop(page, inScratch(file));
      await has(page, "#files strong", new RegExp(file));
      await showsMap(page, expected(SAMPLE, file));
    }
  });

  test("a map too large for any browser's memory is read in slices", async (context) => {
    const { page } = await browser.open(context);
    writeFileSync(inScratch("huge.obcm"), readFileSync(OTHER_MAP));
    truncateSync(inScratch("huge.obcm"), 2 ** 35);
    await (await page.$("#chooser")).uploadFile(inScratch("huge.obcm"));
    await showsMap(page, expected(OTHER_MAP, RIDE));
  });

  test("on a phone, all fits the screen without scrolling", async (context) => {
    const { page } = await browser.open(context, "?speed=0", { width: 390, height: 844, deviceScaleFactor: 3 });
    const fits = async (width, height) =>
      assert.deepEqual(await page.$eval("html", (all) => [all.scrollWidth, all.scrollHeight]), [width, height]);
    await fits(390, 844);
    assert.ok((await boxOf(page, "#panel")).width >= 320);
    await press(page, 1);
    await showsMap(page, expected(SAMPLE, FIRST_ROUTE, { mpp: 4 }));
    await page.screenshot({ path: `${SCREENSHOTS}/phone-${name}.png` });
    assert.equal(await boxOf(page, "#files"), null);
    await page.click("#more");
    assert.ok((await boxOf(page, "#files")).height > 100);
    await page.click("#less");
    for (const [width, height] of [[360, 640], [844, 390]]) {
      await page.setViewport({ width, height, deviceScaleFactor: 3 });
      await eventually(() => fits(width, height));
    }
  });

  test("the diff report leads to a few changed pixels on a poster", async (context) => {
    const camera = { name: "poster", lat, lon, mpp: 1, size: [3000, 2000], labels: false };
    for (const [folder, keys] of [["old", {}], ["new", { rider: { lat: 60.17, lon: 24.95 } }]]) {
      writeFileSync(inScratch("cams.json"), JSON.stringify([{ ...camera, ...keys }]));
      run("obc-render", "-q", "--cam", "cams.json", SAMPLE, "-o", folder);
    }
    assert.throws(() => run("obc-diff", "old", "new", "--report", "report"), { status: 1 });
    const { page } = await browser.visit(context, `file://${inScratch("report/index.html")}`);
    await page.screenshot({ path: `${SCREENSHOTS}/report-${name}.png`, fullPage: true });
    assert.deepEqual(await page.$$eval("ol a", (all) => all.map(({ hash }) => document.querySelector(`${hash} h2`).textContent)), ["poster"]);
    const [frame, box] = [await boxOf(page, ".whole img"), await boxOf(page, ".whole i")];
    const eastPx = (24.95 - lon) * 111320 * Math.cos((lat * Math.PI) / 180);
    assert.ok(Math.abs(((box.x + box.width / 2 - frame.x) / frame.width) * 3000 - 1500 - eastPx) < 10);
    assert.ok(await page.$eval(".close img", (image) => image.naturalWidth < 60 && image.width > 300));
    await page.click("#x4");
    assert.equal((await boxOf(page, ".whole img")).width, 12000);
  });
}

for (const name of Object.keys(BROWSERS)) describe(name, () => pageTests(name));
