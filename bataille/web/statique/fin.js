// Le résultat. Il n'entre dans la page qu'à la dernière étape. Ses boutons sont sur le pupitre :
// sur le feutre, un doigt qui joue lancerait une autre partie sans voir le gagnant.

// En millisecondes : un clic destiné à ce qui vient de disparaître ne doit pas compter.
const CALME_AVANT_UN_CLIC = 700;
const EMBLEMES = { victoire: "★", nulle: "=", infinie: "∞" };

const resultat = {
  montrer({ issue, gagnant, titre, resume, phrases, position, boucle }, duree) {
    const panneau = parId("fin");
    if (panneau.hidden) {
      parId("embleme").textContent = EMBLEMES[issue] ?? "…";
      parId("verdict").textContent = insecable(titre);
      parId("resume").textContent = resume;
      parId("explication").replaceChildren(
        ...mettreEnPage(phrases.join("\n")),
        ...position.map((texte) => creer("p", "main", texte)),
      );
      parId("revoir").lastChild.hidden = !boucle;
    }
    Object.assign(panneau, { hidden: false, className: `${issue} joueur${gagnant}` });
    parId("suite").hidden = false;
    const { classList } = parId("salle");
    classList.add("sourde");
    parId("scene").dataset.issue = issue;
    clearTimeout(this.attente);
    this.attente = setTimeout(() => classList.remove("sourde"), duree + CALME_AVANT_UN_CLIC);
  },

  cacher() {
    parId("fin").hidden = parId("suite").hidden = true;
    delete parId("scene").dataset.issue;
  },
};
