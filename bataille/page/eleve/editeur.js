// L'éditeur : les fichiers de l'élève (voir projet.py) et l'affichage qu'il colle, gardés à chaque
// frappe. Tout ce qui en ôte plus qu'une ligne commence une nouvelle version.

const UNE_LIGNE = 40; // caractères

/** Le nombre de caractères d'`avant` qui ne sont plus dans `apres`. */
function caracteresOtes(avant, apres) {
  const communs = Math.min(avant.length, apres.length);
  let [debut, fin] = [0, 0];
  while (debut < communs && avant[debut] === apres[debut]) debut++;
  while (debut + fin < communs && avant.at(-1 - fin) === apres.at(-1 - fin)) fin++;
  return avant.length - debut - fin;
}

const memeFichier = (a, b) => ["nom", "texte", "renvoi"].every((cle) => a[cle] === b[cle]);

/**
 * Annonce « modification », « ouverture » d'un fichier, « renommage » (son `detail` a l'ancien nom
 * et le nouveau), et « oubli » quand tout est effacé.
 */
class Editeur extends EventTarget {
  constructor() {
    super();
    this.marques = [];
    this.champ = new globalThis.ChampCodeMirror(parId("editeur"), (texte) => {
      this.prevoir(this.ouvert.texte, texte, this.ouvert.nom);
      Object.assign(this.ouvert, { texte, date: Date.now() });
      if (!estUnCarnet(this.ouvert.nom)) delete this.ouvert.renvoi;
      this.garder();
    });
    this.pieces = new Pieces();
    this.versions = new Versions(this.pieces, (projet) => {
      this.charger(projet);
      this.dispatchEvent(new Event(projet ? "modification" : "oubli"));
    });
    for (const outil of ["defaire", "indenter", "desindenter"]) {
      parId(outil).addEventListener("mousedown", (appui) => appui.preventDefault()); // le clavier reste
      parId(outil).addEventListener("click", () => "texte" in this.ouvert && this.champ[outil]());
    }
    parId("texte-colle").addEventListener("input", ({ target: { value } }) => {
      this.prevoir(this.colle, value, "l'affichage collé");
      this.colle = value;
      this.garder();
    });
    parId("nom-du-fichier").addEventListener("change", ({ target }) => this.renommer(target.value));
    brancher(parId("ajouter"), () => this.ajouter());
    brancher(parId("retirer"), () => this.retirer());
    brancher(parId("tout-effacer"), () => this.toutEffacer());
    this.charger(this.versions.lister()[0]);
  }

  get projet() {
    return { fichiers: this.fichiers, colle: this.colle };
  }

  get vide() {
    return this.fichiers.every(({ texte }) => texte === "");
  }

  /** Promet une copie des fichiers tels qu'ils sont à présent, avec leurs octets. */
  fichiersComplets() {
    return this.pieces.completer(this.fichiers);
  }

  /** Un fichier inchangé reste le même objet : le champ y attache ce que Ctrl+Z peut défaire. */
  charger({ fichiers = [], colle = "" } = {}) {
    const anciens = this.fichiers ?? [];
    this.fichiers = fichiers.map((complet) => {
      const fichier = this.pieces.alleger(complet);
      return Object.assign(anciens.find((ancien) => memeFichier(ancien, fichier)) ?? {}, fichier);
    });
    if (!fichiers.some((f) => "texte" in f)) this.fichiers.unshift({ nom: "main.py", texte: "" });
    this.colle = parId("texte-colle").value = colle;
    this.ouvrir(this.trouver(this.ouvert?.nom) ?? this.fichiers.find((f) => "texte" in f));
  }

  /** L'état d'avant reste dans les versions, sous le nom de cette `action`. */
  remplacer(changements, action, { aConserver = false } = {}) {
    this.versions.clore(action, aConserver);
    this.charger({ ...this.projet, ...changements });
    this.garder();
  }

  /** Ajoute ce fichier, ou le met à la place de celui qui a son nom. */
  placer(fichier, action) {
    const date = "texte" in fichier ? Date.now() : fichier.date; // un PDF garde la sienne
    const fichiers = new Map(this.fichiers.map((ancien) => [ancien.nom, ancien]));
    fichiers.set(fichier.nom, { ...fichier, date });
    this.remplacer({ fichiers: [...fichiers.values()] }, action);
  }

