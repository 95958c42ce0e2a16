// L'écran « Vérifier mon programme ».

class Eleve {
  constructor(python) {
    this.python = python;
    this.editeur = new Editeur(() => parId("jugement").classList.toggle("perime", this.juge));
    this.juge = false;
    const zone = { ecran: "verifier", bouton: "ouvrir", champ: "choix-du-programme" };
    accepterLesDepots({ ...zone, megaoctetsMax: 50 }, async (depot) => {
      const fichiers = await patienter(parId("ouvrir"), python.table.demander("ouvrir", { depot }));
      this.editeur.recevoir(fichiers);
      this.verifier();
    });
    parId("lancer").addEventListener("click", () => {
      if (this.ouvrier) this.ouvrier.arreter("la vérification est arrêtée");
      else this.verifier();
    });
    parId("verifier").addEventListener("keydown", ({ key, ctrlKey, metaKey }) => {
      if (key === "Enter" && (ctrlKey || metaKey)) this.verifier();
    });
    parId("options").addEventListener("submit", (envoi) => envoi.preventDefault());
  }

  async verifier() {
    this.ouvrier?.arreter();
    const ouvrier = (this.ouvrier = this.python.embaucher());
    const fichiers = structuredClone(this.editeur.fichiers);
    const options = Object.fromEntries(new FormData(parId("options")));
    this.attendre("Le programme démarre…");
    parId("suivi").scrollIntoView({ block: "nearest" });
    try {
      const suivre = (faites, total) => this.attendre("Le programme joue…", faites, total);
      const reponse = await this.python.isoler(ouvrier, "juger", [fichiers, options], suivre);
      this.montrer(reponse, fichiers);
    } catch ({ message }) {
      if (ouvrier !== this.ouvrier) return; // une autre vérification a pris la suite
      const refus = { verdict: "absente", libelle: "non vérifié", fautes: [], lieux: [] };
      this.montrer({ ...refus, resume: phrase(message) }, fichiers);
    }
    this.ouvrier = null;
    this.attendre("");
    // Sur un téléphone, le verdict est sous l'éditeur.
    parId("jugement").firstChild.scrollIntoView({ block: "center" });
  }

  attendre(texte, faites, total) {
    montrerLeSuivi("suivi", texte, faites, total);
    parId("lancer").textContent = texte ? "Arrêter" : "Vérifier";
    parId("jugement").setAttribute("aria-busy", Boolean(texte));
  }

  montrer(reponse, fichiers) {
    this.releve = reponse.releve;
    const blocs = redigerLeVerdict(reponse, {
      montrerLaLigne: (faute) => {
        this.editeur.montrer(faute);
        parId("source").focus();
      },
      rejouer: () => (location.hash = "rejouer"),
    });
    parId("jugement").replaceChildren(...blocs);
    this.juge = true;
    const retouche = JSON.stringify(fichiers) !== JSON.stringify(this.editeur.fichiers);
    parId("jugement").classList.toggle("perime", retouche);
    if (!retouche) this.editeur.renumeroter(reponse.sources);
    this.editeur.marquer(reponse.lieux, retouche ? fichiers : this.editeur.fichiers);
    if (reponse.lieux.length && !retouche) this.editeur.montrer(reponse.lieux[0]);
  }
}
