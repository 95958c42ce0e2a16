// Ce que fait un bouton de la page.

/** Rend le bouton. Il patiente pendant son action, dont l'échec s'affiche en haut de l'écran. */
function brancher(bouton, action) {
  bouton.addEventListener("click", async ({ detail }) => {
    if (detail > 1) return; // le second appui d'un double clic déferait le premier
    alerter("");
    try {
      await patienter(bouton, action());
    } catch ({ message }) {
      alerter(message);
    }
  });
  return bouton;
}
