// Le travail de l'élève, tel que Python le reçoit (voir travail.py).

class Travail {
  constructor(python, editeur, groupe) {
    Object.assign(this, { python, editeur, groupe });
  }

  /** Un texte qui change dès que le travail change. */
  get etat() {
    return JSON.stringify([this.editeur.projet, this.groupe.fiche]);
  }

  /** Promet la réponse de Python, qui reçoit le travail avant ces valeurs. */
  async demander(question, ...valeurs) {
    const travail = {
      fiche: this.groupe.fiche,
      jeu: parId("jeu-du-sujet").value,
      reglages: DEVOIR.reglages,
      fichiers: await this.editeur.fichiersComplets(),
    };
    return this.python.table.demander(question, { valeurs: [travail, ...valeurs] });
  }

  /** Le rapport cite désormais ce fichier sous son nouveau nom. */
  async renommerDansLeRapport(ancien, nouveau) {
    let etat, texte;
    do {
      etat = this.etat;
      texte = await this.demander("renommer", ancien, nouveau);
    } while (etat !== this.etat); // une frappe faite entre-temps serait perdue
    if (texte !== null) this.editeur.placer({ nom: RAPPORT, texte }, "Renommage dans le rapport");
  }
}
