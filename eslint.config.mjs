import js from "@eslint/js";
import globals from "globals";

export default [
  { ignores: ["build/", "cli/ui/page/vendor/"] },
  js.configs.recommended,
  { ignores: ["cli/ui/**", "tests/ui/**"], languageOptions: { globals: globals.node } },
  { files: ["cli/ui/**", "tests/ui/**"], languageOptions: { globals: globals.browser } },
];
