// L'éditeur : les fichiers de l'élève (voir projet.py) et l'affichage qu'il colle, gardés à chaque
// frappe. Tout ce qui en ôte plus qu'une ligne commence une nouvelle version.

const UNE_LIGNE = 40; // caractères
const estUnCarnet = (nom) => /\.ipynb$/i.test(nom);

/** Le nombre de caractères d'`avant` qui ne sont plus dans `apres`. */
function caracteresOtes(avant, apres) {
  const communs = Math.min(avant.length, apres.length);
  let [debut, fin] = [0, 0];
  while (debut < communs && avant[debut] === apres[debut]) debut++;
  while (debut + fin < communs && avant.at(-1 - fin) === apres.at(-1 - fin)) fin++;
  return avant.length - debut - fin;
}

/** Annonce « modification », « ouverture » d'un fichier, et « oubli » quand tout est effacé. */
class Editeur extends EventTarget {
  constructor() {
    super();
    this.marques = [];
    this.champ = new globalThis.ChampCodeMirror(parId("editeur"), (texte) => {
      this.prevoir(this.ouvert.texte, texte);
      this.ouvert.texte = texte;
      if (!estUnCarnet(this.ouvert.nom)) delete this.ouvert.octets;
      this.garder();
    });
    this.versions = new Versions((projet) => {
      this.charger(projet);
      this.dispatchEvent(new Event(projet ? "modification" : "oubli"));
    });
    for (const geste of ["defaire", "indenter", "desindenter"]) {
      parId(geste).addEventListener("mousedown", (appui) => appui.preventDefault()); // le clavier reste
      parId(geste).addEventListener("click", () => "texte" in this.ouvert && this.champ[geste]());
    }
    parId("texte-colle").addEventListener("input", ({ target: { value } }) => {
      this.prevoir(this.colle, value);
      this.colle = value;
      this.garder();
    });
    parId("nom-du-fichier").addEventListener("change", ({ target }) => this.renommer(target.value));
    parId("ajouter").addEventListener("click", () => this.ajouter());
    parId("retirer").addEventListener("click", () => this.retirer());
    parId("voir-les-versions").addEventListener("click", () => this.choisirUneVersion());
    parId("tout-effacer").addEventListener("click", () => this.toutEffacer());
    this.charger(this.versions.lister()[0]);
  }

  get projet() {
    return { fichiers: this.fichiers, colle: this.colle };
  }

  get vide() {
    return this.fichiers.every(({ texte }) => texte === "");
  }

  /** Un fichier inchangé reste le même objet : le champ y attache ce que Ctrl+Z peut défaire. */
  charger({ fichiers = [], colle = "" } = {}) {
    const memes = (a, b) => ["nom", "texte", "octets"].every((cle) => a[cle] === b[cle]);
    this.fichiers = fichiers.map((f) => this.fichiers?.find((ancien) => memes(ancien, f)) ?? f);
    if (!fichiers.some((f) => "texte" in f)) this.fichiers.unshift({ nom: "main.py", texte: "" });
    this.colle = parId("texte-colle").value = colle;
    this.ouvrir(this.trouver(this.ouvert?.nom) ?? this.fichiers.find((f) => "texte" in f));
  }

  remplacer(changements) {
    this.versions.clore();
    this.charger({ ...this.projet, ...changements });
    this.garder();
  }

  prevoir(avant, apres) {
    const otes = caracteresOtes(avant, apres);
    if (otes > UNE_LIGNE || (otes > 1 && otes === avant.length)) this.versions.clore();
  }

  garder() {
    this.versions.garder(this.projet);
    this.dispatchEvent(new Event("modification"));
  }

  async choisirUneVersion() {
    const quand = new Intl.DateTimeFormat("fr", { dateStyle: "medium", timeStyle: "medium" });
    const decrire = ({ nom, texte }) =>
      texte === undefined ? nom : `${nom} (${accorder(texte.split("\n").length, "ligne")})`;
    const versions = this.versions.lister().map(({ date, fichiers, colle = "" }, rang) => {
      const contenu = [...fichiers.map(decrire), ...(colle ? ["un affichage collé"] : [])];
      const titre = date ? quand.format(date) : "Sans date";
      const libelle = `${titre}${rang ? "" : " (version actuelle)"}\n${contenu.join(", ")}`;
      return { libelle, projet: { fichiers, colle } };
    });
    const menage = versions.length > 1 ? [{ libelle: "Effacer les anciennes versions…" }] : [];
    const texte = versions.length
      ? "Quelle version reprendre ? La version actuelle restera dans cette liste."
      : "Il n'y a pas encore de version.";
    const choix = await poserUneQuestion(texte, [...versions, ...menage]);
    if (!choix) return;
    if (choix.projet) return this.remplacer(choix.projet);
    await new Promise((tenir) => setTimeout(tenir)); // la première question se ferme
    const risque = "Il ne restera que les fichiers ouverts à présent.";
    if (await poserUneQuestion(risque, [{ libelle: "Effacer les anciennes versions" }])) {
      this.versions.effacerLesAnciennes(this.projet);
    }
  }

