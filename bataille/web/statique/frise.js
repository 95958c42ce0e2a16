// La frise : les cartes de chacun au fil des étapes, en bandes empilées. Elle sert de curseur.
// Elle ne connaît que ce qui a été joué ou dévoilé : même sa largeur ne dit rien de la suite.

const POINTS_DE_LA_FRISE = 600; // l'écran n'en distinguerait pas davantage
const ETAPES_PAR_FRISE = 120; // au-delà, elle se resserre

class Frise {
  constructor(deroule, { noms, fin }) {
    Object.assign(this, { deroule, noms, fin });
    this.connue = -1; // la dernière étape que l'on ait vue
  }

  get entiere() {
    return this.connue === this.deroule.derniere;
  }

  devoiler(numero) {
    if (numero <= this.connue) return;
    this.connue = parId("curseur").max = numero;
    styler(parId("frise"), { connue: this.entiere ? 1 : Math.min(numero / ETAPES_PAR_FRISE, 1) });
    parId("devoiler").hidden = this.entiere;
    parId("legende").hidden = this.entiere || numero > ETAPES_PAR_FRISE / 4;
    parId("repere").hidden = true;
    this.tracerLesBandes();
    if (this.entiere && this.fin.boucle) {
      const [debut, periode] = this.fin.boucle;
      this.marquer("boucle", debut, `↺ boucle de ${accorder(periode, "pli")}`);
    } else if (this.entiere && this.fin.issue === "interrompue") {
      this.marquer("coupure", 0, this.fin.titre.toLowerCase());
    }
  }

  tracerLesBandes() {
    const [{ tailles }, largeur] = [this.deroule, this.connue];
    const points = Math.min(largeur, POINTS_DE_LA_FRISE) || 1;
    const etapes = Array.from({ length: points + 1 }, (_, k) => Math.round((k * largeur) / points));
    const somme = (nombres) => nombres.reduce((a, b) => a + b, 0);
    const courbes = parId("courbes");
    courbes.setAttribute("viewBox", `0 0 ${largeur} ${somme(tailles[0])}`);
    // Chaque bande part du haut et recouvre la suivante : le joueur 1 est dessus, comme à table.
    const bandes = this.noms.map((_, k) => {
      const bord = etapes.map((etape) => `${etape},${somme(tailles[etape].slice(0, k + 1))}`);
      const bande = document.createElementNS(courbes.namespaceURI, "polygon");
      bande.setAttribute("points", `0,0 ${bord.join(" ")} ${largeur},0`);
      bande.setAttribute("class", `joueur${k + 1}`);
      return bande;
    });
    courbes.replaceChildren(...bandes.reverse());
  }

  marquer(genre, pli, legende) {
    const repere = Object.assign(parId("repere"), { className: genre, hidden: false });
    repere.firstChild.textContent = legende;
    styler(repere, { depuis: this.deroule.finsDePli[pli] / this.connue });
  }

  montrer(numero, { etape, tas }) {
    this.devoiler(numero);
    const pli = etape.pli ? `Pli ${nombre(etape.pli)}` : "Début";
    const total = this.entiere && etape.pli ? ` sur ${nombre(this.deroule.plis)}` : "";
    const comptes = tas.map((cartes, k) => `${this.noms[k]} ${cartes.length}`);
    parId("curseur").value = numero;
    parId("curseur").setAttribute("aria-valuetext", `${pli}${total} : ${comptes.join(", ")}`);
    styler(parId("frise"), { avancee: numero / (this.connue || 1) });
    parId("compteur").replaceChildren(creer("strong", "", pli), total);
  }
}
