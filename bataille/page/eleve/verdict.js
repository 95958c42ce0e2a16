// Le volet « Verdict », et l'état des étapes du sujet.

const ETAPES_AU_DEPART = {
  etats: [1, 2].map((etape) => (DEVOIR.etapesFournies.includes(etape) ? "fournie" : null)),
  courante: [1, 2, 3].find((etape) => !DEVOIR.etapesFournies.includes(etape)),
};
const ETAPES_INCONNUES = { etats: [], courante: null };

/** Celles d'avant le rechargement. Une page plus ancienne gardait le nombre d'étapes faites. */
function etapesGardees() {
  const gardees = preferencesDuDevoir.lire("etapes") ?? ETAPES_AU_DEPART;
  if (typeof gardees !== "number") return gardees;
  return { etats: Array(gardees).fill("faite"), courante: gardees + 1 };
}

/** Ces entrées en un texte à comparer, sans les images : elles ne changent pas le verdict. */
function sansImages([source, options]) {
  const textes = Array.isArray(source) ? source.filter((fichier) => "texte" in fichier) : source;
  return JSON.stringify([textes, options]);
}

function selectionnerLaLigne(zone, ligne) {
  const lignes = zone.value.split("\n");
  const debut = lignes.slice(0, ligne - 1).reduce((total, texte) => total + texte.length + 1, 0);
  zone.setSelectionRange(debut, debut + (lignes[ligne - 1]?.length ?? 0));
  zone.scrollTo(0, (zone.scrollHeight * ligne) / lignes.length - zone.clientHeight / 2);
}

class Verdict {
  constructor(python, editeur) {
    Object.assign(this, { python, editeur, releve: preferencesDuDevoir.lire("releve") });
    this.accueil = [...parId("jugement").childNodes];
    this.montrerLesEtapes(etapesGardees());
    editeur.addEventListener("modification", () => this.dater());
    for (const champ of parId("options").elements) {
      champ.value = preferencesDuDevoir.lire("options")?.[champ.name] ?? "";
    }
    parId("options").addEventListener("input", () => {
      preferencesDuDevoir.noter("options", this.entrees[1]);
      this.dater();
    });
    parId("options").addEventListener("submit", (envoi) => envoi.preventDefault());
    parId("jugement").addEventListener("click", ({ target: { id, dataset } }) => {
      if (id === "rejouer-la-faute") {
        history.replaceState(history.state, "", "#verifier"); // si elle y était, rien ne bougerait
        location.hash = "rejouer";
      }
      if (dataset.ligne) this.aller({ fichier: dataset.fichier, ligne: Number(dataset.ligne) });
    });
  }

  /** Ce dont dépend le verdict : l'affichage collé, ou les fichiers sauf le rapport. */
  get entrees() {
    const fichiers = this.editeur.fichiers.filter(({ nom }) => !/\.(md|pdf)$/i.test(nom));
    const options = Object.fromEntries(new FormData(parId("options")));
    return [this.duTexte ? this.editeur.colle : fichiers, options];
  }

  /** Vrai si le verdict vaut encore ; sinon, il est marqué comme périmé. */
  dater() {
    const aJour = !this.juge || this.juge === sansImages(this.entrees);
    for (const id of ["jugement", "etapes"]) parId(id).classList.toggle("perime", !aJour);
    return aJour;
  }

  async verifier({ duTexte = false } = {}) {
    this.interpreteur?.arreter();
    const interpreteur = (this.interpreteur = this.python.nouvelInterpreteur());
    this.duTexte = duTexte;
    this.attendre("Le programme démarre…");
    if (!duTexte) await this.renumeroter().catch(({ message }) => alerter(message));
    const entrees = structuredClone(this.entrees);
    const suivre = (faites, total) => this.attendre("Le programme joue…", faites, total);
    const reponse = await this.python
      .isoler(interpreteur, duTexte ? "arbitrer" : "juger", [...entrees, DEVOIR.reglages], suivre)
      .catch(({ message }) => ({ erreur: message }));
    const { html, lieux, etapes } = await this.python.table
      .demander("rediger", { valeurs: [reponse] })
      .catch(({ message }) => (alerter(message), { html: "", lieux: [], etapes: ETAPES_INCONNUES }));
    if (interpreteur !== this.interpreteur) return; // une autre vérification a pris la suite
    this.interpreteur = null;
    this.garderLeReleve(reponse?.releve);
    parId("jugement").innerHTML = html;
    this.juge = sansImages(entrees);
    const aJour = this.dater();
    if (!duTexte) {
      this.montrerLesEtapes(etapes);
      this.editeur.marquer(lieux, entrees[0]);
      if (lieux.length && aJour) this.editeur.montrer(lieux[0]);
    }
    this.attendre("");
    // Sur un téléphone, le verdict est sous l'éditeur, qui défile d'abord jusqu'à sa ligne.
    requestAnimationFrame(() => parId("jugement").firstChild?.scrollIntoView({ block: "nearest" }));
  }

  /** Un carnet retouché peut être numéroté autrement que son texte. */
  async renumeroter() {
    const { editeur } = this;
    if (!editeur.fichiers.some(({ nom }) => estUnCarnet(nom))) return;
    const avant = JSON.stringify(editeur.fichiers);
    const valeurs = [JSON.parse(avant)];
    const fichiers = await this.python.table.demander("renumeroter", { valeurs });
    if (avant !== JSON.stringify(editeur.fichiers)) return;
    if (fichiers.some((f, k) => f.texte !== valeurs[0][k].texte)) editeur.remplacer({ fichiers });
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

  /** Une étape dont `etats` ne dit rien ne montre que son nom. `courante` se compte depuis 1. */
  montrerLesEtapes({ etats, courante }) {
    preferencesDuDevoir.noter("etapes", { etats, courante });
    const mots = JSON.parse(parId("etapes").dataset.mots);
    for (const [rang, etape] of [...parId("etapes").children].entries()) {
      const etat = etats[rang];
      if (etat) etape.dataset.etat = etat;
      else delete etape.dataset.etat;
      etape.querySelector("span").textContent = mots[etat] ?? "";
      etape.setAttribute("aria-current", rang + 1 === courante ? "step" : "false");
    }
  }

  /** La partie à rejouer survit ainsi à un rechargement. */
  garderLeReleve(releve) {
    this.releve = releve;
    preferencesDuDevoir.noter("releve", releve ?? null);
  }

  effacer() {
    this.interpreteur?.arreter();
    this.interpreteur = this.juge = null;
    this.attendre("");
    this.garderLeReleve(null);
    this.montrerLesEtapes(ETAPES_AU_DEPART);
    parId("options").reset();
    preferencesDuDevoir.noter("options", null);
    parId("jugement").replaceChildren(...this.accueil);
    this.dater();
  }
}
