// Exécute sous Pyodide, comme Basthon et Capytale, le programme Python lu sur l'entrée standard.
const { readFileSync } = require("node:fs");

(async () => {
  const pyodide = await require("pyodide").loadPyodide();
  pyodide.FS.writeFile("bataille.pyz", new Uint8Array(readFileSync(process.argv[2])));
  pyodide.runPython(readFileSync(0, "utf8"));
})();
