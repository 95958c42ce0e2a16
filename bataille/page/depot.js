// Recevoir des fichiers, glissés sur un écran ou choisis avec un bouton, et en faire télécharger.

const [FICHIERS_DEPOSES_MAX, MEGAOCTET] = [20_000, 2 ** 20];

/** `recevoir` prend une liste de { nom, fichier }, où le nom est un chemin relatif. */
function accepterLesDepots({ ecran, bouton, champ, megaoctetsMax }, recevoir) {
  const livrer = async (promesse) => {
    try {
      alerter("");
      const depot = await promesse;
      if (!depot.length) throw new Error("il n'y a aucun fichier dans ce dépôt");
      const taille = depot.reduce((total, { fichier }) => total + fichier.size, 0);
      if (taille > megaoctetsMax * MEGAOCTET) {
        throw new Error(`ces fichiers dépassent la limite de ${nombre(megaoctetsMax)} Mo`);
      }
      await recevoir(depot);
    } catch (erreur) {
      alerter(erreur instanceof DOMException ? "ces fichiers sont illisibles" : erreur.message);
    }
  };
  const aPlat = (fichiers) => [...fichiers].map((fichier) => ({ nom: fichier.name, fichier }));

  parId(bouton).addEventListener("click", () => parId(champ).click());
  parId(champ).addEventListener("change", ({ target }) => {
    if (target.files.length) livrer(aPlat(target.files));
    target.value = ""; // le même fichier, corrigé, pourra être choisi de nouveau
  });
  const suivre = (glisse) => {
    const { types, items, files } = glisse.dataTransfer;
    if (!types.includes("Files")) return;
    glisse.preventDefault(); // sinon, le navigateur quitterait la page pour ouvrir le fichier
    glisse.stopPropagation(); // et l'éditeur en collerait le texte dans le fichier ouvert
    parId(ecran).classList.toggle("survole", glisse.type === "dragover");
    if (glisse.type !== "drop" || !ecranDesDepots(ecran)) return;
    const elements = [...items].filter(({ kind }) => kind === "file");
    const avecDossier = elements.some((element) => element.webkitGetAsEntry()?.isDirectory);
    livrer(avecDossier ? parcourir(elements.map(poigneeDe)) : aPlat(files));
  };
  for (const geste of ["dragover", "dragleave", "drop"]) {
    addEventListener(geste, suivre, { capture: true });
  }
}

/** Un fichier lâché sur la table est un programme à vérifier. */
function ecranDesDepots(ecran) {
  const duProfesseur = ["preparer", "corriger"].find((nom) => !parId(nom).hidden);
  if (!duProfesseur) location.hash = "verifier";
  return ecran === (duProfesseur ?? "verifier");
}

/** Depuis file://, Chromium ne lit un dossier que par sa « poignée » ; Firefox n'en a pas. */
function poigneeDe(element) {
  return element.getAsFileSystemHandle?.() ?? imiterUnePoignee(element.webkitGetAsEntry());
}

function imiterUnePoignee(entree) {
  const attendre = (objet, methode) => new Promise((...suites) => objet[methode](...suites));
  return {
    name: entree.name,
    kind: entree.isFile ? "file" : "directory",
    getFile: () => attendre(entree, "file"),
    async *values() {
      const lecteur = entree.createReader();
      for (let lot; (lot = await attendre(lecteur, "readEntries")).length; ) {
        yield* lot.map(imiterUnePoignee);
      }
    },
  };
}

async function parcourir(poignees, dossier = "", depot = []) {
  for await (const poignee of poignees) {
    if (/^(\.|venv$|__pycache__$)/.test(poignee.name)) continue;
    const nom = dossier + poignee.name;
    if (poignee.kind === "file") depot.push({ nom, fichier: await poignee.getFile() });
    else {
      const avant = depot.length;
      await parcourir(poignee.values(), `${nom}/`, depot);
      // Un dossier vide est peut-être un rendu : un fichier caché le représente.
      if (depot.length === avant) depot.push({ nom: `${nom}/.vide`, fichier: new Blob() });
    }
    if (depot.length > FICHIERS_DEPOSES_MAX) {
      throw new Error(`ce dossier dépasse la limite de ${nombre(FICHIERS_DEPOSES_MAX)} fichiers`);
    }
  }
  return depot;
}

const depuisBase64 = (texte) => Uint8Array.from(atob(texte), (lettre) => lettre.charCodeAt(0));
const adresseDe = (octets, type) => URL.createObjectURL(new Blob([octets], { type }));

function telecharger(nom, octets) {
  const href = adresseDe(octets, "application/octet-stream");
  Object.assign(creer("a"), { href, download: nom }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}
