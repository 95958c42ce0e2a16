// La table : une place par joueur, avec son tas (fermé, ou ouvert en file) et son tapis.

// Au-delà, le milieu d'un tas n'est pas dessiné, ni le dessous d'un tapis.
const CARTES_DESSINEES = 60;
// En millisecondes. Plus vite, retenir l'annonce jusqu'à la fin du geste la ferait clignoter.
const SUSPENSE_MIN = 500;

class Table {
  constructor({ noms, mains, fin }) {
    this.recit = new Recit(noms.map(abreger), fin.issue === "releve");
    this.filesOuvertes = false;
    this.places = noms.map((nom, k) => installerUnePlace(nom, k + 1, noms.length));
    parId("places").replaceChildren(...this.places);
    parId("table").dataset.joueurs = noms.length;
    parId("table").classList.toggle("nombreux", noms.length > 2);
    styler(parId("table"), {
      joueurs: noms.length,
      moitie: Math.ceil(noms.length / 2),
      total: mains.flat().length,
    });
  }

  /** De longs noms passent à la ligne : les cartes leur cèdent la place. */
  ajuster() {
    const scene = parId("scene");
    const depasse = (place) => place.offsetTop + place.offsetHeight > scene.offsetHeight;
    ajuster(scene, () => !this.filesOuvertes && [...this.places, parId("annonce")].some(depasse));
    this.recit.ajuster();
  }

  montrer(etat, duree) {
    const ramasse = etat.etape.genre === "ramassage" && etat.etape === this.etapeAttendue;
    const cortege = ramasse ? etat.touchees : [];
    // Tas fermés, un geste peut enjamber le ramassage : on doit voir partir ces cartes aussi.
    this.enRoute = new Set([...etat.touchees, ...(this.filesOuvertes ? [] : (this.posees ?? []))]);
    this.posees = etat.tapis.map(({ carte }) => carte);
    this.etapeAttendue = etat.suivante;
    animerLesCartes(parId("places"), { duree, cortege, parLaQueue: this.filesOuvertes }, () => {
      styler(parId("table"), { duree: `${duree < SUSPENSE_MIN ? 0 : duree}ms` });
      parId("table").classList.toggle("ouverte", this.filesOuvertes);
      parId("table").classList.toggle("fermee", !this.filesOuvertes);
      this.places.forEach((place, k) => this.montrerLaPlace(place, k + 1, etat));
      if (this.ajustee !== this.filesOuvertes) this.ajuster();
      this.ajustee = this.filesOuvertes;
      this.recit.montrer(etat);
      if (!this.filesOuvertes) return;
      this.recit.montrerLesAppels(etat);
      // Sur un petit écran, toutes les files ne tiennent pas : on suit celle qui s'allonge.
      if (ramasse) parId("places").querySelector(".enfile").scrollIntoView({ block: "nearest" });
    });
  }

  montrerLaPlace(place, joueur, etat) {
    const { etape } = etat;
    const tas = etat.tas[joueur - 1];
    const concerne = etape.joueurs.includes(joueur);
    for (const [classe, active] of Object.entries({
      elimine: etat.elimines.includes(joueur),
      gagne: joueur === vainqueur(etat),
      rival: etape.bataille?.includes(joueur),
      battu: estBattu(joueur, etat),
      defile: concerne && etape.genre === "pose",
      enfile: concerne && etape.genre === "ramassage",
    })) {
      place.classList.toggle(classe, Boolean(active));
    }
    const unite = creer("span", "unite", tas.length < 2 ? " carte" : " cartes");
    place.querySelector(".taille").replaceChildren(nombre(tas.length), unite);
    this.montrerLeTas(place.querySelector(".tas"), tas);
    const posees = etat.tapis.filter((posee) => posee.joueur === joueur);
    montrerLeTapis(place.querySelector(".tapis"), posees.slice(-CARTES_DESSINEES));
  }

  montrerLeTas(zone, tas) {
    const moitie = CARTES_DESSINEES / 2;
    const omises = Math.max(tas.length - CARTES_DESSINEES, 0);
    const dessinees = omises ? [...tas.slice(0, moitie), ...tas.slice(-moitie)] : tas;
    const elements = dessinees.map((carte, rang) =>
      habiller(carte, rang, {
        cachee: !this.filesOuvertes,
        tete: rang === 0,
        queue: rang === dessinees.length - 1,
        enfilee: this.enRoute.has(carte),
      }),
    );
    if (omises && this.filesOuvertes) {
      elements.splice(moitie, 0, creer("span", "omises", `+${nombre(omises)}`));
    }
    garnir(zone, elements);
    const contenu = this.filesOuvertes
      ? `De la tête à la queue : ${citer(tas, "lecture", CARTES_DESSINEES)}`
      : "Tas, face cachée";
    zone.setAttribute("aria-label", tas.length ? contenu : "Tas vide");
  }
}

function installerUnePlace(nom, joueur, joueurs) {
  const place = parId("modele-place").content.firstElementChild.cloneNode(true);
  place.classList.add(`joueur${joueur}`, joueur > Math.ceil(joueurs / 2) ? "en-bas" : "en-haut");
  place.setAttribute("aria-label", nom);
  place.querySelector(".jeton").textContent = joueur;
  place.querySelector("code").textContent = `tas${joueur}`;
  Object.assign(place.querySelector(".nom"), { textContent: abreger(nom), title: nom });
  return place;
}

function montrerLeTapis(zone, posees) {
  garnir(
    zone,
    posees.map(({ carte, visible }, rang) => habiller(carte, rang, { cachee: !visible })),
  );
  const noms = posees.map(({ carte, visible }) => (visible ? carte.face.lecture : "carte cachée"));
  zone.setAttribute("aria-label", `Sur le tapis : ${noms.join(", ") || "rien"}`);
}

/** Ne touche qu'aux cartes qui arrivent ou qui partent : réinsérer les autres coûte cher. */
function garnir(zone, elements) {
  const gardes = new Set(elements);
  for (const element of [...zone.children]) {
    if (!gardes.has(element)) element.remove();
  }
  elements.forEach((element, rang) => {
    if (zone.children[rang] !== element) zone.insertBefore(element, zone.children[rang] ?? null);
  });
  styler(zone, { n: elements.length });
}
