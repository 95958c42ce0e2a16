// Les champs des réglages : d'une adresse au formulaire, et retour.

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
    for (const bloc of this.element.querySelectorAll(".champ:has([name])")) {
      const id = `erreur-${bloc.querySelector("[name]").name}`;
      const message = Object.assign(creer("p", "erreur"), { id });
      message.setAttribute("aria-live", "polite");
      bloc.children[1].after(message);
      for (const champ of bloc.querySelectorAll("[name]")) {
        champ.setAttribute("aria-describedby", id);
      }
    }
    parId("paquet").addEventListener("input", ({ target }) => (parId("jeu").value = target.value));
    this.element.addEventListener("input", ({ target }) => {
      if (["joueurs", "donne"].includes(target.id)) this.nomsRecus = 0;
      this.ajuster();
    });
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
    parId("paquet").value = parId("jeu").value || "32";
    parId("paquet").value ||= ""; // un jeu qui n'est pas dans la liste : « autre… »
    this.noms.forEach((champ, k) => {
      champ.value = noms[k] === champ.placeholder ? "" : (noms[k] ?? "");
    });
    this.nomsTapes = null;
    this.nomsRecus = noms.length; // ceux qui sont de trop restent en vue, à côté de leur message
    this.ajuster();
  }

  /** Une donne compte ses joueurs et, si elle les nomme, chacun garde sa main. */
  suivreLaDonne({ joueurs, noms_de_la_donne: imposes = [], lue, avertissements = [] }) {
    if (joueurs) parId("joueurs").value = joueurs;
    const tapes = this.nomsTapes ?? this.noms.map((champ) => champ.value);
    this.noms.forEach((champ, k) => (champ.value = imposes[k] ?? tapes[k]));
    this.nomsTapes = imposes.length ? tapes : null; // ils reviendront si la donne est effacée
    const lecture = lue ? ["Donne lue : ", creer("code", "", lue)] : [];
    parId("lue").replaceChildren(...lecture);
    parId("avertissements").textContent = avertissements.map(phrase).join(" ");
    this.ajuster();
  }

  ajuster() {
    parId("joueurs").disabled = parId("donne").value.trim() !== "";
    parId("sur-mesure").hidden = parId("paquet").value !== "" && !parId("erreur-jeu").textContent;
    parId("noms-imposes").hidden = !this.nomsTapes;
    this.noms.forEach((champ, k) => {
      champ.hidden = k >= Math.max(parId("joueurs").value, this.nomsRecus);
      champ.disabled = champ.hidden || Boolean(this.nomsTapes);
    });
  }

  parametres() {
    const parametres = new URLSearchParams(new FormData(this.element));
    const noms = parametres.getAll("noms");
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
