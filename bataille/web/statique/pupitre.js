// Le pupitre : avancer, reculer, sauter, jouer tout seul ; à la souris, au doigt, au clavier.

const ALLURES = [0.5, 1, 2, 4, 10, 100, 1000]; // en étapes par seconde
const DUREE_DU_GESTE = 520; // en millisecondes
// Le temps de voir qui gagne, avant que les cartes ne soient ramassées.
const [PAUSE_APRES_UN_PLI, PAUSE_APRES_UNE_BATAILLE] = [1300, 2200];
const RACCOURCIS = {
  " ": "avancer",
  arrowright: "avancer",
  arrowleft: "reculer",
  home: "debut",
  end: "terminer",
  b: "bataille",
  a: "auto",
  f: "voir-files",
  escape: "fermer-fin",
};

class Pupitre {
  constructor() {
    this.horloge = null; // l'image attendue, pendant le jeu automatique
    this.ramassage = null; // la minuterie, quand les cartes vont être ramassées
    this.brancherLesBoutons();
    addEventListener("keydown", (touche) => this.lireLeClavier(touche));
    addEventListener("resize", () => this.table?.ajuster());
    parId("vitesse").value = preferences.lire("vitesse") ?? parId("vitesse").value;
    this.reglerLaVitesse();
  }

  /** Reprend la partie du signet là où il l'avait laissée ; il notera chaque étape. */
  charger(signet) {
    const { partie, numero, connue } = signet;
    this.arreter();
    this.signet = signet;
    this.partie = partie;
    this.releve = partie.fin.issue === "releve";
    this.deroule = new Deroule(partie);
    this.table = new Table(partie);
    this.table.filesOuvertes = this.releve || Boolean(preferences.lire("files"));
    this.frise = new Frise(this.deroule, partie);
    this.frise.devoiler(this.releve ? this.deroule.derniere : connue);
    parId("dernier-pli").hidden = !this.releve;
    this.numero = null;
    resultat.cacher();
    this.montrer(numero, 0);
  }

  brancherLesBoutons() {
    for (const [id, action] of Object.entries({
      avancer: () => this.jouer(),
      reculer: () => this.aller(this.numero - 1),
      debut: () => this.aller(0),
      terminer: () => this.aller(this.deroule.derniere),
      bataille: () => this.aller(this.deroule.batailleApres(this.numero)),
      revoir: () => this.aller(this.deroule.finsDePli[this.partie.fin.boucle?.[0] ?? 0]),
      "dernier-pli": () => this.aller(this.deroule.finsDePli[this.deroule.plis - 1] ?? 0),
      devoiler: () => {
        this.frise.devoiler(this.deroule.derniere);
        this.montrer(this.numero, 0);
      },
      auto: () => (this.horloge ? this.suspendre() : this.jouerToutSeul()),
      "voir-files": () => this.basculerLesFiles(),
      "fermer-fin": () => resultat.cacher(),
    })) {
      parId(id).addEventListener("click", ({ currentTarget }) => {
        action();
        if (!currentTarget.offsetParent) rendreLeClavier(); // le bouton vient de disparaître
      });
    }
    // Après un clic, Espace et les flèches servent à jouer, et non à ce que l'on a cliqué.
    for (const geste of ["pointerup", "click"]) {
      addEventListener(geste, ({ type, detail, target }) => {
        const commande = target.closest?.("header :is(a, button), #salle :is(button, input)");
        if (commande && (detail || type === "pointerup")) rendreLeClavier();
      });
    }
    parId("table").addEventListener("click", ({ target }) => {
      if (!target.closest("#fin, #code")) this.jouer();
    });
    parId("curseur").addEventListener("input", ({ target }) => this.aller(Number(target.value), 0));
    parId("curseur").addEventListener("click", ({ clientX }) => {
      // Une étape peut être plus fine qu'un pixel : les deux bouts de la frise attirent le clic.
      const { left, right } = parId("passe").getBoundingClientRect();
      if (clientX > right - 4) this.aller(this.frise.connue, 0);
      else if (clientX < left + 4) this.aller(0, 0);
    });
    parId("vitesse").addEventListener("input", () => this.reglerLaVitesse());
  }

