// Les champs du devoir, sous la forme que lit et qu'écrit formulaire.py.

class FormulaireDuDevoir {
  /** `suivre` est appelé chaque fois que le professeur y change quelque chose. */
  constructor(suivre) {
    this.formulaire = parId("formulaire-du-devoir");
    this.modules = {};
    this.formulaire.addEventListener("submit", (envoi) => envoi.preventDefault());
    this.formulaire.addEventListener("input", () => {
      this.montrerLUtile();
      suivre();
    });
    parId("choisir-le-module").addEventListener("click", () => parId("choix-du-devoir").click());
    parId("ajouter-un-critere").addEventListener("click", () => {
      this.ajouterUnCritere({}).querySelector("input").focus();
    });
    parId("criteres").addEventListener("click", ({ target, detail }) => {
      // Le second clic d'un double clic retirerait le critère suivant.
      if (!target.matches("button") || detail > 1) return;
      target.closest(".ligne-du-bareme").remove();
      parId("ajouter-un-critere").focus();
      suivre();
    });
  }

  lire() {
    const donnees = new FormData(this.formulaire);
    const lireLeCritere = (ligne) =>
      Object.fromEntries(champsDuCritere(ligne).map(({ dataset, value }) => [dataset.champ, value]));
    return {
      ...Object.fromEntries(donnees),
      exige: donnees.getAll("exige"),
      modules: this.modules,
      bareme: [...parId("criteres").children].map(lireLeCritere),
    };
  }

  remplir(champs) {
    for (const champ of this.formulaire.querySelectorAll("[name]")) {
      if (champ.type === "checkbox") champ.checked = champs.exige.includes(champ.value);
      else champ.value = champs[champ.name];
    }
    this.modules = champs.modules;
    parId("criteres").replaceChildren();
    for (const critere of champs.bareme.length ? champs.bareme : [{}]) this.ajouterUnCritere(critere);
    this.formulaire.inert = false;
    this.montrerLUtile();
  }

  ajouterUnCritere(critere) {
    const ligne = parId("modele-de-critere").content.firstElementChild.cloneNode(true);
    for (const champ of champsDuCritere(ligne)) {
      champ.value = critere[champ.dataset.champ] ?? champ.value;
    }
    return parId("criteres").appendChild(ligne);
  }

  montrerLUtile() {
    const { structures, pages } = this.lire();
    parId("module-du-professeur").hidden = structures !== "module";
    parId("modules-choisis").textContent = lister(Object.keys(this.modules));
    parId("parties-du-rapport").hidden = pages.trim() === "0";
  }

  /** Marque le champ ou le critère que cite une erreur, et le rend ; sans erreur, rend null. */
  marquer({ champ, critere }) {
    for (const ancien of this.formulaire.querySelectorAll(".faux")) ancien.classList.remove("faux");
    const faux = parId("criteres").children[critere] ?? this.formulaire.elements.namedItem(champ);
    faux?.classList.add("faux");
    return faux;
  }
}

function champsDuCritere(ligne) {
  return [...ligne.querySelectorAll("[data-champ]")];
}
