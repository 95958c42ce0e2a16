// Un bouton peut disparaître entre les deux temps d'un double appui. Le second tomberait sur ce qui
// a pris sa place : sur un téléphone, « Aller à la fin » est juste sous « Distribuer ».

const ECART_D_UN_DOUBLE_APPUI = 48; // en pixels
const BOUTONS_DE_LA_TABLE = ":is(#salle, #commandes, #reglages, #refus) button";

function ignorerLesAppuisEgares() {
  let premier = null;
  const filtrer = (clic) => {
    if (!clic.detail) return; // il vient du clavier
    if (premier && estEgare(clic, premier)) {
      clic.preventDefault();
      clic.stopImmediatePropagation();
      return;
    }
    const bouton = clic.target.closest(BOUTONS_DE_LA_TABLE);
    premier = bouton && { bouton, x: clic.clientX, y: clic.clientY, instant: clic.timeStamp };
  };
  addEventListener("click", filtrer, { capture: true });
}

/** Vrai si ce clic répète le précédent, dont le bouton n'est plus sous le doigt. */
function estEgare(clic, { bouton, x, y, instant }) {
  const aussitot = clic.timeStamp - instant < CALME_AVANT_UN_CLIC;
  const auMemeEndroit = Math.hypot(clic.clientX - x, clic.clientY - y) < ECART_D_UN_DOUBLE_APPUI;
  const { left, top, width, height } = bouton.getBoundingClientRect();
  const dessus = document.elementFromPoint(left + width / 2, top + height / 2);
  return aussitot && auMemeEndroit && !bouton.contains(dessus);
}
