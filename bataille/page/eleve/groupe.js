// Qui est l'élève, avec qui il travaille, et qui écrit quelle étape (voir groupe.py).

/** Annonce « saisie » quand l'élève valide le formulaire ; son `detail` est la fiche tapée. */
class Groupe extends EventTarget {
  constructor() {
    super();
    const formulaire = parId("fiche-du-groupe");
    this.noms = [...formulaire.querySelectorAll("input")]; // le sien, puis ceux des partenaires
    this.auteurs = [...formulaire.querySelectorAll("select")];
    formulaire.addEventListener("input", () => this.proposerLesNoms());
    formulaire.addEventListener("submit", (envoi) => {
      envoi.preventDefault();
      this.dispatchEvent(new CustomEvent("saisie", { detail: this.lireLeFormulaire() }));
    });
    parId("plus-tard").addEventListener("click", () => {
      gardesDuDevoir.noter("groupe-demande", true);
      this.montrer(this.fiche);
    });
    addEventListener("storage", ({ key }) => {
      if (key === `${PREFIXE}groupe`) this.montrer(gardesDuDevoir.lire("groupe"));
    });
    this.montrer(gardesDuDevoir.lire("groupe"));
  }

  /** Ouvre le formulaire, sauf si l'élève y a déjà répondu, même par « Plus tard ». */
  demanderUneFois() {
    if (this.fiche || this.estDemande || gardesDuDevoir.lire("groupe-demande")) return;
    this.estDemande = parId("groupe").open = true;
    parId("groupe").scrollIntoView({ block: "nearest" });
  }

  ouvrir() {
    parId("groupe").open = true;
    this.noms[0].focus();
  }

  garder(fiche) {
    gardesDuDevoir.noter("groupe", fiche);
    this.montrer(fiche);
  }

  effacer() {
    this.estDemande = false;
    this.montrer(null);
  }

  get nomsTapes() {
    return this.noms.map(({ value }) => value.normalize().trim().replace(/\s+/g, " "));
  }

  lireLeFormulaire() {
    const noms = this.nomsTapes;
    const [eleve, ...autres] = noms;
    const partenaires = [...new Set(autres)].filter((nom) => nom && nom !== eleve);
    const auteurs = this.auteurs.map(({ name, value }) => [name, noms[value]]);
    return { eleve, partenaires, auteurs: Object.fromEntries(auteurs.filter(([, nom]) => nom)) };
  }

  montrer(fiche) {
    this.fiche = fiche;
    const noms = fiche ? [fiche.eleve, ...fiche.partenaires] : [];
    for (const [rang, champ] of this.noms.entries()) champ.value = noms[rang] ?? "";
    this.proposerLesNoms();
    for (const menu of this.auteurs) {
      const rang = noms.indexOf(fiche?.auteurs[menu.name]);
      menu.value = rang < 0 ? "" : rang;
    }
    const avec = noms.length > 1 ? `, avec ${lister(noms.slice(1))}` : "";
    parId("resume-du-groupe").textContent = fiche ? fiche.eleve + avec : "Votre nom et votre groupe";
    parId("plus-tard").textContent = fiche ? "Annuler" : "Plus tard";
    parId("groupe").open = false;
  }

  /** Un champ vide de plus pour un partenaire, et chaque nom dans le menu de chaque étape. */
  proposerLesNoms() {
    const noms = this.nomsTapes;
    const dernier = noms.findLastIndex(Boolean);
    for (const [rang, champ] of this.noms.entries()) {
      champ.parentNode.hidden = rang > Math.max(1, dernier + 1);
    }
    for (const menu of this.auteurs) {
      const { value } = menu;
      const choix = noms.flatMap((nom, rang) => (nom ? [new Option(nom, rang)] : []));
      menu.replaceChildren(new Option("—", ""), ...choix);
      menu.value = noms[value] ? value : "";
    }
  }
}
