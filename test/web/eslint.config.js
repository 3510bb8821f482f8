import js from "@eslint/js";
import globals from "globals";

export default [
  js.configs.recommended,
  { rules: { eqeqeq: "error", "prefer-const": "error", "no-var": "error" } },
  { files: ["fw/sim/web/*.js"], languageOptions: { globals: { ...globals.browser, ...globals.worker } } },
  { files: ["test/web/*.js"], languageOptions: { globals: { ...globals.node, ...globals.browser } } },
];