  lireLeClavier(touche) {
    const { key, target, ctrlKey, altKey, metaKey } = touche;
    const id = RACCOURCIS[key?.toLowerCase()];
    if (!id || ctrlKey || altKey || metaKey || parId("reglages").open) return;
    if (parId("salle").hidden || (key === "Escape" && parId("fin").hidden)) return;
    // Pour qui y vient au clavier, Espace reste aux boutons, et les flèches à ce qui glisse.
    if (key === " " && target.closest("button")) return;
    if (key.length > 1 && key !== "Escape" && target.closest("input, pre")) return;
    touche.preventDefault();
    parId(id).click();
  }

  /** Tas fermés, un geste retourne les cartes et le gagnant ramasse ; sinon, il fait une étape. */
  jouer() {
    if (this.numero === this.deroule.derniere) return resultat.montrer(this.partie.fin, 0);
    const numero = Math.min(this.numero + (this.ramassage ? 2 : 1), this.deroule.derniere);
    this.arreter();
    const { etapes, finsDePli } = this.deroule;
    if (!this.table.filesOuvertes && etapes[numero + 1]?.genre === "ramassage") {
      const ordinaire = finsDePli[etapes[numero].pli - 1] === numero - 1;
      const pause = ordinaire ? PAUSE_APRES_UN_PLI : PAUSE_APRES_UNE_BATAILLE;
      this.ramassage = setTimeout(() => this.aller(numero + 1), pause);
    }
    this.montrer(numero, DUREE_DU_GESTE);
  }

  /** Tout déplacement demandé à la main arrête ce qui avançait tout seul. */
  aller(numero, duree = DUREE_DU_GESTE) {
    this.arreter();
    this.montrer(Math.max(numero, 0), duree);
  }

  arreter() {
    cancelAnimationFrame(this.horloge);
    clearTimeout(this.ramassage);
    this.horloge = this.ramassage = null;
  }

  suspendre() {
    if (this.horloge || this.ramassage) this.aller(this.numero, 0);
  }

  jouerToutSeul() {
    if (this.numero === this.deroule.derniere) return;
    this.arreter();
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
    this.montrer(this.numero, 0);
  }

  reglerLaVitesse() {
    const curseur = parId("vitesse");
    this.allure = ALLURES[curseur.value];
    parId("allure").textContent = `×\u202f${nombre(this.allure)}`;
    curseur.setAttribute("aria-valuetext", `${accorder(this.allure, "étape")} par seconde`);
    preferences.noter("vitesse", curseur.value);
  }

  basculerLesFiles() {
    if (this.ramassage) this.arreter();
    this.table.filesOuvertes = !this.table.filesOuvertes;
    if (!this.releve) preferences.noter("files", this.table.filesOuvertes);
    this.montrer(this.numero, DUREE_DU_GESTE);
  }

  montrer(numero, duree) {
    const etat = this.deroule.etat(numero);
    const finie = !etat.suivante;
    if (!finie) resultat.cacher();
    else if (numero !== this.numero) resultat.montrer(this.partie.fin, duree);
    this.numero = numero;
    this.table.montrer(etat, duree);
    this.frise.montrer(numero, etat);
    this.signet.noter(numero, this.frise.connue);

    parId("avancer").textContent = this.ramassage ? "Retourner" : nommerLeGeste(etat.suivante);
    parId("voir-files").setAttribute("aria-checked", this.table.filesOuvertes);
    parId("auto").setAttribute("aria-pressed", Boolean(this.horloge));
    // aria-disabled plutôt que disabled : un bouton désactivé perdrait le clavier.
    for (const [id, inutile] of Object.entries({
      debut: numero === 0,
      reculer: numero === 0,
      auto: finie,
      terminer: finie,
      bataille: finie,
    })) {
      parId(id).setAttribute("aria-disabled", inutile);
    }

    if (this.horloge && this.allure > ALLURES[0]) return; // aucune voix ne suivrait
    const { titre, phrases, resume } = this.partie.fin;
    const conclusion = finie ? ` ${titre}. ${phrases.join(" ")} ${resume}` : "";
    parId("direct").textContent = this.table.recit.direAVoixHaute(etat) + conclusion;
  }
}

function rendreLeClavier() {
  if (!parId("reglages").open) parId("avancer").focus({ preventScroll: true });
}

function nommerLeGeste(etape) {
  if (!etape) return "Résultat";
  if (etape.genre === "pose" && !estFaceVisible(etape)) return "Poser";
  return { ramassage: "Ramasser", penurie: "Continuer" }[etape.genre] ?? "Retourner";
}
