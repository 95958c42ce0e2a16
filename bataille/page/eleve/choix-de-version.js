// La boîte « Versions… » : voir un ancien état du projet, et en reprendre un fichier ou le tout.

const JOUR_ET_HEURE = new Intl.DateTimeFormat("fr", {
  weekday: "short",
  day: "numeric",
  month: "short",
  hour: "2-digit",
  minute: "2-digit",
});

/** Ce texte dans un <pre>, où sont marquées les lignes que l'`autre` n'a pas. */
function texteCompare(texte, autre) {
  const connues = new Set(["", ...autre.split("\n").map((ligne) => ligne.trimEnd())]);
  const bloc = Object.assign(creer("pre"), { tabIndex: 0 });
  for (const ligne of texte.split("\n")) {
    bloc.append(connues.has(ligne.trimEnd()) ? ligne : creer("mark", "", ligne), "\n");
  }
  return bloc;
}

class ChoixDeVersion {
  constructor(editeur, groupe) {
    this.editeur = editeur;
    brancher(parId("voir-les-versions"), () => this.ouvrir());
    parId("version").addEventListener("change", () => this.montrerLaVersion());
    parId("fichier-de-la-version").addEventListener("change", () => this.montrerLeFichier());
    brancher(parId("reprendre-le-fichier"), () => {
      editeur.placer(this.fichier, `Reprise de ${this.fichier.nom}`);
      editeur.ouvrir(editeur.trouver(this.fichier.nom));
    });
    brancher(parId("reprendre-la-version"), () => {
      const { fichiers, colle = "", fiche } = this.version;
      if (fiche) groupe.garder(fiche); // sur un poste partagé, ce peut être celle d'un autre élève
      editeur.remplacer({ fichiers, colle }, "Reprise d'une version", { aConserver: true });
    });
    brancher(parId("effacer-les-versions"), () => this.effacerLesAnciennes());
  }

  async ouvrir() {
    const toutes = this.editeur.versions.lister();
    this.versions = toutes.slice(1); // la première est dans l'éditeur
    if (!this.versions.length) return poserUneQuestion("Il n'y a pas encore d'ancienne version.", []);
    const choix = this.versions.map(({ cle, date }) => {
      const action = toutes[0].fins?.[cle]?.action;
      const quand = date ? JOUR_ET_HEURE.format(date) : "Sans date";
      return new Option(action ? insecable(`${quand}, avant : ${action}`) : quand);
    });
    parId("version").replaceChildren(...choix);
    parId("version").selectedIndex = 0;
    parId("versions").showModal();
    await this.montrerLaVersion();
  }

  get version() {
    return this.versions[parId("version").selectedIndex];
  }

  get fichier() {
    return this.version.fichiers[parId("fichier-de-la-version").selectedIndex];
  }

  /** Ce qui le distingue du fichier d'à présent ; rien s'il est le même. */
  difference(fichier) {
    const actuel = this.editeur.trouver(fichier.nom);
    if (!actuel) return "absent du projet";
    const contenu = "texte" in fichier ? "texte" : "renvoi";
    return actuel[contenu] === fichier[contenu] ? "" : "a changé depuis";
  }

  montrerLaVersion() {
    const differences = this.version.fichiers.map((fichier) => this.difference(fichier));
    const choix = this.version.fichiers.map(
      ({ nom }, rang) => new Option(`${nom} (${differences[rang] || "inchangé"})`),
    );
    parId("fichier-de-la-version").replaceChildren(...choix);
    parId("fichier-de-la-version").selectedIndex = Math.max(0, differences.findIndex(Boolean));
    return this.montrerLeFichier();
  }

  async montrerLeFichier() {
    const { fichier, editeur } = this;
    const apercu =
      "texte" in fichier
        ? texteCompare(fichier.texte, editeur.trouver(fichier.nom)?.texte ?? "")
        : await apercuDeLaPiece(fichier, editeur.pieces);
    if (fichier !== this.fichier) return;
    parId("apercu-de-la-version").replaceChildren(apercu);
    apercu.querySelector("mark")?.scrollIntoView({ block: "center", inline: "start" });
  }

  async effacerLesAnciennes() {
    const risque = "Il ne restera que les fichiers ouverts à présent.";
    if (!(await poserUneQuestion(risque, [{ libelle: "Effacer les anciennes versions" }]))) return;
    this.editeur.versions.effacerLesAnciennes(this.editeur.projet);
  }

  effacer() {
    parId("versions").close();
    for (const id of ["version", "fichier-de-la-version", "apercu-de-la-version"]) {
      parId(id).replaceChildren();
    }
    this.versions = [];
  }
}
