// Le pupitre : avancer, reculer, sauter, jouer tout seul ; à la souris, au doigt, au clavier.

const ALLURES = [0.5, 1, 2, 4, 10, 100, 1000]; // en étapes par seconde
const DUREE_DU_GESTE = 520; // en millisecondes
const RACCOURCIS = {
  " ": "avancer",
  arrowright: "avancer",
  arrowleft: "reculer",
  home: "debut",
  end: "terminer",
  b: "bataille",
  a: "auto",
  f: "voir-files",
};

class Pupitre {
  constructor(partie) {
    this.partie = partie;
    this.deroule = new Deroule(partie);
    this.table = new Table(partie);
    this.frise = new Frise(this.deroule, partie);
    this.numero = 0;
    this.horloge = null; // l'image attendue, pendant le jeu automatique
    preparerLaFin(partie);
    this.brancherLesBoutons();
    addEventListener("keydown", (touche) => this.lireLeClavier(touche));
    parId("vitesse").value = preferences.lire("vitesse") ?? parId("vitesse").value;
    this.reglerLaVitesse();
    this.ouvrirLesFiles(partie.releve ?? preferences.lire("files") ?? false);
  }

  brancherLesBoutons() {
    const { deroule } = this;
    const boucle = this.partie.resultat.cycle;
    if (boucle) parId("revoir").textContent = "Revoir la boucle";
    for (const [id, action] of Object.entries({
      avancer: () => this.aller(this.numero + 1),
      reculer: () => this.aller(this.numero - 1),
      debut: () => this.aller(0),
      terminer: () => this.aller(deroule.derniere),
      bataille: () => this.aller(deroule.batailleApres(this.numero) ?? this.numero),
      revoir: () => this.aller(deroule.finsDePli[boucle?.debut ?? 0]),
      auto: () => (this.horloge ? this.aller(this.numero) : this.jouerToutSeul()),
      "voir-files": () => this.ouvrirLesFiles(!this.table.filesOuvertes),
      "fermer-fin": () => (parId("fin").hidden = true),
    })) {
      parId(id).addEventListener("click", (clic) => {
        action();
        // Après un clic, Espace doit retourner les cartes, et non presser encore ce bouton.
        if (clic.detail || clic.currentTarget.closest("#fin")) parId("avancer").focus();
      });
    }
    parId("table").addEventListener("click", ({ target }) => {
      if (!target.closest("#fin, #code")) this.aller(this.numero + 1);
    });
    parId("curseur").addEventListener("input", ({ target }) => {
      this.aller(deroule.finsDePli[target.value], 0);
    });
    parId("vitesse").addEventListener("input", () => this.reglerLaVitesse());
  }

  lireLeClavier(touche) {
    const { key, target, ctrlKey, altKey, metaKey } = touche;
    const id = RACCOURCIS[key?.toLowerCase()];
    if (!id || ctrlKey || altKey || metaKey || parId("reglages").open) return;
    // Espace reste aux boutons, et les flèches aux curseurs.
    if (key === " " ? target.closest("button") : key.length > 1 && target.closest("input")) return;
    touche.preventDefault();
    parId(id).click();
  }

  /** Tout déplacement demandé à la main arrête le jeu automatique. */
  aller(numero, duree = DUREE_DU_GESTE) {
    cancelAnimationFrame(this.horloge);
    this.horloge = null;
    this.montrer(Math.max(0, Math.min(numero, this.deroule.derniere)), duree);
  }

  jouerToutSeul() {
    let [precedent, dues] = [null, 1];
    const battre = (instant) => {
      // Un onglet resté caché ne rattrape pas son retard.
      dues += (Math.min(instant - (precedent ?? instant), 250) / 1000) * this.allure;
      precedent = instant;
      const numero = Math.min(this.numero + Math.floor(dues), this.deroule.derniere);
      dues %= 1;
      this.horloge = numero < this.deroule.derniere ? requestAnimationFrame(battre) : null;
      const duree = this.allure > 10 ? 0 : Math.min(DUREE_DU_GESTE, 800 / this.allure);
      if (numero !== this.numero) this.montrer(numero, duree);
    };
    this.horloge = requestAnimationFrame(battre);
    this.montrer(this.numero === this.deroule.derniere ? 0 : this.numero, 0);
  }

  reglerLaVitesse() {
    const curseur = parId("vitesse");
    this.allure = ALLURES[curseur.value];
    parId("allure").textContent = `×\u202f${nombre(this.allure)}`;
    curseur.setAttribute("aria-valuetext", `${accorder(this.allure, "étape")} par seconde`);
    preferences.noter("vitesse", curseur.value);
  }

  ouvrirLesFiles(ouvertes) {
    this.table.filesOuvertes = ouvertes;
    parId("voir-files").setAttribute("aria-checked", ouvertes);
    preferences.noter("files", ouvertes);
    this.montrer(this.numero, DUREE_DU_GESTE);
  }

  montrer(numero, duree) {
    const etat = this.deroule.etat(numero);
    const finie = !etat.suivante;
    if (numero !== this.numero) parId("fin").hidden = !finie; // une fois fermée, elle le reste
    this.numero = numero;
    this.table.montrer(etat, duree);
    this.frise.montrer(etat);

    parId("avancer").textContent = nommerLeGeste(etat.suivante);
    parId("auto").setAttribute("aria-pressed", Boolean(this.horloge));
    // aria-disabled plutôt que disabled : un bouton désactivé perdrait le clavier.
    for (const [id, inutile] of Object.entries({
      debut: numero === 0,
      reculer: numero === 0,
      avancer: finie,
      terminer: finie,
      bataille: this.deroule.batailleApres(numero) === null,
    })) {
      parId(id).setAttribute("aria-disabled", inutile);
    }

    if (this.horloge && this.allure > ALLURES[0]) return; // aucune voix ne suivrait
    const { titre, cause, resume } = this.partie.fin;
    const conclusion = finie ? ` ${titre} : ${cause} ${resume}` : "";
    parId("direct").textContent = this.table.recit.direAVoixHaute(etat) + conclusion;
  }
}

function nommerLeGeste(etape) {
  if (!etape) return "Terminé";
  if (etape.genre === "pose" && !estFaceVisible(etape)) return "Poser";
  return { ramassage: "Ramasser", penurie: "Continuer" }[etape.genre] ?? "Retourner";
}
