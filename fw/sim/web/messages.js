// What the page and its worker say to each other.

/**
 * @typedef {{lon: number, lat: number}} Place
 * @typedef {Place & {name: string, elements: {name: string, text: string}[]}} Waypoint
 * @typedef {Place & {heightM: number}} Point
 * @typedef {{segments: Point[][], waypoints: Waypoint[]}} Gpx
 *
 * @typedef {{kind: "map" | "route", name: string, file: Blob}
 *   | {kind: "gpx", name: string, gpx: Gpx}} Opening
 * @typedef {Opening
 *   | {kind: "button", button: number, isDown: boolean}
 *   | {kind: "pointer", rightPx: number, downPx: number, closer: number}
 *   | {kind: "speed", kmH: number}
 *   | {kind: "tint", isTinted: boolean}
 *   | {kind: "restart"}} Order
 *
 * @typedef {{kind: "frame", picture: ImageData, counters: string}
 *   | {kind: "files", map: string, route: string, credit: string}
 *   | {kind: "trouble", text: string}} Report
 */

export const PANEL_WIDTH_PX = 240;
export const PANEL_HEIGHT_PX = 320;
