// Ce que les autres scripts partagent. page.py les réunit tous en un seul module.

const parId = (id) => document.getElementById(id);

/** Le texte passe toujours par textContent : un nom ne devient jamais du HTML. */
function creer(balise, classe = "", texte = "") {
  return Object.assign(document.createElement(balise), { className: classe, textContent: texte });
}

function styler(element, variables) {
  for (const [nom, valeur] of Object.entries(variables)) {
    element.style.setProperty(`--${nom}`, valeur);
  }
}

const nombre = new Intl.NumberFormat("fr").format;
const lister = (mots) => new Intl.ListFormat("fr").format(mots);
const accorder = (n, nom) => `${nombre(n)}\u00a0${nom}${n < 2 ? "" : "s"}`;
const majuscule = (texte) => texte.charAt(0).toUpperCase() + texte.slice(1);

/** Une ponctuation double ne commence pas une ligne. */
const insecable = (texte) => texte.replace(/ ([:;!?»])/g, "\u00a0$1").replace(/« /g, "«\u00a0");

/** Les choix d'affichage survivent au changement de partie, si le navigateur le permet. */
const preferences = {
  lire(nom) {
    try {
      return JSON.parse(sessionStorage.getItem(nom));
    } catch {
      return null;
    }
  },
  noter(nom, valeur) {
    try {
      sessionStorage.setItem(nom, JSON.stringify(valeur));
    } catch {
      // Stockage interdit : le choix ne vaut que pour cette page.
    }
  },
};
