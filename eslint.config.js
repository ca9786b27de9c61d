import js from "@eslint/js";
import globals from "globals";

export default [
  { ignores: ["build/"] },
  js.configs.recommended,
  { rules: { curly: "error", eqeqeq: "error", "no-var": "error", "prefer-const": "error" } },
  {
    files: ["inspector/**"],
    languageOptions: { globals: globals.browser },
    rules: {
      // Packs are other people's text, and must never be parsed as markup.
      "no-restricted-syntax": [
        "error",
        "Identifier[name=/^(innerHTML|outerHTML|insertAdjacentHTML)$/]",
      ],
    },
  },
  { ignores: ["inspector/**"], languageOptions: { globals: globals.node } },
  { files: ["tests/inspector/**"], languageOptions: { globals: globals.browser } },
];
