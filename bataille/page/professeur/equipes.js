// La liste des équipes : les blocs qu'écrit ensemble.py, et ce que le professeur y tape.

class Equipes {
  constructor(gardee) {
    this.gardee = gardee;
    this.blocs = new Map();
    parId("groupes").addEventListener("input", ({ target }) => {
      if (target.name === "equipe") target.value = target.value.replace(/\D/g, "").slice(0, 6);
      else this.saisir(target);
    });
  }

  cleDe(element) {
    return decodeURIComponent(element.closest("[data-cle]").dataset.cle);
  }

  saisir(champ) {
    this.gardee.saisir(this.cleDe(champ), { [champ.name]: champ.value });
    this.remplir();
  }

  /** Ne touche qu'aux blocs qui ont changé, et rend son curseur au champ où l'on tapait. */
  montrer(blocs) {
    const [liste, actif] = [parId("groupes"), document.activeElement];
    const ligne = liste.contains(actif) && actif.name && actif.closest("[data-cle]");
    const voulus = new Map(
      blocs.map(([nom, html]) => {
        const ancien = this.blocs.get(nom);
        if (ancien?.html === html) return [nom, ancien];
        return [nom, { html, element: Object.assign(creer("div"), { innerHTML: html }) }];
      }),
    );
    this.enTravaux = true; // un champ que l'on ôte annonce un « change »
    for (const [nom, bloc] of this.blocs) if (voulus.get(nom) !== bloc) bloc.element.remove();
    for (const [rang, { element }] of [...voulus.values()].entries()) {
      if (liste.children[rang] !== element) liste.insertBefore(element, liste.children[rang] ?? null);
    }
    this.enTravaux = false;
    this.blocs = voulus;
    this.remplir();
    if (!ligne || document.activeElement === actif) return;
    const champ = liste.querySelector(`[data-cle="${ligne.dataset.cle}"] [name=${actif.name}]`);
    if (!champ) return;
    champ.value = actif.value;
    champ.focus();
    champ.setSelectionRange(actif.selectionStart, actif.selectionEnd);
  }

  remplir() {
    for (const champ of parId("groupes").querySelectorAll("[name]")) {
      const texte = this.gardee.saisies[this.cleDe(champ)]?.[champ.name] ?? "";
      const enCours = champ.name === "equipe" && champ === document.activeElement;
      if (champ.value !== texte && !enCours) champ.value = texte;
      if (champ.name === "commentaire") champ.rows = texte.split("\n").length;
      champ.nextElementSibling?.replaceChildren(texte); // c'est lui qui s'imprime, en entier
    }
  }
}
