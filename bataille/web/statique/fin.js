// Le résultat. Il n'entre dans la page qu'à la dernière étape.

// En millisecondes : qui tape en cadence ne doit pas lancer une autre partie sans voir le gagnant.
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
      parId("revoir").textContent = boucle ? "Revoir la boucle" : "Revoir";
    }
    Object.assign(panneau, { hidden: false, className: `sourd ${issue} joueur${gagnant}` });
    clearTimeout(this.attente);
    this.attente = setTimeout(() => panneau.classList.remove("sourd"), duree + CALME_AVANT_UN_CLIC);
  },

  cacher() {
    parId("fin").hidden = true;
  },
};