  prevoir(avant, apres, lieu) {
    const otes = caracteresOtes(avant, apres);
    if (otes > UNE_LIGNE || (otes > 1 && otes === avant.length)) {
      this.versions.clore(`Effacement dans ${lieu}`);
    }
  }

  garder() {
    this.versions.garder(this.projet);
    this.dispatchEvent(new Event("modification"));
  }

  async toutEffacer() {
    const risque =
      "Votre travail sur ce devoir sera effacé pour de bon, avec ses versions. Avez-vous le zip ?";
    if (!(await poserUneQuestion(risque, [{ libelle: "Tout effacer" }]))) return;
    const effacement = this.versions.toutEffacer();
    this.fichiers = [];
    this.charger();
    this.dispatchEvent(new Event("oubli"));
    await effacement;
  }

  ajouter() {
    const nom = nomLibre("jeu", ".py", this.fichiers);
    this.placer({ nom, texte: "" }, `Ajout de ${nom}`);
    this.ouvrir(this.trouver(nom));
    parId("nom-du-fichier").select();
  }

  async retirer() {
    const { nom, texte } = this.ouvert;
    const question = `Retirer « ${nom} » du projet ? Il restera dans « Versions… ».`;
    if (texte !== "" && !(await poserUneQuestion(question, [{ libelle: "Retirer" }]))) return;
    const fichiers = this.fichiers.filter((fichier) => fichier.nom !== nom);
    this.remplacer({ fichiers }, `Retrait de ${nom}`);
  }

  renommer(saisie) {
    const { ouvert } = this;
    let nom = ouvert.nom;
    try {
      alerter("");
      nom = nouveauNom(saisie, ouvert, this.fichiers);
    } catch ({ message }) {
      alerter(message);
    }
    if (nom === ouvert.nom) return this.ouvrir(ouvert);
    this.ouvert = { ...ouvert, nom };
    if (estUnCarnet(nom) !== estUnCarnet(ouvert.nom)) delete this.ouvert.renvoi;
    const fichiers = this.fichiers.map((f) => (f === ouvert ? this.ouvert : f));
    this.remplacer({ fichiers }, `${ouvert.nom} devient ${nom}`);
    this.dispatchEvent(new CustomEvent("renommage", { detail: [ouvert.nom, nom] }));
  }

  trouver(nom) {
    return this.fichiers.find((fichier) => fichier.nom === nom);
  }

  ouvrir(fichier) {
    this.ouvert = fichier;
    parId("piece").hidden = "texte" in fichier;
    parId("editeur").hidden = !("texte" in fichier);
    parId("piece").replaceChildren();
    if ("texte" in fichier) this.champ.ouvrir(fichier);
    else this.montrerLaPiece(fichier);
    parId("nom-du-fichier").value = fichier.nom;
    this.montrerLesOnglets();
    this.montrerLesMarques();
    this.dispatchEvent(new Event("ouverture"));
  }

  async montrerLaPiece(fichier) {
    const apercu = await apercuDeLaPiece(fichier, this.pieces);
    if (fichier === this.ouvert) parId("piece").replaceChildren(apercu);
  }

  montrerLesOnglets() {
    const auClavier = parId("onglets-des-fichiers").contains(document.activeElement);
    for (const id of ["fichiers", "pieces"]) parId(id).replaceChildren();
    for (const fichier of this.fichiers) {
      const onglet = creer("button", "", fichier.nom);
      onglet.setAttribute("aria-pressed", fichier === this.ouvert);
      onglet.addEventListener("click", () => this.ouvrir(fichier));
      parId("texte" in fichier ? "fichiers" : "pieces").append(onglet);
      if (auClavier && fichier === this.ouvert) onglet.focus();
    }
    // Pas scrollIntoView : sur un téléphone, il ramènerait aussi l'écran jusqu'à l'éditeur.
    const droite = (element) => element.getBoundingClientRect().right;
    const onglets = parId("onglets-des-fichiers");
    onglets.scrollLeft += droite(onglets.querySelector("[aria-pressed=true]")) - droite(onglets);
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
