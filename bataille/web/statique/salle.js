// La salle : la partie qui est sur la table, son adresse, et le passage à une autre.

class Salle {
  /**
   * `demander(question, requete)` rend la réponse de Python (voir api_de_la_table.py), où qu'il tourne.
   * L'adresse d'une partie s'écrit après le `signe`, « ? » ou « # ».
   */
  constructor(dos, demander, signe) {
    Object.assign(this, { demander, signe });
    this.pupitre = new Pupitre();
    this.reglages = new Reglages(demander, (reponse) => this.installer(reponse, "pushState"));
    this.demandes = 0;
    parId("icone").href = enImage(dos);
    document.styleSheets[0].insertRule(`.dos { background-image: url("${enImage(dos)}") }`);

    parId("regler").addEventListener("click", () => {
      this.pupitre.suspendre();
      this.reglages.ouvrir(this.courante ?? this.refus, this.pupitre.frise?.connue > 0);
    });
    for (const [id, requete] of Object.entries({
      nouvelle: () => this.courante?.suivante ?? "",
      rejouer: () => this.courante.suivante,
      rompre: () => {
        const parametres = new URLSearchParams(this.courante.adresse);
        parametres.set("ramassage", "hasard");
        return parametres;
      },
    })) {
      parId(id).addEventListener("click", () => {
        patienter(parId(id), this.aller(requete(), "pushState"));
      });
    }
  }

  /** La partie en cours reste sur la table tant que la suivante n'est pas arrivée. */
  async aller(requete, trace = "replaceState") {
    const numero = ++this.demandes;
    const reponse = await this.demander("partie", requete);
    if (numero === this.demandes) this.installer(reponse, trace);
  }

  installer(reponse, trace = "replaceState") {
    this.demandes++;
    alerter(reponse.panne ? reponse.erreurs.adresse : "");
    if (reponse.partie) {
      this.courante = reponse;
      this.signet = { partie: reponse.partie };
      if (this.ailleurs) return;
      // L'adresse reçoit la graine tirée au hasard : recharger la page rejoue la même partie.
      if (this.demander) history[trace](history.state, "", this.signe + reponse.adresse);
      this.revenir();
    } else if (!reponse.panne && !this.ailleurs) {
      this.refus = reponse;
      if (!this.courante) parId("salle").hidden = parId("voir-files").hidden = true;
      parId("commandes").hidden = false;
      this.reglages.ouvrir(reponse);
    }
  }

  /** La partie attend, à la même étape, que l'on y revienne. */
  quitter() {
    this.pupitre.suspendre();
    if (this.courante && !this.ailleurs) this.signet = this.pupitre.signet;
    this.ailleurs = parId("salle").hidden = parId("commandes").hidden = true;
    parId("sous-titre").textContent = "";
  }

  revenir() {
    this.ailleurs = false;
    if (!this.courante) return;
    const { partie } = this.courante;
    this.dresser(this.signet, resumerLesRegles(this.courante), {
      nouvelle: this.demander,
      regler: true,
      rejouer: this.demander && !partie.fin.boucle,
      rompre: this.demander && partie.fin.boucle,
    });
    const joueurs = partie.noms.length === 2 ? partie.noms.join(" contre ") : lister(partie.noms);
    document.title = `Bataille : ${joueurs}`;
  }

  montrerLeReleve(partie) {
    this.quitter();
    this.dresser({ partie }, "La partie jouée par le programme", {});
  }

  dresser(signet, sousTitre, boutons) {
    for (const id of ["salle", "commandes", "voir-files"]) parId(id).hidden = false;
    for (const id of ["nouvelle", "regler", "rejouer", "rompre"]) parId(id).hidden = !boutons[id];
    parId("sous-titre").textContent = parId("sous-titre").title = sousTitre;
    this.pupitre.charger(signet);
  }
}

/** Ce qui distingue la partie, avec les mots du formulaire. */
function resumerLesRegles({ partie, adresse, avertissements }) {
  const parametres = new URLSearchParams(adresse);
  const choix = (nom) => [...parId(nom).options].find((o) => o.value === parametres.get(nom)).text;
  const regles = Object.entries({
    cachees: () => `${choix("cachees")} face cachée`,
    ramassage: () => `ramassage : ${choix("ramassage")}`,
    penurie: () => `sans carte, ${choix("penurie")}`,
  }).flatMap(([nom, dire]) => (parametres.has(nom) ? [dire()] : []));
  return [accorder(partie.mains.flat().length, "carte"), ...regles, ...avertissements].join(" · ");
}

const panne = (message) => ({ panne: true, erreurs: { adresse: message } });
