import assert from "node:assert/strict";
import { readFileSync, truncateSync, writeFileSync } from "node:fs";
import { resolve } from "node:path";
import { after, before, test } from "node:test";

import { canvasOf, counterOf, drop, startBrowser } from "./browser.js";
import { SCALE, openDesktop } from "./desktop.js";
import { RIDE, SAMPLE, eventually, inScratch, run } from "./tools.js";

const HOLD_S = 0.9;
const SCREENSHOTS = resolve("build/wasm");
const OTHER_MAP = inScratch("other.obcm");
const [, lat, lon] = /<trkpt lat="(.*?)" lon="(.*?)"/.exec(readFileSync(RIDE, "utf8")).map(Number);

let browser;
before(async () => {
  run("obcm-build", "-q", resolve("examples/helsinki.osm.pbf"), "--style", "road", "-o", OTHER_MAP);
  browser = await startBrowser();
});
after(() => browser.stop());

const assertSame = (a, b) => run("obc-diff", a, b);
const assertUnlike = (a, b) => assert.throws(() => assertSame(a, b), { status: 1 });
const shows = (page, picture) => eventually(async () => assertSame(picture, await canvasOf(page)));
const says = (page, pattern) => eventually(async () => assert.match(await page.locator("#trouble").innerText(), pattern));

/** What obc-render draws for a rider at the ride's start. */
function expected(map, keys = {}) {
  const camera = { name: "a", lat, lon, color: "device", route: RIDE, rider: true, hud: true, ...keys };
  writeFileSync(inScratch("cams.json"), JSON.stringify([camera]));
  run("obc-render", "-q", "--cam", "cams.json", map);
  return inScratch("frames/a.png");
}

/** The sample, overwritten from a quarter into its trees, which takes its two finest levels. */
function damaged() {
  const bytes = readFileSync(SAMPLE);
  const entry = bytes.indexOf("TREE");
  return bytes.fill(7, bytes.readUInt32LE(entry + 8) + (bytes.readUInt32LE(entry + 16) >> 2));
}

test("the page opens on a ride under way, and asks only for its own files", async (context) => {
  const { page, requests, faults } = await browser.open(context, "");
  await eventually(async () => assert.ok((await counterOf(page, "Ridden, m")) > 10));
  assert.match(await page.locator("#credit").innerText(), /OpenStreetMap/);
  await page.screenshot({ path: `${SCREENSHOTS}/page.png` });
  const asked = requests.length;
  await drop(page, OTHER_MAP, RIDE);
  await page.getByText("ride.gpx").waitFor();
  assert.ok(requests.slice(0, asked).every((address) => address.startsWith(browser.folder)));
  assert.ok(requests.slice(asked).every((address) => address.startsWith("blob:")));
  assert.deepEqual(faults, []);
});

