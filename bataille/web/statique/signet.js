// L'étape où en est une partie : recharger la page, ou y revenir par « Précédent », y ramène.
//
// Un navigateur limite les écritures dans l'historique, et le jeu automatique en ferait trop :
// history.state ne reçoit qu'une clé, sous laquelle l'étape est notée dans le stockage de l'onglet.

class Signet {
  constructor(partie) {
    this.partie = partie;
    this.numero = 0;
    this.connue = 0; // la dernière étape que l'on ait vue
    this.cle = null;
  }

  /** Se lie à l'entrée courante de l'historique, et reprend l'étape qui y était notée. */
  lier() {
    this.cle = history.state?.signet ?? `signet-${crypto.getRandomValues(new Uint32Array(2))}`;
    history.replaceState({ ...history.state, signet: this.cle }, "");
    const note = preferences.lire(this.cle);
    // Un fichier rechargé peut avoir été récrit avec une autre partie.
    if (note?.evenements !== this.partie.evenements.length) return;
    this.numero = note.numero;
    this.connue = note.connue;
  }

  noter(numero, connue) {
    Object.assign(this, { numero, connue });
    const evenements = this.partie.evenements.length;
    if (this.cle) preferences.noter(this.cle, { numero, connue, evenements });
  }
}
