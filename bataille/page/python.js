// Les interpréteurs de la page. Celui de la table n'exécute jamais le code d'un élève ; ceux qui le
// font ne servent qu'une fois, et leurs réponses n'entrent dans la page que comme du texte ou des
// images : le HTML vient toujours de celui qui n'a rien exécuté (voir verification/serialisation.py).

class Python {
  constructor(script, limites) {
    Object.assign(this, { script, limites });
    const jauge = parId("demarrage").querySelector("progress");
    const pageLue = new Promise((tenir) => addEventListener("DOMContentLoaded", tenir));
    // Les balises qui finissent le fichier : une copie de la page en a besoin.
    this.annexes = pageLue.then(() => {
      jauge.value = 2;
      if (!parId("fin-du-fichier")) throw new Error("le fichier de la page est incomplet");
      const balises = [...document.querySelectorAll("script[data-nom], #fin-du-fichier")];
      for (const balise of balises) balise.remove();
      return balises;
    });
    const depart = this.annexes.then((balises) => ({
      module: "bataille.page.api",
      annexes: balises.slice(0, -1).map((balise) => [balise.dataset.nom, balise.text]),
    }));
    this.table = new Interpreteur(script, depart, (etape) => (jauge.value = etape));
    this.table.pret.then(
      () => (parId("demarrage").hidden = true),
      ({ message }) => {
        const conseil = "Il faut le fichier entier, et au moins Firefox 115, Chrome 112 ou Safari 16.4.";
        const texte = `Python ne démarre pas. ${phrase(message)} ${conseil}`;
        Object.assign(parId("demarrage"), { className: "panne", textContent: texte });
      },
    );
  }

  nouvelInterpreteur() {
    return new Interpreteur(this.script, this.table.pret);
  }

  /** Fait exécuter le code d'un élève par cet interpréteur, puis l'arrête. */
  async isoler(interpreteur, question, valeurs, suivre) {
    // On compte des battements au lieu de lire l'heure : une mise en veille ne coûte rien à l'élève.
    let [duree, silence, minuterie] = [0, 0, null];
    const battre = () => {
      duree++;
      silence++;
      if (duree <= this.limites.duree && silence <= this.limites.silence) return;
      interpreteur.arreter("le programme prend trop de temps : il a été arrêté");
    };
    const signeDeVie = (...avancement) => {
      silence = 0;
      suivre?.(...avancement);
    };
    try {
      await interpreteur.pret;
      minuterie = setInterval(battre, 1000);
      return await interpreteur.demander(question, { valeurs, suivre: signeDeVie });
    } finally {
      clearInterval(minuterie);
      interpreteur.arreter();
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
