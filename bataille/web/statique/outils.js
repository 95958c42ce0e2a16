// Ce que les autres scripts partagent. page.py les réunit tous en un seul.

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

const phrase = (texte) => insecable(majuscule(texte).replace(/([^.!?…])$/, "$1."));

/** Un dessin reste une image : d'où qu'il vienne, rien ne peut s'y exécuter. */
const enImage = (dessin) => `data:image/svg+xml,${encodeURIComponent(dessin)}`;

/** Un nom interminable s'arrête à la fin d'un mot. */
function abreger(nom) {
  return nom.length <= 40 ? nom : `${nom.match(/^.{1,36}(?=\s)|^.{1,36}/su)[0]}…`;
}

/** Un texte fait pour le terminal : ses lignes en retrait, code ou colonnes, restent alignées. */
function mettreEnPage(texte) {
  return [...texte.matchAll(/((?:^  .*\n?)+)|^.+/gm)].map(([ligne, bloc]) =>
    bloc
      ? Object.assign(creer("pre", "", bloc.trimEnd().replace(/^ {2,4}/gm, "")), { tabIndex: 0 })
      : creer("p", "", insecable(ligne)),
  );
}

/** Réduit --echelle jusqu'à ce que tout tienne, plutôt que de couper un mot. */
function ajuster(element, deborde) {
  for (let dixiemes = 10; dixiemes >= 6; dixiemes--) {
    styler(element, { echelle: dixiemes / 10 });
    if (!deborde()) return;
  }
}

/** Le bouton montre qu'il attend, tant que la promesse n'est pas tenue. */
async function patienter(bouton, promesse) {
  bouton.classList.add("occupe");
  try {
    return await promesse;
  } finally {
    bouton.classList.remove("occupe");
  }
}

function alerter(message) {
  parId("alerte").textContent = message && phrase(message);
}

/** Le navigateur peut refuser tout stockage : `noter` dit s'il a accepté. */
const memoire = (stockage, prefixe = "bataille:") => ({
  lire(nom) {
    try {
      return JSON.parse(window[stockage].getItem(prefixe + nom));
    } catch {
      return null;
    }
  },
  noter(nom, valeur) {
    try {
      window[stockage].removeItem(prefixe + nom); // rien, plutôt qu'une vieille version
      window[stockage].setItem(prefixe + nom, JSON.stringify(valeur));
      return true;
    } catch {
      return false;
    }
  },
});
const preferences = memoire("sessionStorage");
