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
    ignorerLesAppuisEgares();

    for (const id of ["regler", "corriger-l-adresse"]) {
      parId(id).addEventListener("click", () => {
        this.pupitre.suspendre();
        const entamee = Boolean(this.courante) && this.signet.connue > 0;
        this.reglages.ouvrir(this.courante ?? this.refus, entamee);
      });
    }
    for (const [id, requete] of Object.entries({
      nouvelle: () => this.courante.suivante,
      rejouer: () => this.courante.suivante,
      "partie-au-hasard": () => "",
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

  /** Le navigateur vient d'arriver à cette adresse : par un lien, ou par son historique. */
  suivre(requete) {
    this.quitter();
    this.ailleurs = false;
    if (requete === this.courante?.adresse) {
      this.demandes++; // la partie que l'on attendait peut-être ne doit plus la remplacer
      this.inscrire("replaceState");
    } else {
      this.aller(requete);
    }
    if (this.courante) this.montrerLaPartie();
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
      this.signet = new Signet(reponse.partie);
      if (this.ailleurs) return;
      this.inscrire(trace);
      this.montrerLaPartie();
    } else if (!reponse.panne && !this.ailleurs) {
      this.montrerLeRefus(reponse);
    }
  }

  /** L'adresse reçoit la graine tirée au hasard : recharger la page rejoue la même partie. */
  inscrire(trace) {
    // Le reste de history.state appartient aux autres écrans de bataille.html.
    const etat = trace === "pushState" ? { ...history.state, signet: null } : history.state;
    if (this.demander) history[trace](etat, "", this.signe + this.courante.adresse);
    this.signet.lier();
  }

  /** La partie attend, à la même étape, que l'on y revienne. */
  quitter() {
    this.ailleurs = true;
    this.vider();
  }

  vider() {
    parId("reglages").close();
    this.pupitre.suspendre();
    for (const id of ["salle", "commandes", "refus"]) parId(id).hidden = true;
    parId("sous-titre").textContent = parId("regles").textContent = "";
  }

  montrerLaPartie() {
    const { partie } = this.courante;
    const regles = insecable(resumerLesRegles(this.courante));
    parId("regles").textContent = parId("regles").title = regles;
    this.dresser(this.signet, regles ? "" : compterLesCartes(partie), {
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
    const signet = new Signet(partie);
    signet.lier();
    this.dresser(signet, "La partie jouée par le programme", {});
  }

  /** Les causes restent à l'écran, derrière les réglages ouverts sur ce qu'il faut corriger. */
  montrerLeRefus(refus) {
    this.vider();
    this.courante = null;
    this.refus = refus;
    const causes = Object.values(refus.erreurs).map((cause) => creer("p", "", phrase(cause)));
    parId("causes-du-refus").replaceChildren(...causes);
    parId("refus").hidden = false;
    document.title = "Bataille : adresse refusée";
    this.reglages.ouvrir(refus);
  }

  dresser(signet, sousTitre, boutons) {
    parId("refus").hidden = true;
    for (const id of ["salle", "commandes"]) parId(id).hidden = false;
    for (const id of ["nouvelle", "regler", "rejouer", "rompre"]) parId(id).hidden = !boutons[id];
    parId("sous-titre").textContent = parId("sous-titre").title = sousTitre;
    this.pupitre.charger(signet);
  }
}

const compterLesCartes = ({ mains }) => accorder(mains.flat().length, "carte");

/** Ce qui distingue la partie, avec les mots du formulaire ; rien pour une partie ordinaire. */
function resumerLesRegles({ partie, adresse, avertissements }) {
  const parametres = new URLSearchParams(adresse);
  const choix = (nom, valeur) => [...parId(nom).options].find((o) => o.value === valeur).text;
  const regles = Object.entries({
    cachees: (n) => `${n === "0" ? "aucune carte" : accorder(Number(n), "carte")} face cachée`,
    ramassage: (ordre) => `ramassage : ${choix("ramassage", ordre)}`,
    penurie: (sort) => `sans carte, ${choix("penurie", sort)}`,
    "max-plis": (n) => `${accorder(Number(n), "pli")} au plus`,
  }).flatMap(([nom, dire]) => (parametres.has(nom) ? [dire(parametres.get(nom))] : []));
  if (!regles.length && !parametres.has("jeu") && !parametres.has("donne")) return "";
  const origine = parametres.has("donne") ? "donne imposée de " : "";
  return [origine + compterLesCartes(partie), ...regles, ...avertissements].join(" · ");
}

const panne = (message) => ({ panne: true, erreurs: { adresse: message } });
