// Le volet « Rendre » : ce qu'il reste à faire (voir rendu.py), et les téléchargements.

const ETATS_D_UN_POINT = new Map([
  [true, ["bon", "Fait"]],
  [false, ["a-revoir", "À revoir"]],
]);

class Rendu {
  /** `actions` : par nom, ce que fait le bouton qu'un point de la liste propose. */
  constructor(travail, verdict, actions) {
    Object.assign(this, { travail, verdict, actions, points: [] });
    const { editeur } = travail;
    brancher(parId("telecharger"), () => this.telecharger(null));
    for (const nom of ["debut", "fin"]) verdict.addEventListener(nom, () => this.montrerLaListe());
    for (const nom of ["modification", "oubli"]) editeur.addEventListener(nom, () => this.situer());
    addEventListener("storage", () => this.situer());
    this.situer();
  }

  /** Refait la liste, et la vérification si le code a changé depuis la dernière. */
  async controler({ verifier }) {
    const { travail, verdict } = this;
    const aVerifier = !verdict.etapes.bilanDe(verdict.code) && !verdict.interpreteur;
    if (verifier && aVerifier) verdict.verifier({ enRetrait: true });
    const bouton = ({ nom }) => brancher(creer("button", "", nom), () => this.telecharger(nom));
    parId("telechargements").replaceChildren(...travail.editeur.fichiers.map(bouton));
    const demande = (this.demande = travail.demander("controler"));
    this.montrerLaListe();
    const points = await demande.catch(({ message }) => [{ texte: message }]);
    if (demande !== this.demande) return;
    Object.assign(this, { points, demande: null });
    this.montrerLaListe();
  }

  get pointDuCode() {
    const { interpreteur, etapes, code } = this.verdict;
    if (interpreteur) return { texte: "Le code est en cours de vérification…" };
    const aVerifier = { action: "verifier", libelle: "Vérifier" };
    return etapes.bilanDe(code) ?? { texte: "Ce code n'a pas été vérifié.", ...aVerifier };
  }

  montrerLaListe() {
    const attente = [{ texte: "Le reste est en cours de contrôle…" }];
    const points = [this.pointDuCode, ...(this.points.length ? this.points : attente)];
    const lignes = points.map(({ bon, texte, action, libelle }) => {
      const [classe, mot] = ETATS_D_UN_POINT.get(bon) ?? ["inconnu", "Non vérifié"];
      const ligne = creer("li", classe);
      ligne.append(creer("span", "invisible", `${mot} : `), creer("span", "", phrase(texte)));
      if (action) ligne.append(brancher(creer("button", "", libelle), this.actions[action]));
      return ligne;
    });
    parId("a-controler").replaceChildren(...lignes);
    parId("a-controler").setAttribute("aria-busy", Boolean(this.demande || this.verdict.interpreteur));
  }

  /** Dit où est le travail, et de quand date son dernier zip. */
  situer() {
    const { editeur } = this.travail;
    const zip = gardesDuDevoir.lire("dernier-zip");
    let dernier = "Aucun zip téléchargé.";
    if (zip) {
      const depuis = zip.version === editeur.versions.date ? "" : ", modifié depuis";
      dernier = `Dernier zip : ${JOUR_ET_HEURE.format(zip.date)}${depuis}.`;
    }
    const texte = insecable(`Gardé dans ce navigateur seulement. ${dernier}`);
    parId("lieu-du-travail").textContent = editeur.vide ? "" : texte;
    parId("dernier-zip").textContent = insecable(dernier);
  }

  effacer() {
    Object.assign(this, { points: [], demande: null });
    for (const id of ["a-controler", "telechargements"]) parId(id).replaceChildren();
  }

  /** Le fichier de ce nom ; sans nom, le zip de tous. */
  async telecharger(nom) {
    const version = this.travail.editeur.versions.date;
    const fichier = await this.travail.demander("exporter", nom);
    telecharger(fichier.nom, depuisBase64(fichier.octets));
    if (!nom) gardesDuDevoir.noter("dernier-zip", { date: Date.now(), version });
    this.situer();
  }
}
