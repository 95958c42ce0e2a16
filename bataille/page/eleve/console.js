// Le volet « Console » : le programme tourne, et l'élève répond à ses questions (voir console.py).

const AFFICHAGE_MAX = 200_000; // caractères : au-delà, le début s'en va

class Console {
  constructor(python) {
    this.python = python;
    this.boucle = "";
    parId("saisie").addEventListener("submit", (envoi) => {
      envoi.preventDefault();
      if (!this.attend) return;
      const reponse = parId("reponse").value;
      parId("reponse").value = "";
      this.reponses.push(reponse);
      this.afficher(`${reponse}\n`);
      this.continuer(envoi.submitter === parId("toujours") ? reponse : null);
    });
  }

  lancer(fichiers, ouvert) {
    this.effacer();
    const graine = Math.floor(Math.random() * 2 ** 32);
    Object.assign(this, { fichiers, ouvert, graine, reponses: [] });
    this.interpreteur = this.python.nouvelInterpreteur();
    parId("executer").textContent = "Arrêter";
    this.continuer(null);
  }

  async continuer(ensuite) {
    const { interpreteur, fichiers, ouvert, graine, reponses } = this;
    this.attendre(false);
    this.boucle = "";
    const suivre = (texte, etat) => {
      if (interpreteur !== this.interpreteur) return;
      if (etat === "boucle") this.boucle = String(texte);
      else this.afficher(String(texte));
      if (etat === "fin") this.arreter();
      if (etat !== "question") return;
      interpreteur.arreter();
      this.interpreteur = this.python.nouvelInterpreteur(); // il démarre pendant que l'élève répond
      this.attendre(true);
    };
    const valeurs = [fichiers, ouvert, graine, reponses, ensuite, DEVOIR.reglages];
    const interruption = await this.python.isoler(interpreteur, "executer", valeurs, suivre).then(
      () => null,
      ({ message }) => message,
    );
    if (interpreteur !== this.interpreteur) return;
    if (!interruption) this.boucle = "";
    this.arreter(interruption ?? "le programme est terminé");
  }

  attendre(attend) {
    this.attend = attend;
    parId("saisie").setAttribute("aria-busy", !attend);
    if (!attend) return;
    parId("saisie").hidden = false;
    parId("reponse").focus();
  }

  /** Avec une `raison`, la console la dit, puis nomme la boucle où le programme en était. */
  arreter(raison) {
    this.interpreteur?.arreter();
    this.interpreteur = null;
    this.attendre(false);
    parId("saisie").hidden = true;
    parId("executer").textContent = "Exécuter";
    if (raison) this.afficher(`\n— ${phrase(raison)}${this.boucle}`);
  }

  effacer() {
    this.arreter();
    this.texte = parId("affichage").textContent = "";
  }

  afficher(texte) {
    this.texte += texte;
    this.dessin ??= setTimeout(() => {
      this.dessin = null;
      if (this.texte.length > AFFICHAGE_MAX) this.texte = `[…]${this.texte.slice(-AFFICHAGE_MAX)}`;
      parId("affichage").textContent = this.texte;
      parId("affichage").scrollTop = parId("affichage").scrollHeight;
    }, 100);
  }
}
