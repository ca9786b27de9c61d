import js from "@eslint/js";
import globals from "globals";

export default [
  { ignores: ["build/", "**/node_modules/"] },
  js.configs.recommended,
  { rules: { curly: "error", eqeqeq: "error", "no-var": "error", "prefer-const": "error" } },
  {
    files: ["plugins/inspector/page/**"],
    languageOptions: { globals: globals.browser },
    rules: {
      // Packs are other people's text, and must never be parsed as markup.
      "no-restricted-syntax": [
        "error",
        "Identifier[name=/^(innerHTML|outerHTML|insertAdjacentHTML)$/]",
      ],
    },
  },
  { ignores: ["plugins/inspector/page/**"], languageOptions: { globals: globals.node } },
  { files: ["tests/plugins/inspector/**"], languageOptions: { globals: globals.browser } },
];
