// Ce que le nom d'un fichier dit de lui, et ceux que l'élève peut lui donner.

const RAPPORT = "rapport.md";
const estUnCarnet = (nom) => /\.ipynb$/i.test(nom);
const estUnProgramme = (nom) => /\.(py|pyw|ipynb)$/i.test(nom);
const estUneImage = (nom) => /\.(png|jpe?g|gif|webp|svg|bmp)$/i.test(nom);
const extensionDe = (nom) => nom.match(/\.[^./]+$/)?.[0] ?? "";
const aCeNom = (nom) => (fichier) => fichier.nom.toLowerCase() === nom.toLowerCase();

/** « jeu.py » ou, s'il est déjà pris, « jeu2.py ». */
function nomLibre(radical, extension, fichiers) {
  let nom = radical + extension;
  for (let rang = 2; fichiers.some(aCeNom(nom)); rang++) nom = radical + rang + extension;
  return nom;
}

/** Le nom que demande cette saisie ; une erreur s'il est impossible. */
function nouveauNom(saisie, fichier, fichiers) {
  let nom = saisie.trim();
  if (!nom) return fichier.nom;
  // Sous une autre extension, une image ou un PDF ne s'ouvrirait plus.
  const extension = extensionDe(fichier.nom);
  const estLaMeme = extensionDe(nom).toLowerCase() === extension.toLowerCase();
  if ("texte" in fichier ? !extensionDe(nom) : !estLaMeme) nom += extension;
  if (/[<>:"\\|?*]|(^|\/)[./ ]|[./]$|\.[^/]*\//.test(nom)) {
    throw new Error(`« ${saisie.trim()} » n'est pas un nom de fichier`);
  }
  if (fichiers.filter((autre) => autre !== fichier).some(aCeNom(nom))) {
    throw new Error(`un autre fichier s'appelle déjà « ${nom} »`);
  }
  return nom;
}
