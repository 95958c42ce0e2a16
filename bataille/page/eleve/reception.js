// Recevoir des fichiers, ou une fiche : poser les questions de Python, puis tout changer d'un coup.

/** Les deux versions d'un morceau de code, côte à côte, et parfois le choix de garder les deux. */
function montrerUnDesaccord({ cle, titre, mien, sien, libelles }) {
  const cadre = creer("fieldset");
  cadre.append(creer("legend", "", titre));
  const codes = { miens: texteCompare(mien, sien), siens_choisis: texteCompare(sien, mien) };
  for (const [reponse, libelle] of Object.entries(libelles)) {
    const choix = Object.assign(creer("input"), { type: "radio", name: cle, required: true });
    choix.value = reponse;
    const [cote, etiquette] = [creer("div", reponse), creer("label", "", insecable(libelle))];
    etiquette.prepend(choix);
    cote.append(etiquette, codes[reponse] ?? "");
    cadre.append(cote);
  }
  return cadre;
}

/** Promet les clés des désaccords, rangées par réponse ; undefined si l'élève annule. */
function trancherLesDesaccords(desaccords) {
  const boite = parId("reunion");
  parId("desaccords").replaceChildren(...desaccords.map(montrerUnDesaccord));
  boite.returnValue = "";
  boite.showModal();
  return new Promise((tenir) => {
    boite.onclose = () => {
      const cles = { miens: [], siens_choisis: [], doubles: [] };
      for (const [cle, reponse] of new FormData(boite.querySelector("form"))) cles[reponse].push(cle);
      parId("desaccords").replaceChildren();
      tenir(boite.returnValue ? cles : undefined);
    };
  });
}

/** Annonce « programme » ou « affichage », s'il y a de quoi vérifier ; sinon, « changement ». */
class Reception extends EventTarget {
  constructor(travail) {
    super();
    this.travail = travail;
    const { editeur } = travail;
    const zone = { ecran: "verifier", bouton: "ouvrir", champ: "choix-du-programme" };
    // Un dépôt attend que le précédent soit rangé.
    let depots = Promise.resolve();
    accepterLesDepots({ ...zone, megaoctetsMax: 50 }, (depot) => {
      const ouvrir = () => patienter(parId("ouvrir"), this.ouvrir(depot));
      return (depots = depots.then(ouvrir, ouvrir));
    });
    brancher(parId("reunir-ce-fichier"), async () => {
      const recus = await editeur.pieces.completer([editeur.ouvert]);
      await this.recevoir("recevoir", recus, { action: "reunir_un_fichier_garde" });
    });
    travail.groupe.addEventListener("saisie", async ({ detail: fiche }) => {
      const changement = this.recevoir("changer_de_fiche", fiche);
      await patienter(parId("valider-la-fiche"), changement).catch(({ message }) => alerter(message));
    });
    brancher(parId("annuler-le-depot"), () => this.annuler());
    brancher(parId("fermer-le-depot"), () => this.annoncer(""));
    for (const nom of ["modification", "oubli"]) editeur.addEventListener(nom, () => this.annoncer(""));
    const proposerDeReunir = () => (parId("fichier-garde").hidden = !("recu_de" in editeur.ouvert));
    editeur.addEventListener("ouverture", proposerDeReunir);
    proposerDeReunir();
  }

  async ouvrir(depot) {
    const recus = await this.travail.python.table.demander("ouvrir", { depot });
    await this.recevoir("recevoir", recus);
  }

  async recevoir(question, recu, demande = {}) {
    const { travail } = this;
    let [reponses, etat] = [demande, travail.etat];
    for (;;) {
      const suite = await travail.demander(question, recu, reponses);
      if (etat !== travail.etat) {
        [reponses, etat] = [demande, travail.etat]; // retouché entre-temps : tout est à redemander
        continue;
      }
      if ("annonce" in suite) return this.appliquer(suite);
      const reponse = await this.poser(suite);
      if (!reponse) return;
      reponses = { ...reponses, ...reponse };
    }
  }

  async poser({ question, choix, desaccords }) {
    if (question) return (await poserUneQuestion(question, choix))?.reponse;
    return trancherLesDesaccords(desaccords);
  }

  appliquer({ projet, fiche, action, annonce, a_ouvrir: aOuvrir, a_verifier: aVerifier }) {
    const { editeur, groupe } = this.travail;
    const avant = structuredClone({ projet: editeur.projet, fiche: groupe.fiche });
    const ficheChange = JSON.stringify(fiche) !== JSON.stringify(groupe.fiche);
    if (ficheChange || !annonce) groupe.garder(fiche);
    const changeDEleve = Boolean(avant.fiche) && avant.fiche.eleve !== fiche?.eleve;
    const aConserver = aVerifier === "programme" || changeDEleve;
    if (projet) editeur.remplacer(projet, action, { aConserver });
    if (aOuvrir) editeur.ouvrir(editeur.trouver(aOuvrir));
    this.annoncer(annonce, projet || ficheChange ? avant : null);
    this.dispatchEvent(new Event(aVerifier ?? "changement"));
  }

  /** `avant` est ce que remet « Annuler ». */
  annoncer(texte, avant = null) {
    this.avant = avant;
    parId("depot-fait").hidden = !texte;
    parId("depot-fait").firstElementChild.textContent = insecable(texte);
    parId("annuler-le-depot").hidden = !avant;
  }

  annuler() {
    const { projet, fiche } = this.avant;
    this.travail.groupe.garder(fiche);
    this.travail.editeur.remplacer(projet, "Annulation d'un dépôt");
  }
}
