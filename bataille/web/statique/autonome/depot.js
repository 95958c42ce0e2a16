// Recevoir des fichiers : glissés sur un écran, dossiers compris, ou choisis avec un bouton.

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
    } catch ({ message }) {
      alerter(message);
    }
  };
  const aPlat = (fichiers) => [...fichiers].map((fichier) => ({ nom: fichier.name, fichier }));

  parId(bouton).addEventListener("click", () => parId(champ).click());
  parId(champ).addEventListener("change", ({ target }) => {
    if (target.files.length) livrer(aPlat(target.files));
    target.value = ""; // le même fichier, corrigé, pourra être choisi de nouveau
  });
  for (const geste of ["dragover", "dragleave", "drop"]) {
    addEventListener(geste, (glisse) => {
      const { types, items, files } = glisse.dataTransfer;
      if (!types.includes("Files")) return;
      glisse.preventDefault(); // sinon, le navigateur quitterait la page pour ouvrir le fichier
      parId(ecran).classList.toggle("survole", geste === "dragover");
      if (geste !== "drop" || !ecranDesDepots(ecran)) return;
      const entrees = [...items].map((item) => item.webkitGetAsEntry()).filter(Boolean);
      livrer(entrees.some((entree) => entree.isDirectory) ? parcourir(entrees) : aPlat(files));
    });
  }
}

/** Un fichier lâché sur la table est un programme à vérifier. */
function ecranDesDepots(ecran) {
  if (parId("corriger").hidden) location.hash = "verifier";
  return ecran === (parId("corriger").hidden ? "verifier" : "corriger");
}

async function parcourir(entrees, depot = []) {
  for (const entree of entrees.filter(({ name }) => !/^(\.|venv$|__pycache__$)/.test(name))) {
    const attendre = (objet, methode) => new Promise((...suites) => objet[methode](...suites));
    if (entree.isFile) {
      depot.push({ nom: entree.fullPath.slice(1), fichier: await attendre(entree, "file") });
    } else {
      const lecteur = entree.createReader();
      for (let lot; (lot = await attendre(lecteur, "readEntries")).length; ) {
        await parcourir(lot, depot);
      }
    }
    if (depot.length > FICHIERS_DEPOSES_MAX) {
      throw new Error(`ce dossier dépasse la limite de ${nombre(FICHIERS_DEPOSES_MAX)} fichiers`);
    }
  }
  return depot;
}
