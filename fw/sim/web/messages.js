// What the page and its worker say to each other.

/**
 * @typedef {{kind: "map" | "route", name: string, file: Blob}
 *   | {kind: "fit" | "events", name: string, bytes: Uint8Array}} Opening
 * @typedef {{kind: "open", openings: Opening[]}
 *   | {kind: "go" | "remove", id: number}
 *   | {kind: "button", button: number, isDown: boolean}
 *   | {kind: "pointer", rightPx: number, downPx: number, closer: number}
 *   | {kind: "click", xPx: number, yPx: number}
 *   | {kind: "speed", kmH: number}
 *   | {kind: "tint", isTinted: boolean}
 *   | {kind: "restart" | "astray" | "download"}} Order
 *
 * @typedef {{id: number, kind: "map" | "route", name: string, isInUse: boolean}} CardFile
 * @typedef {{kind: "frame", picture: ImageData, counters: string, captions: string, status: string, hasRide: boolean}
 *   | {kind: "files", files: CardFile[], credit: string}
 *   | {kind: "ride", file: File}
 *   | {kind: "trouble", text: string}} Report
 */

export const PANEL_WIDTH_PX = 240;
export const PANEL_HEIGHT_PX = 320;
