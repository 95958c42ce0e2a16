// .ci/run installe ESLint, puis lance : .venv/eslint/node_modules/.bin/eslint
const { readFileSync, readdirSync } = require("node:fs");
const { join } = require("node:path");
const js = require("./.venv/eslint/node_modules/@eslint/js");
const globals = require("./.venv/eslint/node_modules/globals");

const STATIQUE = "bataille/web/statique";
const FIL = "bataille/bac_a_sable/fil.js"; // il tourne seul, dans un worker
const DENO = "bataille/bac_a_sable/deno.js";
// Ces fichiers, publiés avant qu'ESLint entre dans le projet, ne lui sont pas soumis.
const ANCIENS = [
  `${STATIQUE}/{cartes,deroule,fin,formulaire,frise,main,outils,pupitre,recit,reglages,salle,table}.js`,
  "bataille/page/{depot,main}.js",
  "tests/pyodide.cjs",
];
const DECLARATION = /^(?:const|let|class|(?:async )?function\*?) (\w+|\[[^\]]*\]|\{[^}]*\})/gm;

/** Les noms que les scripts de la page déclarent : mis bout à bout, ils les partagent. */
function nomsPartages() {
  const dossier = join(__dirname, "bataille");
  const noms = readdirSync(dossier, { recursive: true })
    .filter((nom) => nom.endsWith(".js") && ![FIL, DENO].includes(`bataille/${nom}`))
    .flatMap((nom) => [...readFileSync(join(dossier, nom), "utf8").matchAll(DECLARATION)])
    .flatMap(([, declares]) => declares.match(/\w+/g));
  return Object.fromEntries(noms.map((nom) => [nom, "readonly"]));
}

module.exports = [
  { ignores: [".venv", "dist", ...ANCIENS] },
  js.configs.recommended,
  { rules: { eqeqeq: "error", "no-var": "error", "prefer-const": "error" } },
  {
    ignores: ["bataille/**"],
    languageOptions: { globals: globals.node },
  },
  { files: ["bataille/**/*.mjs"], languageOptions: { globals: globals.browser } },
  {
    files: ["bataille/**/*.js"],
    languageOptions: {
      ecmaVersion: 2022, // ce que lisent les plus anciens navigateurs admis
      sourceType: "script",
      globals: { ...globals.browser, ...nomsPartages() },
    },
    rules: {
      "no-redeclare": ["error", { builtinGlobals: false }],
      "no-unused-vars": ["error", { vars: "local", argsIgnorePattern: "^_" }],
    },
  },
  { files: [DENO], languageOptions: { sourceType: "module", globals: { Deno: "readonly" } } },
];
