// .ci/run installe ESLint, puis lance : .venv/eslint/node_modules/.bin/eslint
const { readFileSync, readdirSync } = require("node:fs");
const { join } = require("node:path");
const js = require("./.venv/eslint/node_modules/@eslint/js");
const globals = require("./.venv/eslint/node_modules/globals");

const STATIQUE = "bataille/web/statique";
// Ces fichiers, publiés avant qu'ESLint entre dans le projet, ne lui sont pas soumis.
const ANCIENS = [
  `${STATIQUE}/{cartes,deroule,fin,formulaire,frise,main,outils,pupitre,recit,reglages,salle,table}.js`,
  `${STATIQUE}/autonome/{depot,main,ouvrier,python}.js`,
  "tests/pyodide.cjs",
];
const DECLARATION = /^(?:const|let|class|(?:async )?function\*?) (\w+|\[[^\]]*\]|\{[^}]*\})/gm;

/** Les noms que les scripts de la page déclarent : mis bout à bout, ils les partagent. */
function nomsPartages() {
  const dossier = join(__dirname, STATIQUE);
  const noms = readdirSync(dossier, { recursive: true })
    .filter((nom) => nom.endsWith(".js") && !nom.endsWith("ouvrier.js")) // il a son propre fil
    .flatMap((nom) => [...readFileSync(join(dossier, nom), "utf8").matchAll(DECLARATION)])
    .flatMap(([, declares]) => declares.match(/\w+/g));
  return Object.fromEntries(noms.map((nom) => [nom, "readonly"]));
}

module.exports = [
  { ignores: [".venv", "dist", ...ANCIENS] },
  js.configs.recommended,
  { rules: { eqeqeq: "error", "no-var": "error", "prefer-const": "error" } },
  {
    ignores: [`${STATIQUE}/**`],
    languageOptions: { globals: globals.node },
  },
  { files: [`${STATIQUE}/**/*.mjs`], languageOptions: { globals: globals.browser } },
  {
    files: [`${STATIQUE}/**/*.js`],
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
];