test("the browser, obc-sim and obc-render show the same pixels", async (context) => {
  const { page } = await browser.open(context);
  await shows(page, expected(SAMPLE));
  await drop(page, RIDE, OTHER_MAP);
  const desktop = await openDesktop(context, OTHER_MAP, RIDE, "--speed", 0);
  const button = (number) => page.locator("#buttons button").nth(number);
  const scale = (await page.locator("#panel").boundingBox()).width / 240;

  async function drag() {
    await page.mouse.move(300, 200);
    await page.mouse.down();
    await page.mouse.move(300 + 30 * scale, 200 + 50 * scale);
    await page.mouse.up();
  }
  const hold = (key) => ["keydown", key, "sleep", HOLD_S, "keyup", key];
  const steps = [
    [() => {}, ["sleep", 0], {}],
    [() => button(0).click(), ["key", "0"], { mpp: 1 }],
    [() => page.keyboard.press("ArrowDown"), ["key", "Down"], { mpp: 1, anchor: [0.5, 0.75] }],
    [() => button(0).click({ delay: HOLD_S * 1000 }), hold("Left"), { mpp: 1, anchor: [0.5, 0.75], theme: "night" }],
    [() => page.mouse.move(300, 200).then(() => page.mouse.wheel(0, 100)), ["click", 5]],
    [drag, ["mousedown", 1, "mousemove_relative", 30 * SCALE, 50 * SCALE, "mouseup", 1]],
    [() => page.keyboard.press("Digit1"), ["key", "1"]],
    [() => page.locator("#tint").check(), ["key", "t"]],
  ];
  let last = expected(SAMPLE);
  for (const [inBrowser, onDesktop, camera] of steps) {
    await inBrowser();
    desktop.act(...onDesktop);
    const picture = await desktop.screenshot();
    assertUnlike(last, picture);
    if (camera) assertSame(expected(OTHER_MAP, camera), picture);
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

test("obc-sim rides, and names damage", async (context) => {
  writeFileSync(inScratch("bad.obcm"), damaged());
  const desktop = await openDesktop(context, "bad.obcm", RIDE, "--speed", 200);
  const first = await desktop.screenshot();
  await eventually(async () => assertUnlike(first, await desktop.screenshot()));
  const { status, messages } = await desktop.quit();
  assert.equal(status, 1);
  assert.match(messages, /bad.obcm .*is damaged/);
});

test("a bad file gets a message, as text, and the map stays", async (context) => {
  const { page, faults } = await browser.open(context);
  const newer = readFileSync(SAMPLE).fill(0x90, 4, 5);
  for (const [name, bytes, message] of [
    ["<img src=x><b>.obcm", "hello", /^<img src=x><b>.obcm is not a map/],
    ["empty.obcm", "", /is not a map/],
    ["cut.obcm", readFileSync(SAMPLE).subarray(0, 9000), /cut.obcm is damaged/],
    ["newer.obcm", newer, /format that this page cannot read/],
    ["cut.gpx", readFileSync(RIDE).subarray(0, 900), /not well-formed/],
    ["comma.gpx", '<gpx><rte><rtept lat="60,1" lon="2"/></rte></gpx>', /lat is "60,1"/],
    ["bare.gpx", "<gpx/>", /no track or route points/],
  ]) {
    await drop(page, [name, bytes]);
    await says(page, message);
  }
  await shows(page, expected(SAMPLE));

  await drop(page, ["<i>.obcm", damaged()]);
  await says(page, /^<i>.obcm .*is damaged/);
  await drop(page, ["far.gpx", '<gpx><rte><rtept lat="1" lon="2"/></rte></gpx>']);
  await says(page, /far.gpx lies outside <i>.obcm/);
  assert.equal(await page.locator("img, i").count(), 0);
  assert.deepEqual(faults, []);
});

test("a GPX is read as obcm-build reads it", async (context) => {
  const { page } = await browser.open(context);
  const at = (tag, north, east) => `<g:${tag} lat=" ${lat + north / 1e4}" lon="${lon + east / 1e4}"/>`;
  const track = `<g:trk><g:trkseg>${at("trkpt", 0, 0)}${at("trkpt", 0, 0)}${at("trkpt", 9, 9)}</g:trkseg>
    <g:trkseg>${at("trkpt", -9, 9)}${at("trkpt", -9, -20)}</g:trkseg></g:trk>`;
  const waypoint = at("wpt", 5, -9).replace("/>", "><g:name> Lähde </g:name><g:sym>Drinking Water</g:sym></g:wpt>");
  const route = `<g:rte><g:name>Töölö</g:name>${at("rtept", 0, 0)}${at("rtept", 12, -20)}</g:rte>`;
  for (const [body, declared, encoding, mark] of [[route + track, "UTF-16", "utf16le", "\uFEFF"], [route, "ISO-8859-1", "latin1", "\n"]]) {
    const text = `${mark}<?xml version="1.0" encoding="${declared}"?>\r\n<g:gpx xmlns:g="x">${waypoint}${body}</g:gpx>`;
    writeFileSync(inScratch("odd.GPX"), text, encoding);
    await drop(page, inScratch("odd.GPX"));
    await shows(page, expected(SAMPLE, { route: "odd.GPX" }));
  }
});

test("a map too large for any browser's memory is read in slices", async (context) => {
  const { page } = await browser.open(context);
  writeFileSync(inScratch("huge.obcm"), readFileSync(OTHER_MAP));
  truncateSync(inScratch("huge.obcm"), 2 ** 35);
  await page.locator("#chooser").setInputFiles(inScratch("huge.obcm"));
  await shows(page, expected(OTHER_MAP));
});

test("on a phone, the panel and its buttons fit the screen", async (context) => {
  const viewport = { width: 360, height: 640 };
  const { page } = await browser.open(context, "?speed=0", { viewport, deviceScaleFactor: 3, isMobile: true, hasTouch: true });
  assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), viewport.width);
  const device = await page.locator("#device").boundingBox();
  assert.ok(device.y + device.height <= viewport.height && device.width > 300);
  await page.locator("#buttons button").nth(1).tap();
  await shows(page, expected(SAMPLE, { mpp: 4 }));
  await page.screenshot({ path: `${SCREENSHOTS}/phone.png`, fullPage: true });

  await page.setViewportSize({ width: 740, height: 340 });
  await eventually(async () => {
    const { y, height } = await page.locator("#device").boundingBox();
    assert.ok(y + height <= 340);
  });
});
