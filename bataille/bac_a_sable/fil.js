// Python, dans un worker. Le premier démarre pour de bon et laisse un instantané de sa mémoire ; les
// suivants repartent de cet instantané, neufs, en une fraction de seconde.

const MEMOIRE_MAX = 2 ** 30; // au-delà, Python lève MemoryError au lieu de faire tomber l'onglet

// Dans un worker, Firefox 115 laisse les deux premiers joindre le réseau malgré la politique de la
// page ; le troisième permettrait de les retrouver.
for (const nom of ["EventSource", "FontFace", "Worker"]) delete globalThis[nom];
// Sous Deno, Pyodide se croit ainsi dans un navigateur. Les deux derniers écrivent sur le disque sans
// demander de permission.
for (const nom of ["Deno", "process", "caches", "localStorage"]) delete globalThis[nom];

async function decompresser(base64) {
  const binaire = atob(base64);
  const octets = new Uint8Array(binaire.length);
  for (let k = 0; k < octets.length; k++) octets[k] = binaire.charCodeAt(k);
  const flux = new Response(octets).body.pipeThrough(new DecompressionStream("gzip"));
  return new Uint8Array(await new Response(flux).arrayBuffer());
}

function bornerLaMemoire() {
  const { grow } = WebAssembly.Memory.prototype;
  WebAssembly.Memory.prototype.grow = function (pages) {
    if (this.buffer.byteLength + pages * 2 ** 16 > MEMOIRE_MAX) throw new RangeError();
    return grow.call(this, pages);
  };
}

function bornerLaPile({ _module: python, globals }) {
  const [etat, sommet] = [python._PyThreadState_Get(), python._emscripten_stack_get_current()];
  globals.get("borner")(
    (taille) => python._PyUnstable_ThreadState_SetStackProtection(etat, sommet - taille, taille),
    () => sommet - python._emscripten_stack_get_current(),
  );
}

/** Pyodide recopie l'instantané dans une mémoire de sa taille de départ, qu'il a pu dépasser. */
function agrandir(memoire, octets) {
  const manquants = octets - memoire.buffer.byteLength;
  if (manquants > 0) memoire.grow(Math.ceil(manquants / 2 ** 16));
}

/** Pyodide croit télécharger ses fichiers : on les lui tend, le temps de son démarrage. */
async function chargerPyodide(fichiers, instantane) {
  const importer = (nom) =>
    import(URL.createObjectURL(new Blob([fichiers[nom]], { type: "text/javascript" })));
  const { loadPyodide } = await importer("pyodide.mjs");
  // Compilé ici, car Pyodide tairait un échec.
  const module = await WebAssembly.compile(fichiers["pyodide.asm.wasm"]);
  WebAssembly.instantiateStreaming = async (_reponse, imports) => {
    const instance = await WebAssembly.instantiate(module, imports);
    if (instantane) agrandir(instance.exports.memory, instantane.length);
    return { module, instance };
  };
  const { fetch } = globalThis;
  globalThis.fetch = async (adresse) => new Response(fichiers[String(adresse).split("/").pop()]);
  const pyodide = await loadPyodide({
    indexURL: "file:///",
    lockFileContents: new TextDecoder().decode(fichiers["pyodide-lock.json"]),
    createPyodideModule: (await importer("pyodide.asm.mjs")).default,
    jsglobals: {},
    env: { PYTHONHASHSEED: "0" }, // comme le processus que lance `verifier`
    stdout() {},
    stderr() {},
    _makeSnapshot: !instantane,
    _loadSnapshot: instantane,
  });
  globalThis.fetch = fetch;
  for (const nom of ["bataille.pyz", "pypdf.zip", "rapport.zip"]) {
    if (fichiers[nom]) pyodide.FS.writeFile(`/${nom}`, fichiers[nom]);
  }
  return pyodide;
}

let pyodide;
let depots = 0;

/** `module` offre la fonction `repondre`. Le premier interpréteur rend de quoi lancer les autres. */
async function demarrer({ module, annexes = [], fichiers = {}, instantane }, suivre) {
  bornerLaMemoire();
  for (const [nom, texte] of annexes) fichiers[nom] = await decompresser(texte);
  suivre(3, 5);
  pyodide = await chargerPyodide(fichiers, instantane);
  suivre(4, 5);
  if (instantane) {
    bornerLaPile(pyodide);
    return pyodide.runPython("random.seed()"); // l'instantané a figé le hasard
  }
  pyodide.runPython(`
    import random, sys
    sys.path += ["/bataille.pyz", "/pypdf.zip"]
    from bataille.bac_a_sable.pile_d_appels import borner
    from ${module} import repondre
  `);
  return { fichiers, instantane: pyodide.makeMemorySnapshot() };
}

/** Les fichiers déposés vont dans un dossier neuf, dont Python reçoit le chemin. */
async function deposer(depot) {
  const dossier = `/tmp/${++depots}/projet`;
  for (const { nom, fichier } of depot) {
    pyodide.FS.mkdirTree(`${dossier}/${nom}`.replace(/\/[^/]*$/, ""));
    const octets = new Uint8Array(await fichier.arrayBuffer());
    pyodide.FS.writeFile(`${dossier}/${nom}`, octets, { canOwn: true });
    const date = fichier.lastModified ?? 0; // de deux téléchargements, le plus récent l'emporte
    pyodide.FS.utime(`${dossier}/${nom}`, date, date);
  }
  return dossier;
}

async function repondre({ question, valeurs, depot }, suivre) {
  if (question === "demarrer") return demarrer(valeurs, suivre);
  const texte = JSON.stringify(depot ? [await deposer(depot)] : valeurs);
  const reponse = JSON.parse(pyodide.globals.get("repondre")(question, texte, suivre));
  if (question.startsWith("classe.") && reponse?.piece_jointe) {
    reponse.octets = pyodide.FS.readFile(reponse.piece_jointe);
    pyodide.FS.unlink(reponse.piece_jointe);
  }
  return reponse;
}

function expliquer(erreur) {
  const message = String(erreur?.message ?? erreur).trim().split("\n").pop();
  const deborde = /^(Maximum call stack|too much recursion)/.test(message);
  return deborde ? "le programme imbrique trop d'appels ou d'objets" : message;
}

// Chaque question apporte son propre canal : rien d'autre n'est écouté.
onmessage = async ({ data, ports: [canal] }) => {
  const suivre = (faits, total) => canal.postMessage({ avancement: [faits, total] });
  try {
    canal.postMessage({ fait: await repondre(data, suivre) });
  } catch (erreur) {
    canal.postMessage({ panne: expliquer(erreur) });
  }
};
