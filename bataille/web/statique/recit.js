// Dire ce qui se passe : l'annonce, sa version pour les lecteurs d'écran, les appels Python.

const LECONS = {
  donne: "Chaque tas est une file : on y entre par la queue, on en sort par la tête.",
  pose: "Jouer une carte, c'est la défiler : elle sort par la tête, et toute la file avance.",
  ramassage: "Gagner une carte, c'est l'enfiler : elle entre par la queue et attend son tour.",
  penurie: "On ne peut pas défiler une file vide : il faut le vérifier avant.",
  retournement: "La carte est déjà sur le tapis : aucune file ne change.",
};
const CARTES_CITEES = 12;
const APPELS_MONTRES = 200;

class Recit {
  constructor(noms, releve) {
    Object.assign(this, { noms, releve });
    // Le programme d'un élève déplace les mêmes cartes, mais avec ses propres mots.
    parId("titre-code").textContent = releve ? "En termes de files" : "Ce que fait Python";
  }

  nom(joueur) {
    return this.noms[joueur - 1];
  }

  /** Un titre et une précision ; `forme` choisit entre « Q♦ » (nom) et « dame de carreau ». */
  annoncer(etat, forme) {
    const { etape, touchees, tapis, gestes } = etat;
    const enJeu = `${accorder(tapis.length, "carte")} sur le tapis`;
    const joueur = this.nom(etape.joueurs[0]);
    if (etape.genre === "donne") {
      const auDoigt = matchMedia("(pointer: coarse)").matches;
      const geste = auDoigt ? "Touchez la table" : "Cliquez sur la table ou appuyez sur Espace";
      return [this.releve ? "La donne" : "À vous de jouer", `${geste}.`];
    }
    if (etape.bataille) {
      const rang = gestes.filter((geste) => geste.etape.bataille).length;
      const titre = ["Bataille", "Double bataille", "Triple bataille"][rang - 1];
      const noms = etape.bataille.map((rival) => this.nom(rival));
      const rivaux = noms.length > 3 ? `${noms.length} joueurs` : lister(noms);
      return [`${titre ?? `${rang}e bataille`} !`, `${rivaux} sont à égalité : ${enJeu}.`];
    }
    if (etape.genre === "ramassage") {
      const sortants = (etape.elimines ?? []).map((sortant) => this.nom(sortant));
      const adieu = sortants.length ? ` Plus de carte pour ${lister(sortants)}.` : "";
      const titre = `${joueur} ramasse ${accorder(touchees.length, "carte")}`;
      return [titre, `Sous son tas : ${citer(touchees, forme, CARTES_CITEES)}.${adieu}`];
    }
    if (etape.genre === "penurie") return ["Plus de carte !", `${joueur} ne peut plus poser.`];

    const gagnant = vainqueur(etat);
    const titre = gagnant && `${this.nom(gagnant)} gagne le pli`;
    if (etape.genre === "retournement") {
      return [titre ?? "Dernière carte", `${joueur} se bat avec ${citer(touchees, forme)}.`];
    }
    if (!estFaceVisible(etape)) return ["Face cachée", `La bataille continue : ${enJeu}.`];
    const cartes = touchees.map(({ face }) => face[forme]);
    return [titre ?? "Face visible", cartes.join(cartes.length === 2 ? " contre " : ", ")];
  }

  /** Tout ce qu'un voyant lit sur la table, en une phrase. */
  direAVoixHaute(etat) {
    const { etape, touchees, tas } = etat;
    const [titre, precision] = this.annoncer(etat, "lecture");
    const parJoueur = (joueurs, dire) =>
      `${joueurs.map((joueur, k) => `${this.nom(joueur)} : ${dire(k)}`).join(", ")}.`;
    const phrases = [etape.pli ? `Pli ${etape.pli}.` : ""];
    const faceVisible = estFaceVisible(etape);
    if (faceVisible) phrases.push(parJoueur(etape.joueurs, (k) => touchees[k].face.lecture));
    phrases.push(titre.endsWith("!") ? titre : `${titre}.`);
    if (!faceVisible || etape.bataille) phrases.push(precision);
    if (etape.genre === "ramassage") {
      const tous = tas.map((_, k) => k + 1);
      phrases.push(parJoueur(tous, (k) => accorder(tas[k].length, "carte")));
    }
    return phrases.join(" ").trim();
  }

  montrer(etat) {
    const [titre, precision] = this.annoncer(etat, "nom").map(insecable);
    parId("annonce").replaceChildren(creer("strong", "", titre), creer("p", "", precision));
    parId("annonce").classList.toggle("bataille", Boolean(etat.etape.bataille));
    parId("annonce").classList.toggle("suspense", estFaceVisible(etat.etape));
    this.ajuster();
  }

  ajuster() {
    const annonce = parId("annonce");
    const hauteur = () => [...annonce.children].reduce((h, ligne) => h + ligne.offsetHeight, 0);
    ajuster(annonce, () => hauteur() > annonce.offsetHeight + 1);
  }

  /** Les appels du pli en cours ; ceux de la dernière étape sont mis en avant. */
  montrerLesAppels({ etape, gestes }) {
    const appels = gestes.flatMap(appelsDe);
    const lignes = appels.slice(-APPELS_MONTRES).map((appel) => {
      const ligne = creer("li", `joueur${appel.joueur}`);
      if (appel.etape === etape) ligne.setAttribute("aria-current", "step");
      const code = creer("code", appel.nom);
      code.append(`tas${appel.joueur}.`, creer("b", "", appel.nom), "(");
      code.append(appel.recoit ? etiquette(appel.recoit) : "", ")");
      if (appel.rend) code.append(" → ", etiquette(appel.rend));
      ligne.append(code);
      return ligne;
    });
    parId("appels").replaceChildren(...lignes);
    parId("lecon").textContent = insecable(LECONS[etape.genre]);
    parId("appels").scrollTop = parId("appels").scrollHeight;
  }
}

function appelsDe({ etape, cartes }) {
  const { genre, joueurs } = etape;
  if (genre === "penurie") return [{ etape, joueur: joueurs[0], nom: "est_vide", rend: "True" }];
  if (genre === "retournement") return [];
  return cartes.map(({ face }, k) =>
    genre === "pose"
      ? { etape, joueur: joueurs[k], nom: "defiler", rend: face.nom }
      : { etape, joueur: joueurs[0], nom: "enfiler", recoit: face.nom },
  );
}

function etiquette(texte) {
  return creer("span", /[♥♦]/.test(texte) ? "etiquette rouge" : "etiquette", texte);
}

function citer(cartes, forme, limite = Infinity) {
  const noms = cartes.slice(0, limite).map(({ face }) => face[forme]);
  return noms.join(", ") + (cartes.length > limite ? ", etc" : "");
}
