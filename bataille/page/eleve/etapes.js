// L'état des étapes du sujet. Il ne vaut que pour le code qui a été vérifié.

const ETAPES_AU_DEPART = {
  etats: [1, 2].map((etape) => (DEVOIR.etapesFournies.includes(etape) ? "fournie" : null)),
  courante: [1, 2, 3].find((etape) => !DEVOIR.etapesFournies.includes(etape)),
};
const ETAPES_INCONNUES = { etats: [], courante: null };

class Etapes {
  /** `code` résume le projet tel qu'il est (voir Verdict.code). */
  constructor(code) {
    const gardees = preferencesDuDevoir.lire("etapes");
    if (!gardees) this.effacer();
    else this.montrer(gardees.code === code ? gardees : ETAPES_INCONNUES);
  }

  /**
   * Une étape dont `etats` ne dit rien ne montre que son nom, et `courante` se compte depuis 1.
   * Après une vérification, il y a aussi son `code` et son `bilan`.
   */
  montrer(etapes) {
    this.montrees = etapes;
    preferencesDuDevoir.noter("etapes", etapes === ETAPES_AU_DEPART ? null : etapes);
    const mots = JSON.parse(parId("etapes").dataset.mots);
    for (const [rang, etape] of [...parId("etapes").children].entries()) {
      const etat = etapes.etats[rang];
      if (etat) etape.dataset.etat = etat;
      else delete etape.dataset.etat;
      etape.querySelector("span").textContent = mots[etat] ?? "";
      etape.setAttribute("aria-current", rang + 1 === etapes.courante ? "step" : "false");
    }
    this.dater(etapes.code);
  }

  /** Les grise si elles ne sont pas celles de ce code. */
  dater(code) {
    const perimees = Boolean(this.montrees.code) && this.montrees.code !== code;
    parId("etapes").classList.toggle("perime", perimees);
    parId("etapes-perimees").hidden = !perimees || !this.montrees.etats.length;
  }

  /** Celui de la dernière vérification, si elle portait sur ce code. */
  bilanDe(code) {
    return this.montrees.code === code ? this.montrees.bilan : undefined;
  }

  effacer() {
    this.montrer(ETAPES_AU_DEPART);
  }
}
