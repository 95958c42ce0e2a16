// Le champ de l'éditeur, quand la page est fabriquée sans CodeMirror : une zone de texte.

function selectionnerLaLigne(zone, ligne) {
  const lignes = zone.value.split("\n");
  const debut = lignes.slice(0, ligne - 1).reduce((total, texte) => total + texte.length + 1, 0);
  zone.setSelectionRange(debut, debut + (lignes[ligne - 1]?.length ?? 0));
  zone.scrollTo(0, (zone.scrollHeight * ligne) / lignes.length - zone.clientHeight / 2);
}

class ChampSimple {
  constructor(conteneur, aChange) {
    Object.assign(this, { conteneur, aChange });
  }

  /** Chaque fichier ouvert reçoit une zone neuve : Ctrl+Z n'y ramène pas le texte d'un autre. */
  ouvrir(fichier) {
    if (fichier === this.fichier && this.zone.value === fichier.texte) return;
    const zone = creer("textarea", "", fichier.texte);
    const sansAide = { spellcheck: false, autocapitalize: "off", autocorrect: "off" };
    zone.wrap = /\.(md|txt)$/i.test(fichier.nom) ? "soft" : "off";
    for (const attribut of Object.entries({ ...sansAide, id: "source", "aria-label": fichier.nom })) {
      zone.setAttribute(...attribut);
    }
    zone.addEventListener("input", () => this.aChange(zone.value));
    zone.addEventListener("keydown", (touche) => {
      if (touche.key !== "Enter" || touche.ctrlKey || touche.metaKey || touche.isComposing) return;
      touche.preventDefault();
      const ligne = zone.value.slice(0, zone.selectionStart).split("\n").pop();
      this.inserer(`\n${ligne.match(/^\s*/)[0]}${ligne.endsWith(":") ? "    " : ""}`);
    });
    Object.assign(this, { fichier, zone });
    this.conteneur.replaceChildren(zone);
  }

  aller(ligne) {
    selectionnerLaLigne(this.zone, ligne);
  }

  inserer(texte) {
    this.focus();
    if (!this.zone.selectionEnd) this.zone.selectionStart = this.zone.value.length;
    document.execCommand("insertText", false, texte); // le seul ajout que Ctrl+Z sache défaire
  }

  defaire() {
    this.focus();
    document.execCommand("undo");
  }

  focus() {
    this.zone.focus();
  }
}
