// L'éditeur : les fichiers de l'élève (voir eleve.py), gardés dans le navigateur à chaque frappe.

const brouillon = memoire("localStorage");
const RETRAIT = "    ";

class Editeur {
  constructor(aChange) {
    this.aChange = aChange;
    this.marques = [];
    this.champ = parId("source");
    this.champ.addEventListener("input", () => {
      this.ouvert.texte = this.champ.value;
      delete this.ouvert.octets;
      this.garder();
      this.numeroter();
    });
    this.champ.addEventListener("scroll", () => this.suivreLeDefilement());
    this.aiderAIndenter();
    parId("nom-du-fichier").addEventListener("change", ({ target }) => this.renommer(target.value));
    parId("ajouter").addEventListener("click", () => this.ajouter());
    parId("retirer").addEventListener("click", () => {
      this.remplacer(this.fichiers.filter((fichier) => fichier !== this.ouvert));
    });
    parId("retablir").addEventListener("click", () => this.remplacer(this.anciens));
    this.charger(brouillon.lire("fichiers") ?? []);
  }

  get lisibles() {
    return this.fichiers.filter((fichier) => "texte" in fichier);
  }

  charger(fichiers) {
    this.fichiers = fichiers;
    if (!this.lisibles.length) this.fichiers = [{ nom: "main.py", texte: "" }];
    this.ouvrir(this.lisibles[0]);
  }

  remplacer(fichiers) {
    this.anciens = this.fichiers;
    parId("retablir").hidden = !this.lisibles.some(({ texte }) => texte.trim());
    this.charger(fichiers);
    this.garder();
  }

  /** Un dépôt complète les fichiers auxquels il est lié ; sinon, il les remplace. */
  recevoir(nouveaux) {
    const cite = ({ texte = "" }, { nom }) =>
      texte.includes(nom) ||
      [...texte.matchAll(/(?:import|from) +(\w+)/g)].some(([, module]) => `${module}.py` === nom);
    const anciens = this.fichiers.filter(({ texte }) => texte !== "");
    const lies = (a, n) => a.nom === n.nom || cite(a, n) || cite(n, a);
    const complete = anciens.some((a) => nouveaux.some((n) => lies(a, n)));
    const autres = anciens.filter((a) => !nouveaux.some((n) => a.nom === n.nom));
    this.remplacer(complete ? [...nouveaux, ...autres] : nouveaux);
  }

  ajouter() {
    let nom = "jeu.py";
    for (let rang = 2; this.trouver(nom); rang++) nom = `jeu${rang}.py`;
    this.fichiers.push({ nom, texte: "" });
    this.ouvrir(this.fichiers.at(-1));
    this.garder();
    parId("nom-du-fichier").select();
  }

  renommer(saisie) {
    const nom = saisie.trim().replace(/^[^.]+$/, "$&.py");
    const pris = this.trouver(nom) && nom !== this.ouvert.nom;
    alerter(pris ? `un autre fichier s'appelle déjà « ${nom} »` : "");
    if (nom && !pris) {
      if (this.ouvert.nom.endsWith(".ipynb")) delete this.ouvert.octets;
      this.ouvert.nom = nom;
    }
    this.ouvrir(this.ouvert);
    this.garder();
  }

  trouver(nom) {
    return this.lisibles.find((fichier) => fichier.nom === nom);
  }

  garder() {
    const textes = this.lisibles.map(({ nom, texte }) => ({ nom, texte }));
    if (!brouillon.noter("fichiers", this.fichiers) && !brouillon.noter("fichiers", textes)) {
      alerter("le navigateur ne peut pas garder ce texte : copiez-le avant de quitter la page");
    }
    this.aChange();
  }