  async toutEffacer() {
    const risque = "Votre travail sur ce devoir sera effacé pour de bon, avec ses versions. Avez-vous le zip ?";
    if (!(await poserUneQuestion(risque, [{ libelle: "Tout effacer" }]))) return;
    this.versions.toutEffacer();
    this.fichiers = [];
    this.charger();
    this.dispatchEvent(new Event("oubli"));
  }

  ajouter() {
    let nom = "jeu.py";
    for (let rang = 2; this.trouver(nom); rang++) nom = `jeu${rang}.py`;
    this.creer({ nom, texte: "" });
    parId("nom-du-fichier").select();
  }

  async retirer() {
    const { nom, texte } = this.ouvert;
    const question = `Retirer « ${nom} » du projet ? Il restera dans « Versions… ».`;
    if (texte !== "" && !(await poserUneQuestion(question, [{ libelle: "Retirer" }]))) return;
    this.remplacer({ fichiers: this.fichiers.filter((fichier) => fichier.nom !== nom) });
  }

  creer(fichier) {
    this.fichiers.push(fichier);
    this.ouvrir(fichier);
    this.garder();
  }

  renommer(saisie) {
    const { ouvert } = this;
    const nom = saisie.trim().replace(/^[^.]+$/, "$&.py") || ouvert.nom;
    const pris = (f) => f !== ouvert && f.nom.toLowerCase() === nom.toLowerCase();
    const refus = [
      this.fichiers.some(pris) && `un autre fichier s'appelle déjà « ${nom} »`,
      /[<>:"\\|?*]|(^|\/)[./ ]|[./]$|\.[^/]*\//.test(nom) && `« ${nom} » n'est pas un nom de fichier`,
      estUnCarnet(nom) && !("texte" in ouvert) && `« ${ouvert.nom} » n'est pas un carnet`,
    ].find(Boolean);
    alerter(refus ?? "");
    if (refus || nom === ouvert.nom) return this.ouvrir(ouvert);
    this.ouvert = { ...ouvert, nom };
    if (estUnCarnet(nom) !== estUnCarnet(ouvert.nom)) delete this.ouvert.octets;
    this.remplacer({ fichiers: this.fichiers.map((f) => (f === ouvert ? this.ouvert : f)) });
  }

  trouver(nom) {
    return this.fichiers.find((fichier) => fichier.nom === nom);
  }

  ouvrir(fichier) {
    this.ouvert = fichier;
    parId("piece").hidden = "texte" in fichier;
    parId("editeur").hidden = !("texte" in fichier);
    if ("texte" in fichier) this.champ.ouvrir(fichier);
    parId("nom-du-fichier").value = fichier.nom;
    const auClavier = parId("onglets-des-fichiers").contains(document.activeElement);
    for (const id of ["fichiers", "pieces"]) parId(id).replaceChildren();
    for (const autre of this.fichiers) {
      const onglet = creer("button", "", autre.nom);
      onglet.setAttribute("aria-pressed", autre === fichier);
      onglet.addEventListener("click", () => this.ouvrir(autre));
      parId("texte" in autre ? "fichiers" : "pieces").append(onglet);
      if (auClavier && autre === fichier) onglet.focus();
    }
    this.montrerLesMarques();
    this.dispatchEvent(new Event("ouverture"));
  }

  /** Insère ce texte au curseur du fichier ouvert ; à la fin, si le curseur est resté au début. */
  inserer(texte) {
    this.champ.inserer(texte);
  }

  /** `fichiers` sont ceux qui ont été vérifiés : une ligne qui a changé depuis n'est pas marquée. */
  marquer(lieux, fichiers) {
    this.marques = lieux.flatMap(({ fichier, ligne }) => {
      const texte = fichiers.find(({ nom }) => nom === fichier)?.texte?.split("\n")[ligne - 1];
      return texte === undefined ? [] : [{ fichier, ligne, texte }];
    });
    this.montrerLesMarques();
  }

  montrerLesMarques() {
    const lignes = this.ouvert.texte?.split("\n");
    const valable = (m) => m.fichier === this.ouvert.nom && m.texte === lignes[m.ligne - 1];
    if (lignes) this.champ.marquer(this.marques.filter(valable).map(({ ligne }) => ligne));
  }

  montrer({ fichier, ligne }) {
    if (this.trouver(fichier)?.texte === undefined) return;
    this.ouvrir(this.trouver(fichier));
    this.champ.aller(ligne);
  }
}
