// Le volet « Leçon » : son texte, et des cellules de code à modifier et à rejouer (voir lecon.py).

class CelluleDeLecon {
  /** `essayer()` rejoue la leçon ; `arreter()` l'interrompt. */
  constructor(code, rang, { essayer, arreter }) {
    this.champ = creer("textarea");
    Object.assign(this.champ, { defaultValue: code, wrap: "off", spellcheck: false });
    this.champ.setAttribute("autocapitalize", "off");
    this.champ.setAttribute("autocorrect", "off");
    this.champ.setAttribute("aria-label", `Cellule de code ${rang + 1}`);
    this.champ.addEventListener("input", () => this.ajuster());
    this.champ.addEventListener("keydown", (touche) => {
      if (touche.key !== "Enter" || !(touche.shiftKey || touche.ctrlKey || touche.metaKey)) return;
      touche.preventDefault();
      touche.stopPropagation(); // ailleurs, Ctrl+Entrée vérifie le projet
      essayer();
    });
    this.essayer = creer("button", "", "Essayer");
    this.essayer.addEventListener("click", () => (this.attend ? arreter() : essayer()));
    this.retablir = creer("button", "discret", "Rétablir");
    this.retablir.addEventListener("click", () => {
      this.champ.value = code;
      this.ajuster();
      this.essayer.focus();
      essayer();
    });
    const boutons = creer("div", "rangee");
    boutons.append(this.essayer, this.retablir);
    this.sortie = creer("div", "sous-la-cellule");
    this.vue = creer("div", "cellule");
    this.vue.append(this.champ, boutons, this.sortie);
    this.ajuster();
  }

  ajuster() {
    const { value, defaultValue } = this.champ;
    this.champ.rows = value.split("\n").length;
    this.retablir.hidden = value === defaultValue;
  }

  /** Le code de l'élève a pu fabriquer cette sortie : elle ne devient que du texte et une image. */
  afficher({ affichage, valeur, dessin, erreur }) {
    const morceaux = [];
    const ecrire = (classe, texte) => morceaux.push(creer("pre", classe, String(texte)));
    if (affichage) ecrire("", affichage);
    if (dessin) {
      const src = `data:image/svg+xml;base64,${dessin}`;
      morceaux.push(Object.assign(creer("img"), { src, alt: String(valeur) }));
    } else if (valeur) ecrire("", valeur);
    if (erreur) ecrire("echec", erreur);
    for (const morceau of morceaux) morceau.tabIndex = 0; // chacun peut défiler
    this.sortie.replaceChildren(...morceaux);
    this.attendre(false);
  }

  attendre(attend) {
    this.attend = attend;
    this.sortie.setAttribute("aria-busy", attend);
    this.essayer.textContent = attend ? "Arrêter" : "Essayer";
  }
}

class Lecon {
  constructor(python, volet) {
    Object.assign(this, { python, volet, cellules: [] });
  }

  /** Tenue quand le texte est là ; les sorties suivent. Un même jeu garde les essais de l'élève. */
  async montrer(jeu) {
    if (jeu === this.jeu) return;
    this.jeu = jeu;
    if (!this.cellules.length) this.volet.replaceChildren(creer("p", "", "La leçon se prépare…"));
    try {
      const lues = await this.python.table.demander("lecon", { valeurs: [jeu, DEVOIR.reglages] });
      if (jeu === this.jeu) this.construire(lues);
    } catch ({ message }) {
      this.jeu = null;
      this.volet.replaceChildren(creer("p", "panne", phrase(message)));
    }
  }

  construire(lues) {
    const vue = creer("div", "sujet lecon");
    const actions = {
      essayer: () => this.executer(),
      arreter: () => this.interpreteur.arreter("l'essai est arrêté"),
    };
    this.cellules = [];
    for (const { html, code } of lues) {
      if (html) {
        vue.insertAdjacentHTML("beforeend", html);
        continue;
      }
      const cellule = new CelluleDeLecon(code, this.cellules.length, actions);
      this.cellules.push(cellule);
      vue.append(cellule.vue);
    }
    this.volet.replaceChildren(vue);
    this.executer();
  }

  async executer() {
    const { cellules, python } = this;
    this.interpreteur?.arreter();
    const interpreteur = (this.interpreteur = python.nouvelInterpreteur());
    for (const cellule of cellules) cellule.attendre(true);
    const codes = cellules.map(({ champ }) => champ.value);
    const suivre = (rang, sortie) => {
      if (interpreteur === this.interpreteur) cellules[rang].afficher(JSON.parse(sortie));
    };
    try {
      await python.isoler(interpreteur, "essayer_la_lecon", [codes], suivre);
    } catch ({ message }) {
      if (interpreteur !== this.interpreteur) return;
      const [interrompue, ...suivantes] = cellules.filter(({ attend }) => attend);
      interrompue?.afficher({ erreur: phrase(message) });
      for (const cellule of suivantes) cellule.afficher({});
    }
  }
}
