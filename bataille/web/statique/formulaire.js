// Les champs des réglages : d'une adresse au formulaire, et retour.

// Les champs qui font un exemple : sa donne, et les règles par défaut.
const CHAMPS_D_UN_EXEMPLE = ["donne", "cachees", "penurie", "ramassage", "max-plis"];

class Formulaire {
  /** Un champ par nom possible, et sous chaque champ la place de son message d'erreur. */
  constructor() {
    this.element = parId("reglages").querySelector("form");
    for (let joueur = 1; joueur <= parId("joueurs").lastElementChild.value; joueur++) {
      const champ = creer("input", `joueur${joueur}`);
      Object.assign(champ, { name: "noms", placeholder: `Joueur ${joueur}` });
      champ.setAttribute("aria-label", `Nom du joueur ${joueur}`);
      parId("noms").append(champ);
    }
    this.noms = [...parId("noms").children];
    for (const bloc of this.element.querySelectorAll(".champ")) {
      if (!bloc.querySelector("[name]")) continue;
      const id = `erreur-${bloc.querySelector("[name]").name}`;
      const message = Object.assign(creer("p", "erreur"), { id });
      message.setAttribute("aria-live", "polite");
      bloc.children[1].after(message);
      for (const champ of bloc.querySelectorAll("[name]")) {
        champ.setAttribute("aria-describedby", id);
      }
    }
    this.parDefaut = this.lireLaPartie();
    parId("paquet").addEventListener("input", ({ target }) => this.choisirLeJeu(target.value));
    parId("exemple").addEventListener("input", ({ target }) => this.choisirLExemple(target.value));
    this.element.addEventListener("input", ({ target }) => {
      if (["joueurs", "donne", "exemple"].includes(target.id)) this.nomsRecus = 0;
      this.ajuster();
    });
  }

  /** La valeur de chacun des champs qu'un exemple remplace. */
  lireLaPartie() {
    return Object.fromEntries(CHAMPS_D_UN_EXEMPLE.map((nom) => [nom, parId(nom).value]));
  }

  /** « aucun » rend la donne et les règles d'avant l'exemple. */
  choisirLExemple(donne) {
    const partie = donne ? { ...this.parDefaut, donne } : this.avantLExemple;
    for (const nom of CHAMPS_D_UN_EXEMPLE) parId(nom).value = partie[nom];
    parId("plus").open = true;
  }

  /** Les cartes viennent d'un jeu ou d'une donne : choisir l'un met l'autre de côté. */
  choisirLeJeu(jeu) {
    if (jeu === "donne") {
      parId("donne").value = this.donneEcartee;
    } else {
      this.donneEcartee = parId("donne").value.trim() || this.donneEcartee;
      parId("donne").value = "";
      parId("jeu").value = jeu;
    }
  }

  remplir(adresse) {
    const parametres = new URLSearchParams(adresse);
    const noms = parametres.getAll("noms");
    if (!parametres.get("joueurs") && noms.length > 2) {
      parametres.set("joueurs", Math.min(noms.length, this.noms.length));
    }
    for (const refusee of this.element.querySelectorAll(".refusee")) refusee.remove();
    this.element.reset();
    for (const champ of this.element.querySelectorAll("[id][name]")) {
      const valeur = parametres.get(champ.name)?.trim();
      if (!valeur) continue;
      // Une valeur refusée reste affichée, à côté de son message.
      if (champ.options && ![...champ.options].some((option) => option.value === valeur)) {
        champ.add(creer("option", "refusee", valeur));
      }
      champ.value = valeur;
    }
    this.montrerLeJeu();
    this.noms.forEach((champ, k) => {
      champ.value = noms[k] === champ.placeholder ? "" : (noms[k] ?? "");
    });
    this.nomsImposes = [];
    this.nomsTapes = [];
    this.avantLExemple = this.parDefaut;
    this.donneEcartee = "";
    this.nomsRecus = noms.length; // ceux qui sont de trop restent en vue, à côté de leur message
    this.ajuster();
  }

