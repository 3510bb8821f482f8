// Drives obc-sim, on the display that xvfb-run gives the tests.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { createInterface } from "node:readline";

import { eventually, inScratch, run } from "./tools.js";

export const SCALE = 2;

export async function openDesktop(context, ...words) {
  const child = spawn("obc-sim", ["--scale", SCALE, ...words], { cwd: inScratch(""), env: { ...process.env, WAYLAND_DISPLAY: "", SDL_VIDEODRIVER: "x11" } });
  const names = createInterface(child.stdout)[Symbol.asyncIterator]();
  const exited = once(child, "close");
  let messages = "";
  child.stderr.on("data", (text) => (messages += text));
  context.after(() => child.kill() && exited);

  await eventually(() => {
    const found = run("xdotool", "search", "--onlyvisible", "--pid", child.pid).trim();
    run("xdotool", "windowmove", found, 0, 0, "windowfocus", "--sync", found, "mousemove", 200, 200);
  });
  async function save(key) {
    run("xdotool", "key", key);
    return inScratch((await names.next()).value);
  }
  return {
    act: (...actions) => run("xdotool", ...actions),
    save,
    screenshot: () => save("s"),
    async quit() {
      run("xdotool", "key", "q");
      return { status: (await exited)[0], messages };
    },
  };
}
