// What the simulator's tests share. They run in the checkout, with the programs on the PATH.
import { execFileSync } from "node:child_process";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";

export const SITE = resolve("build/web");
export const SAMPLE = join(SITE, "helsinki.obcm");
export const RIDE = resolve("examples/ride.gpx");

const scratch = mkdtempSync(join(tmpdir(), "obc-web-"));
process.on("exit", (status) => status || rmSync(scratch, { recursive: true }));

export const inScratch = (name) => join(scratch, name);

export const run = (program, ...words) => execFileSync(program, words.map(String), { cwd: scratch, encoding: "utf8", stdio: "pipe" });

/** Tries for a generous while, since a device shows what it was told a little later. */
export async function eventually(check, seconds = 20) {
  for (const deadline = Date.now() + 1000 * seconds; ; await new Promise((wake) => setTimeout(wake, 50))) {
    try {
      return await check();
    } catch (error) {
      if (Date.now() > deadline) throw error;
    }
  }
}