  /** Une donne compte ses joueurs et, si elle les nomme, chacun garde sa main. */
  suivreLaDonne({ joueurs, noms_de_la_donne: imposes = [], lue, avertissements = [] }) {
    if (joueurs) parId("joueurs").value = joueurs;
    this.noms.forEach((champ, k) => {
      // Un nom tapé reviendra si la donne cesse de nommer cette main.
      if (!this.nomsImposes[k]) this.nomsTapes[k] = champ.value;
      champ.value = imposes[k] || this.nomsTapes[k];
    });
    this.nomsImposes = imposes;
    const lecture = lue ? ["Donne lue : ", creer("code", "", lue)] : [];
    parId("lue").replaceChildren(...lecture);
    parId("avertissements").textContent = avertissements.map(phrase).join(" ");
    this.ajuster();
  }

  ajuster() {
    const donne = parId("donne").value.trim();
    this.ajusterLExemple(donne);
    if (donne) parId("paquet").value = "donne";
    else if (parId("paquet").value === "donne") this.montrerLeJeu();
    const sansDonne = !donne && !this.donneEcartee;
    Object.assign(parId("jeu-de-la-donne"), { hidden: sansDonne, disabled: sansDonne });
    parId("joueurs").disabled = donne !== "";
    parId("graine").disabled = donne !== "" && parId("ramassage").value !== "hasard";
    parId("sur-mesure").hidden = parId("paquet").value !== "" && !parId("erreur-jeu").textContent;
    parId("noms-imposes").hidden = !this.nomsImposes.length;
    this.noms.forEach((champ, k) => {
      champ.hidden = k >= Math.max(parId("joueurs").value, this.nomsRecus);
      champ.disabled = champ.hidden || Boolean(this.nomsImposes[k]);
    });
  }

  /** Avec d'autres règles, la donne d'un exemple n'est plus cet exemple. */
  ajusterLExemple(donne) {
    const [aucun, ...exemples] = parId("exemple").options;
    const exemple = exemples.find(({ value }) => value === donne);
    const partie = this.lireLaPartie();
    const regles = CHAMPS_D_UN_EXEMPLE.filter((nom) => nom !== "donne");
    const intact = exemple && regles.every((nom) => partie[nom] === this.parDefaut[nom]);
    if (!intact) this.avantLExemple = partie;
    (intact ? exemple : aucun).selected = true;
    parId("donne").rows = exemple ? 8 : 2;
  }

  /** Un jeu qui n'est pas dans la liste s'y appelle « autre… ». */
  montrerLeJeu() {
    const jeu = parId("jeu").value || "32";
    const connu = jeu !== "donne" && [...parId("paquet").options].some(({ value }) => value === jeu);
    parId("paquet").value = connu ? jeu : "";
  }

  parametres() {
    const parametres = new URLSearchParams(new FormData(this.element));
    const noms = this.noms.map((champ) => (champ.disabled ? "" : champ.value));
    while (noms.length && !noms.at(-1).trim()) noms.pop();
    parametres.delete("noms");
    for (const nom of noms) parametres.append("noms", nom);
    return parametres;
  }

  montrerLesErreurs(erreurs) {
    for (const message of this.element.querySelectorAll(".erreur")) {
      const cause = erreurs[message.id.replace("erreur-", "")];
      message.textContent = cause ? phrase(cause) : "";
    }
    for (const champ of this.element.querySelectorAll("[name]")) {
      champ.setAttribute("aria-invalid", champ.name in erreurs);
    }
    if (parId("plus").querySelector(".erreur:not(:empty)")) parId("plus").open = true;
    this.ajuster();
  }

  allerALErreur() {
    this.element.querySelector('[aria-invalid="true"]:enabled')?.focus();
    this.element.querySelector(".erreur:not(:empty)")?.scrollIntoView({ block: "nearest" });
  }
}
