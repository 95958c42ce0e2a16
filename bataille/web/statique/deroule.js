// Retrouver l'état de la table à n'importe quelle étape, d'après les événements de Python.
// Aucune règle ici : qui pose, qui gagne et dans quel ordre, tout est dans les événements.

const ETAPES_ENTRE_JALONS = 256;

class Deroule {
  constructor({ mains, faces, evenements }) {
    this.faces = faces;
    this.etapes = decouperEnEtapes(evenements);
    this.derniere = this.etapes.length - 1;
    this.plis = this.etapes[this.derniere].pli;
    this.jalons = []; // des états tout prêts, pour ne jamais rejouer depuis le début
    this.finsDePli = [];
    this.tailles = []; // à chaque étape, les cartes de chacun : dans son tas ou sur le tapis

    // Deux cartes peuvent avoir la même face : chacune est un objet distinct.
    const etat = {
      tas: mains.map((main) => main.map((rang) => ({ face: faces[rang] }))),
      tapis: [],
      elimines: [],
    };
    this.etapes.forEach((etape, numero) => {
      this.appliquer(etape, etat);
      if (numero % ETAPES_ENTRE_JALONS === 0) this.jalons.push(copier(etat));
      this.finsDePli[etape.pli] = numero;
      const inchangees = numero && etape.genre !== "ramassage";
      this.tailles.push(inchangees ? this.tailles.at(-1) : etat.tas.map((tas) => tas.length));
    });
  }

  /** L'état après cette étape ; `gestes` dit quelles cartes chaque étape du pli a touchées. */
  etat(numero) {
    const etape = this.etapes[numero];
    const avantLePli = this.finsDePli[etape.pli - 1] ?? 0;
    const jalon = Math.floor(avantLePli / ETAPES_ENTRE_JALONS);
    const etat = copier(this.jalons[jalon]);
    const gestes = [];
    for (let k = jalon * ETAPES_ENTRE_JALONS + 1; k <= numero; k++) {
      const cartes = this.appliquer(this.etapes[k], etat);
      if (k > avantLePli) gestes.push({ etape: this.etapes[k], cartes });
    }
    const touchees = gestes.at(-1)?.cartes ?? [];
    return { ...etat, etape, gestes, touchees, suivante: this.etapes[numero + 1] };
  }

  /** La prochaine bataille ou, à défaut, la fin. */
  batailleApres(numero) {
    let suivante = Math.min(numero + 1, this.derniere);
    while (suivante < this.derniere && !this.etapes[suivante].bataille) suivante++;
    return suivante;
  }

  /** Le programme d'un élève peut jouer ou ramasser une carte venue de nulle part. */
  prendre(cartes, numero, faceDe) {
    const rang = cartes.findIndex((carte) => faceDe(carte) === this.faces[numero]);
    return rang < 0 ? null : cartes.splice(rang, 1)[0];
  }

  appliquer({ genre, pli, joueurs, faces, visible, elimines }, etat) {
    const nouvelle = (numero) => ({ face: this.faces[numero] });
    if (genre === "pose") {
      if (etat.tapis[0]?.pli < pli) etat.tapis = []; // personne ne les a ramassées
      return joueurs.map((joueur, k) => {
        const tas = etat.tas[joueur - 1];
        const carte = this.prendre(tas, faces[k], ({ face }) => face) ?? nouvelle(faces[k]);
        etat.tapis.push({ joueur, carte, visible, pli });
        return carte;
      });
    }
    if (genre === "retournement") {
      const rang = etat.tapis.findLastIndex(({ joueur }) => joueur === joueurs[0]);
      etat.tapis[rang] = { ...etat.tapis[rang], visible: true };
      return [etat.tapis[rang].carte];
    }
    if (genre === "ramassage") {
      const cartes = faces.map(
        (face) => this.prendre(etat.tapis, face, ({ carte }) => carte.face)?.carte ?? nouvelle(face),
      );
      etat.tas[joueurs[0] - 1].push(...cartes);
      etat.elimines.push(...(elimines ?? []));
      return cartes;
    }
    return [];
  }
}

/** Une bataille ou une élimination ne déplace aucune carte : elle complète l'étape d'avant. */
function decouperEnEtapes(evenements) {
  const etapes = [{ genre: "donne", pli: 0, joueurs: [] }];
  for (const [genre, pli, joueurs, faces, visible] of evenements) {
    const precedente = etapes.at(-1);
    if (genre === "bataille") precedente.bataille = joueurs;
    else if (genre === "elimination") (precedente.elimines ??= []).push(...joueurs);
    else etapes.push({ genre, pli, joueurs, faces, visible });
  }
  return etapes;
}

function copier({ tas, tapis, elimines }) {
  return { tas: tas.map((cartes) => [...cartes]), tapis: [...tapis], elimines: [...elimines] };
}

const estFaceVisible = ({ genre, visible }) => genre === "pose" && visible;

/** Le joueur dont la carte vient de l'emporter : c'est lui qui ramasse à l'étape suivante. */
function vainqueur({ etape, suivante }) {
  const decisive = etape.genre !== "penurie" && suivante?.genre === "ramassage";
  return decisive ? suivante.joueurs[0] : null;
}

/** Ce joueur a-t-il été laissé de côté par le vainqueur, ou par la bataille en cours ? */
function estBattu(joueur, etat) {
  if (vainqueur(etat)) return joueur !== vainqueur(etat);
  const rivaux = etat.gestes.findLast(({ etape }) => etape.bataille)?.etape.bataille;
  const enLice = etat.etape.bataille ?? [...(rivaux ?? [joueur]), ...etat.etape.joueurs];
  return !enLice.includes(joueur);
}
