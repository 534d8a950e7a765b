import js from "@eslint/js";
import globals from "globals";

const page = ["crates/gunbai-server/page/**", "crates/gunbai-web/site/**"];
const markup = ["innerHTML", "outerHTML", "insertAdjacentHTML"].map((property) => ({
  property,
  message: "Build elements with `h`, so that users' text stays text.",
}));

export default [
  { ignores: ["**/target/", "**/.venv/", "test-results/"] },
  js.configs.recommended,
  { rules: { eqeqeq: ["error", "smart"], "no-var": "error", "prefer-const": "error" } },
  { ignores: page, languageOptions: { globals: globals.node } },
  { files: ["e2e/**", "benchmarks/site/**"], languageOptions: { globals: globals.browser } },
  {
    files: page,
    languageOptions: { globals: globals.browser },
    rules: { "no-restricted-properties": ["error", ...markup], "no-console": "error" },
  },
  { files: ["crates/gunbai-web/site/service-worker.js"], languageOptions: { globals: { BUILD: "readonly" } } },
];
