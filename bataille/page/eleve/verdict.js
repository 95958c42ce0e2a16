// Le volet « Verdict ».

const estUnDocument = (nom) => /\.(md|pdf)$/i.test(nom);

function selectionnerLaLigne(zone, ligne) {
  const lignes = zone.value.split("\n");
  const debut = lignes.slice(0, ligne - 1).reduce((total, texte) => total + texte.length + 1, 0);
  zone.setSelectionRange(debut, debut + (lignes[ligne - 1]?.length ?? 0));
  zone.scrollTo(0, (zone.scrollHeight * ligne) / lignes.length - zone.clientHeight / 2);
}

/** Annonce « debut » et « fin » de chaque vérification. */
class Verdict extends EventTarget {
  constructor(python, editeur) {
    super();
    Object.assign(this, { python, editeur, releve: preferencesDuDevoir.lire("releve") });
    this.accueil = [...parId("jugement").childNodes];
    for (const champ of parId("options").elements) {
      champ.value = preferencesDuDevoir.lire("options")?.[champ.name] ?? "";
    }
    this.etapes = new Etapes(this.code);
    editeur.addEventListener("modification", () => this.dater());
    editeur.addEventListener("ouverture", () => this.signalerUnAutreProgramme());
    parId("options").addEventListener("input", () => {
      preferencesDuDevoir.noter("options", this.options);
      this.dater();
    });
    parId("options").addEventListener("submit", (envoi) => envoi.preventDefault());
    brancher(parId("verifier-l-autre"), () => void this.verifier({ seul: editeur.ouvert.nom }));
    parId("jugement").addEventListener("click", ({ target: { id, dataset } }) => {
      if (id === "rejouer-la-faute") {
        history.replaceState(history.state, "", "#verifier"); // si elle y était, rien ne bougerait
        location.hash = "rejouer";
      }
      if (dataset.ligne) this.aller({ fichier: dataset.fichier, ligne: Number(dataset.ligne) });
    });
  }

  get options() {
    return Object.fromEntries(new FormData(parId("options")));
  }

  /** Ce dont dépend le verdict du projet, en un texte à comparer. */
  get code() {
    const textes = this.editeur.fichiers
      .filter(({ nom, texte }) => texte !== undefined && !estUnDocument(nom))
      .map(({ nom, texte }) => [nom, texte]);
    return JSON.stringify([textes, this.options, DEVOIR.somme]);
  }

  /** De même, pour le verdict affiché. */
  get entrees() {
    return this.duTexte ? JSON.stringify([this.editeur.colle, this.options]) : this.code;
  }

  get estCeluiDuProjet() {
    return !this.seul && this.juge === this.code;
  }

  /** Vrai si le verdict vaut encore ; sinon, il est marqué comme périmé. */
  dater() {
    const aJour = !this.juge || this.juge === this.entrees;
    parId("jugement").classList.toggle("perime", !aJour);
    this.etapes.dater(this.code);
    return aJour;
  }

  /**
   * Vérifie le projet, l'affichage collé, ou le `seul` programme de ce nom. `enRetrait`, la
   * vérification ne déplace rien à l'écran.
   */
  async verifier({ duTexte = false, seul = null, enRetrait = false } = {}) {
    this.interpreteur?.arreter();
    const interpreteur = (this.interpreteur = this.python.nouvelInterpreteur());
    Object.assign(this, { duTexte, seul, programme: null });
    this.signalerUnAutreProgramme();
    this.attendre("Le programme démarre…");
    this.dispatchEvent(new Event("debut"));
    if (!duTexte) await this.renumeroter().catch(({ message }) => alerter(message));
    const { entrees, options } = this;
    const source = duTexte ? this.editeur.colle : await this.fichiersAJuger();
    const [question, valeurs] = duTexte
      ? ["arbitrer", [source, options, DEVOIR.reglages]]
      : ["juger", [source, options, DEVOIR.reglages, seul]];
    const suivre = (faites, total) => this.attendre("Le programme joue…", faites, total);
    const reponse = await this.python
      .isoler(interpreteur, question, valeurs, suivre)
      .catch(({ message }) => ({ erreur: message }));
    const { html, lieux, etapes, programme } = await this.rediger(reponse);
    if (interpreteur !== this.interpreteur) return; // une autre vérification a pris la suite

    Object.assign(this, { interpreteur: null, juge: entrees, programme });
    this.garderLeReleve(reponse?.releve);
    parId("jugement").innerHTML = html;
    if (!duTexte && !seul) this.etapes.montrer({ ...etapes, code: entrees });
    const aJour = this.dater();
    if (!duTexte) this.editeur.marquer(lieux, source);
    const estUnAutre = this.signalerUnAutreProgramme();
    if (!duTexte && !enRetrait && !estUnAutre && aJour && lieux.length) this.editeur.montrer(lieux[0]);
    this.attendre("");
    this.dispatchEvent(new Event("fin"));
    if (enRetrait) return;
    // Sur un téléphone, le verdict est sous l'éditeur, qui défile d'abord jusqu'à sa ligne.
    requestAnimationFrame(() => parId("jugement").firstChild?.scrollIntoView({ block: "nearest" }));
  }

