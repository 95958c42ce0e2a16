// Parler aux ouvriers. Celui de la table n'exécute jamais le code d'un élève ; ceux qui le font ne
// servent qu'une fois, et leurs réponses n'entrent dans la page que comme du texte ou des images :
// le HTML vient toujours d'un ouvrier qui n'a rien exécuté (voir arbitre/serialisation.py).

class Ouvrier {
  /** `depart` promet de quoi démarrer : les annexes de la page, ou le cliché du premier ouvrier. */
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

  /** Les questions sont celles de api.py ; un refus devient une erreur. */
  async demander(question, { valeurs = [], depot, suivre } = {}) {
    await this.pret;
    return this.envoyer({ question, valeurs, depot }, suivre);
  }

  arreter(raison = "arrêté") {
    this.fil.terminate();
    this.rompre(new Error(raison));
  }
}

// `verifier` arrête lui-même une boucle sans fin, mais pas un seul calcul démesuré. En secondes :
const [PATIENCE_PAR_PARTIE, PATIENCE_PAR_RENDU] = [45, 120];

class Python {
  constructor(script) {
    this.script = script;
    const jauge = parId("demarrage").querySelector("progress");
    const annexes = new Promise((tenir) => addEventListener("DOMContentLoaded", tenir)).then(() => {
      jauge.value = 2;
      const balises = [...document.querySelectorAll("script[data-nom]")];
      if (!parId("fin-du-fichier")) throw new Error("le fichier de la page est incomplet");
      for (const balise of balises) balise.remove();
      return { annexes: balises.map((balise) => [balise.dataset.nom, balise.text]) };
    });
    this.table = new Ouvrier(script, annexes, (etape) => (jauge.value = etape));
    this.table.pret.then(
      () => (parId("demarrage").hidden = true),
      ({ message }) => {
        const conseil = "Il faut le fichier entier, et au moins Firefox 115, Chrome 112 ou Safari 16.4.";
        const texte = `Python ne démarre pas. ${phrase(message)} ${conseil}`;
        Object.assign(parId("demarrage"), { className: "panne", textContent: texte });
      },
    );
  }

  embaucher() {
    return new Ouvrier(this.script, this.table.pret);
  }

  /** Fait exécuter le code d'un élève par cet ouvrier, puis le congédie. */
  async isoler(ouvrier, question, valeurs, suivre) {
    const patience = suivre ? PATIENCE_PAR_PARTIE : PATIENCE_PAR_RENDU;
    let veille;
    const veiller = () => {
      clearTimeout(veille);
      const raison = `le programme prend trop de temps : il a été arrêté après ${patience} s`;
      veille = setTimeout(() => ouvrier.arreter(raison), 1000 * patience);
    };
    try {
      await ouvrier.pret;
      veiller();
      const suivreEtVeiller = suivre && ((...avancement) => (veiller(), suivre(...avancement)));
      return await ouvrier.demander(question, { valeurs, suivre: suivreEtVeiller });
    } finally {
      clearTimeout(veille);
      ouvrier.arreter();
    }
  }
}

/** Une phrase et sa jauge ; sans `total`, la jauge dit seulement que l'on attend. */
function montrerLeSuivi(id, texte, faits, total) {
  const [phrase, jauge] = parId(id).children;
  parId(id).hidden = !texte;
  phrase.textContent = texte;
  if (total > 0) Object.assign(jauge, { max: total, value: faits });
  else jauge.removeAttribute("value");
}
