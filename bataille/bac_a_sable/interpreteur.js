// Lancer Python dans un worker (fil.js), et lui poser des questions.

class Interpreteur {
  /** `depart` promet de quoi démarrer : des fichiers, et peut-être l'instantané d'un autre. */
  constructor(script, depart, suivre) {
    this.fil = new Worker(`data:text/javascript,${encodeURIComponent(script)}`, { type: "module" });
    this.arret = new Promise((_tenir, rompre) => (this.rompre = rompre));
    this.fil.addEventListener("error", (erreur) => {
      erreur.preventDefault();
      if (!this.demarre) this.arreter("le navigateur refuse de lancer Python");
    });
    this.pret = Promise.race([depart, this.arret])
      .then((valeurs) => this.envoyer({ question: "demarrer", valeurs }, suivre))
      .finally(() => (this.demarre = true));
    this.pret.catch(() => {}); // l'échec sera dit à la première question
  }

  envoyer(message, suivre) {
    const { port1, port2 } = new MessageChannel();
    const reponse = new Promise((tenir, rompre) => {
      port1.onmessage = ({ data: { avancement, panne, fait } }) => {
        if (avancement) suivre?.(...avancement);
        else if (panne !== undefined) rompre(new Error(`Python s'est arrêté (${panne})`));
        else if (fait?.refus) rompre(new Error(fait.refus));
        else tenir(fait);
      };
    });
    this.fil.postMessage(message, [port2]);
    return Promise.race([reponse, this.arret]).finally(() => port1.close());
  }

  /** Promet la réponse de Python ; un refus devient une erreur. */
  async demander(question, { valeurs = [], depot, suivre } = {}) {
    await this.pret;
    return this.envoyer({ question, valeurs, depot }, suivre);
  }

  arreter(raison = "arrêté") {
    this.fil.terminate();
    this.rompre(new Error(raison));
  }
}

/** Ce que la correction retient d'un interpréteur arrêté : il faudra réessayer. */
function resultatDUnePanne({ message }) {
  return { erreur: message, provisoire: true };
}
