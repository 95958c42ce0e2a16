// La boîte où la page pose ses questions.

/** Promet celui des `choix` que l'on a pris, ou undefined si l'on annule. */
function poserUneQuestion(texte, choix) {
  const boite = parId("question");
  boite.oncancel?.(); // une question restée sans réponse est annulée
  parId("texte-de-la-question").textContent = insecable(texte);
  return new Promise((tenir) => {
    const boutons = [...choix, undefined].map((possible) => {
      const bouton = creer("button", possible ? "" : "discret", possible?.libelle ?? "Annuler");
      if (possible?.detail) bouton.append(creer("small", "", insecable(possible.detail)));
      bouton.autofocus = !possible && choix.length === 1;
      bouton.addEventListener("click", () => tenir(possible));
      return bouton;
    });
    boite.oncancel = () => tenir();
    boite.querySelector("form").replaceChildren(...boutons);
    if (!boite.open) boite.showModal();
  });
}