  fichiersAJuger() {
    const { pieces, fichiers } = this.editeur;
    return pieces.completer(fichiers.filter(({ nom }) => !estUnDocument(nom)));
  }

  async rediger(reponse) {
    try {
      return await this.python.table.demander("rediger", { valeurs: [reponse] });
    } catch ({ message }) {
      alerter(message);
      return { html: "", lieux: [], etapes: { ...ETAPES_INCONNUES, bilan: { texte: message } } };
    }
  }

  /** Un carnet retouché peut être numéroté autrement que son texte. */
  async renumeroter() {
    const { editeur } = this;
    if (!editeur.fichiers.some(({ nom }) => estUnCarnet(nom))) return;
    const avant = JSON.stringify(editeur.fichiers);
    const anciens = await editeur.fichiersComplets();
    const fichiers = await this.python.table.demander("renumeroter", { valeurs: [anciens] });
    if (avant !== JSON.stringify(editeur.fichiers)) return;
    if (fichiers.every(({ texte }, rang) => texte === anciens[rang].texte)) return;
    editeur.remplacer({ fichiers }, "Cellules renumérotées");
  }

  /** Vrai si le fichier ouvert est un programme dont ce verdict ne dit rien : il le signale. */
  signalerUnAutreProgramme() {
    const { nom, texte } = this.editeur.ouvert;
    const { principal, fichiers } = this.programme ?? {};
    const estUnAutre = principal && estUnProgramme(nom) && texte.trim() && !fichiers.includes(nom);
    parId("autre-programme").hidden = !estUnAutre;
    if (!estUnAutre) return false;
    const phrase = `« ${nom} » n'a pas été vérifié : ce verdict est celui de « ${principal} ».`;
    parId("autre-programme").firstElementChild.textContent = insecable(phrase);
    parId("verifier-l-autre").textContent = `Vérifier ${abreger(nom)}`;
    return true;
  }

  aller(lieu) {
    if (this.duTexte) {
      parId("collage").open = true;
      parId("texte-colle").focus();
      return selectionnerLaLigne(parId("texte-colle"), lieu.ligne);
    }
    this.editeur.montrer(lieu);
    this.editeur.champ.focus();
    parId("editeur").scrollIntoView({ block: "nearest" });
  }

  attendre(texte, faites, total) {
    montrerLeSuivi("suivi", texte, faites, total);
    parId("lancer").textContent = texte ? "Arrêter" : "Vérifier";
    parId("jugement").setAttribute("aria-busy", Boolean(texte));
  }

  /** La partie à rejouer survit ainsi à un rechargement. */
  garderLeReleve(releve) {
    this.releve = releve;
    preferencesDuDevoir.noter("releve", releve ?? null);
  }

  effacer() {
    this.interpreteur?.arreter();
    this.interpreteur = this.juge = this.programme = null;
    this.attendre("");
    this.garderLeReleve(null);
    this.etapes.effacer();
    parId("options").reset();
    preferencesDuDevoir.noter("options", null);
    parId("jugement").replaceChildren(...this.accueil);
    this.signalerUnAutreProgramme();
    this.dater();
  }
}
