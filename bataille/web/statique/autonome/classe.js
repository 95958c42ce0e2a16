// L'écran « Corriger une classe ». Le partage des tâches entre ouvriers est dit dans classe.py.

const EN_PARALLELE = Math.min(navigator.hardwareConcurrency ?? 1, 3);
const COLONNES = [...parId("groupes").querySelectorAll("th")].map((titre) => titre.textContent);

class Classe {
  constructor(python, litLesPdf) {
    this.python = python;
    parId("sans-pdf").hidden = litLesPdf;
    const zone = { ecran: "corriger", bouton: "choisir", champ: "choix-de-la-classe" };
    accepterLesDepots({ ...zone, megaoctetsMax: 500 }, (depot) => this.corriger(depot));
    parId("passer").addEventListener("click", () => this.attendu?.arreter("ce rendu a été passé"));
    parId("abandonner").addEventListener("click", () => {
      this.bureau?.arreter("la correction est arrêtée");
      this.attendu?.arreter();
    });
  }

  async corriger(depot) {
    if (this.bureau) throw new Error("une correction est en cours : attendez-la, ou arrêtez-la");
    this.bureau = this.python.embaucher();
    this.montrerLesBoutons("passer", "abandonner");
    montrerLeSuivi("avancement", "Ouverture des rendus…");
    parId("groupes").hidden = parId("prudence").hidden = true;
    const corps = parId("groupes").tBodies[0];
    corps.replaceChildren();
    const examens = [];
    try {
      const noms = await this.bureau.demander("deballer", { depot });
      for (const [rang, nom] of noms.entries()) {
        montrerLeSuivi("avancement", `${rang + 1} sur ${noms.length} : ${nom}`, rang, noms.length);
        while (examens.length < Math.min(rang + EN_PARALLELE, noms.length)) {
          const ouvrier = this.python.embaucher();
          examens.push({ ouvrier, reponse: this.examiner(examens.length, ouvrier) });
        }
        this.attendu = examens[rang].ouvrier;
        const valeurs = [rang, await examens[rang].reponse];
        corps.append(redigerLaLigne(await this.bureau.demander("noter", { valeurs })));
        parId("groupes").hidden = false;
      }
      const { bilan, lignes, ...fichiers } = await this.bureau.demander("conclure");
      corps.replaceChildren(...lignes.map(redigerLaLigne));
      parId("prudence").hidden = lignes.every(({ proches }) => !proches.length);
      montrerLeSuivi("avancement", insecable(bilan), 1, 1);
      offrir("feuille", fichiers.feuille, "text/csv");
      offrir("tout", fichiers.tout, "application/zip");
      this.montrerLesBoutons("feuille", "tout", "choisir");
    } catch (erreur) {
      montrerLeSuivi("avancement", "");
      this.montrerLesBoutons("choisir");
      throw erreur;
    } finally {
      for (const { ouvrier } of examens) ouvrier.arreter();
      this.bureau.arreter();
      this.bureau = null;
    }
  }

  /** Quoi qu'il arrive au programme, le rendu a sa ligne. */
  async examiner(rang, ouvrier) {
    try {
      const extrait = await this.bureau.demander("extraire", { valeurs: [rang] });
      if (extrait.erreur) throw new Error(extrait.erreur);
      return await this.python.isoler(ouvrier, "examiner", [extrait]);
    } catch ({ message }) {
      ouvrier.arreter();
      return { erreur: message };
    }
  }

  montrerLesBoutons(...montres) {
    for (const id of ["choisir", "passer", "abandonner", "feuille", "tout"]) {
      parId(id).hidden = !montres.includes(id);
    }
    parId("choisir").classList.toggle("principal", montres.length === 1);
  }
}

function redigerLaLigne({ nom, verdict, libelle, constats, exigences, rapports, proches }) {
  const ligne = creer("tr");
  ligne.append(Object.assign(creer("th", "", nom), { scope: "row" }));
  [
    [pastille(verdict, libelle), liste(constats)],
    [listerLesExigences(exigences)],
    [liste(rapports.length ? rapports : ["aucun PDF"])],
    [liste(proches)],
  ].forEach((contenu, k) => {
    const cellule = ligne.insertCell();
    cellule.dataset.titre = COLONNES[k + 1];
    cellule.append(...contenu);
  });
  return ligne;
}

function offrir(id, base64, type) {
  URL.revokeObjectURL(parId(id).href);
  const octets = Uint8Array.from(atob(base64), (lettre) => lettre.charCodeAt(0));
  parId(id).href = URL.createObjectURL(new Blob([octets], { type }));
}
