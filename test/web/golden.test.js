import assert from "node:assert/strict";
import { mkdirSync, readFileSync, readdirSync, writeFileSync } from "node:fs";
import { resolve } from "node:path";
import { test } from "node:test";

import { RIDE, SITE, inScratch, run } from "./tools.js";

const MOST_FRAME_BYTES = 4 << 20;

const { exports } = (await WebAssembly.instantiate(readFileSync("build/wasm/frames.wasm"))).instance;

function place(bytes) {
  const address = exports.malloc(bytes.length);
  new Uint8Array(exports.memory.buffer).set(bytes, address);
  return address;
}

test("WebAssembly gives the golden hashes", async () => {
  const golden = resolve("test/data/golden.json");
  const convert = () => run(resolve("build/wasm/jobs"), resolve("test/data/golden-cameras.json"), map, "jobs");
  const map = resolve("build/golden/sample-1.obcm");
  mkdirSync(inScratch("jobs"));
  convert();

  const mapBytes = readFileSync(map);
  const [mapAddress, pixels, shown] = [place(mapBytes), exports.malloc(MOST_FRAME_BYTES), exports.malloc(MOST_FRAME_BYTES)];
  for (const name of readdirSync(inScratch("jobs"))) {
    const size = exports.draw(mapAddress, mapBytes.length, place(readFileSync(inScratch(`jobs/${name}`))), pixels, shown);
    writeFileSync(inScratch(`jobs/${name.replace(".job", ".pixels")}`), new Uint8Array(exports.memory.buffer, shown, size));
  }
  convert();
  const result = JSON.parse(run("obc-diff", "--json", golden, "jobs"));
  assert.equal(result.compared, JSON.parse(readFileSync(golden)).frames.length);
});

test("WebAssembly plans the routes that this machine does", () => {
  run("python3", resolve("test/hills.py"), ".");
  run("obcm-build", "-q", resolve("examples/helsinki.osm.pbf"), "N60E024.hgt", "-o", "sample.obcm");
  run("obcm-build", "-q", RIDE, "-o", "ride.obcr");
  const expected = run(resolve("build/cortex-m33/frames")).match(/^plan \d+$/gm);
  const files = ["sample.obcm", "ride.obcr"].map((name) => readFileSync(inScratch(name)));
  const placed = files.flatMap((bytes) => [place(bytes), bytes.length]);
  assert.deepEqual(expected.map((_, number) => `plan ${exports.plan(number, ...placed) >>> 0}`), expected);
});

test("the page's module can reach nothing but the files that it is given", async () => {
  const module = await WebAssembly.compile(readFileSync(`${SITE}/obc.wasm`));
  assert.deepEqual(WebAssembly.Module.imports(module).map(({ name }) => name), ["read_file", "number_in"]);
});
