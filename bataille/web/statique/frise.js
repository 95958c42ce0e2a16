// La frise : les cartes de chacun au fil des plis, en bandes empilées. Elle sert de curseur.

const POINTS_DE_LA_FRISE = 600; // l'écran n'en distinguerait pas davantage

class Frise {
  constructor(deroule, { noms, resultat, fin }) {
    this.deroule = deroule;
    this.noms = noms;
    parId("curseur").max = deroule.plis;
    this.tracerLesBandes();
    if (resultat.cycle) {
      const { debut, periode } = resultat.cycle;
      this.marquer("boucle", debut, `↺ boucle de ${accorder(periode, "pli")}`);
    } else if (resultat.issue === "interrompue") {
      this.marquer("coupure", 0, fin.titre.toLowerCase());
    }
  }

  tracerLesBandes() {
    const { tailles, plis } = this.deroule;
    const points = Math.min(plis, POINTS_DE_LA_FRISE);
    const releves = Array.from({ length: points + 1 }, (_, k) => Math.round((k * plis) / points));
    const somme = (nombres) => nombres.reduce((a, b) => a + b, 0);
    const courbes = parId("courbes");
    courbes.setAttribute("viewBox", `0 0 ${plis} ${somme(tailles[0])}`);
    // Chaque bande part du haut et recouvre la suivante : le joueur 1 est dessus, comme à table.
    for (let joueur = this.noms.length; joueur >= 1; joueur--) {
      const bord = releves.map((pli) => `${pli},${somme(tailles[pli].slice(0, joueur))}`);
      const bande = document.createElementNS(courbes.namespaceURI, "polygon");
      bande.setAttribute("points", `0,0 ${bord.join(" ")} ${plis},0`);
      bande.setAttribute("class", `joueur${joueur}`);
      courbes.append(bande);
    }
  }

  marquer(genre, depuis, legende) {
    const repere = Object.assign(parId("repere"), { className: genre, hidden: false });
    repere.firstChild.textContent = legende;
    styler(repere, { depuis: depuis / this.deroule.plis });
  }

  montrer({ etape, tas }) {
    const { plis } = this.deroule;
    const position = `Pli ${nombre(etape.pli)} sur ${nombre(plis)}`;
    const comptes = tas.map((cartes, k) => `${this.noms[k]} ${cartes.length}`);
    parId("curseur").value = etape.pli;
    parId("curseur").setAttribute("aria-valuetext", `${position} : ${comptes.join(", ")}`);
    styler(parId("frise"), { avancee: etape.pli / plis });
    parId("compteur").replaceChildren(
      creer("strong", "", `Pli ${nombre(etape.pli)}`),
      ` sur ${nombre(plis)}`,
    );
  }
}