  ouvrir(fichier) {
    if (fichier !== this.ouvert || this.champ.value !== fichier.texte) {
      this.champ.value = fichier.texte;
      this.champ.setSelectionRange(0, 0);
      this.champ.scrollTo(0, 0);
    }
    this.ouvert = fichier;
    parId("nom-du-fichier").value = fichier.nom;
    const auClavier = parId("fichiers").contains(document.activeElement);
    const onglets = this.lisibles.map((autre) => {
      const onglet = creer("button", "", autre.nom);
      onglet.setAttribute("aria-pressed", autre === fichier);
      onglet.addEventListener("click", () => this.ouvrir(autre));
      return onglet;
    });
    parId("fichiers").replaceChildren(...onglets);
    if (auClavier) onglets[this.lisibles.indexOf(fichier)].focus();
    this.numeroter();
  }

  /** Un carnet retouché peut être numéroté autrement : on reprend le texte qui a été vérifié. */
  renumeroter(sources) {
    for (const fichier of this.lisibles.filter(({ nom }) => nom.endsWith(".ipynb"))) {
      fichier.texte = String(sources?.[fichier.nom] ?? fichier.texte);
    }
    this.ouvrir(this.ouvert);
  }

  /** `fichiers` sont ceux qui ont été vérifiés : une marque s'efface quand sa ligne change. */
  marquer(lieux, fichiers) {
    this.marques = lieux.flatMap(({ fichier, ligne }) => {
      const texte = fichiers.find(({ nom }) => nom === fichier)?.texte?.split("\n")[ligne - 1];
      return texte === undefined ? [] : [{ fichier, ligne, texte }];
    });
    this.numeroter();
  }

  montrer({ fichier, ligne }) {
    if (!this.trouver(fichier)) return;
    this.ouvrir(this.trouver(fichier));
    const avant = this.champ.value.split("\n").slice(0, ligne - 1);
    const debut = avant.reduce((total, texte) => total + texte.length + 1, 0);
    this.champ.setSelectionRange(debut, debut);
    const interligne = parseFloat(getComputedStyle(this.champ).lineHeight);
    this.champ.scrollTo(0, ligne * interligne - this.champ.clientHeight / 2);
    this.suivreLeDefilement();
  }

  numeroter() {
    const lignes = this.champ.value.split("\n");
    parId("numeros").textContent = lignes.map((_, k) => k + 1).join("\n");
    const marques = this.marques
      .filter((m) => m.fichier === this.ouvert.nom && m.texte === lignes[m.ligne - 1])
      .map(({ ligne }) => {
        const marque = creer("mark");
        marque.dataset.ligne = ligne;
        styler(marque, { ligne });
        return marque;
      });
    parId("marques").replaceChildren(...marques);
    styler(parId("editeur"), { chiffres: Math.max(String(lignes.length).length, 2) });
    this.suivreLeDefilement();
  }

  suivreLeDefilement() {
    styler(parId("editeur"), { defile: `${-this.champ.scrollTop}px` });
  }

  /** Tab n'indente qu'une fois l'écriture commencée, et Échap le rend à la navigation. */
  aiderAIndenter() {
    let ecrit = false;
    for (const geste of ["input", "click", "blur"]) {
      this.champ.addEventListener(geste, () => (ecrit = geste !== "blur"));
    }
    this.champ.addEventListener("keydown", (touche) => {
      const { value, selectionStart, selectionEnd } = this.champ;
      if (touche.key === "Escape") ecrit = false;
      if (touche.shiftKey || touche.ctrlKey || touche.metaKey || touche.isComposing) return;
      const ligne = value.slice(0, selectionStart).split("\n").pop();
      const ajout = {
        Tab: ecrit && selectionStart === selectionEnd && RETRAIT,
        Enter: `\n${ligne.match(/^\s*/)[0]}${ligne.endsWith(":") ? RETRAIT : ""}`,
      }[touche.key];
      // execCommand est le seul à laisser Ctrl+Z défaire l'ajout.
      if (ajout && document.execCommand("insertText", false, ajout)) touche.preventDefault();
    });
  }
}
