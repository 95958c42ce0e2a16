// Les réglages. Python les vérifie ; s'ils conviennent, on va à l'adresse de la nouvelle partie.

const ATTENTE_APRES_LA_FRAPPE = 400; // en millisecondes

class Reglages {
  constructor({ servie, adresse, partie, erreurs = {}, avertissements = [] }) {
    this.formulaire = parId("reglages").querySelector("form");
    this.verifications = 0;
    this.preparerLesChamps();
    this.remplir(new URLSearchParams(adresse), partie);
    this.montrerLesMessages({ erreurs, avertissements });

    parId("regler").addEventListener("click", () => parId("reglages").showModal());
    parId("fermer-reglages").addEventListener("click", () => parId("reglages").close());
    this.formulaire.addEventListener("input", () => {
      this.ajusterLesChamps();
      clearTimeout(this.attente);
      this.attente = setTimeout(() => this.verifier(), ATTENTE_APRES_LA_FRAPPE);
    });
    this.formulaire.addEventListener("submit", (envoi) => {
      envoi.preventDefault();
      this.distribuer();
    });
    if (!servie) {
      for (const groupe of this.formulaire.querySelectorAll("fieldset")) groupe.disabled = true;
      parId("distribuer").parentElement.hidden = true;
      parId("hors-ligne").hidden = false;
    }
    if (!partie) {
      parId("reglages").showModal();
      this.allerALErreur();
    }
  }

  /** Un champ par nom possible, et sous chaque champ la place de son message d'erreur. */
  preparerLesChamps() {
    for (let joueur = 1; joueur <= parId("joueurs").lastElementChild.value; joueur++) {
      const champ = creer("input", `joueur${joueur}`);
      Object.assign(champ, { name: "noms", placeholder: `Joueur ${joueur}` });
      champ.setAttribute("aria-label", `Nom du joueur ${joueur}`);
      parId("noms").append(champ);
    }
    for (const bloc of this.formulaire.querySelectorAll(".champ")) {
      const id = `erreur-${bloc.querySelector("[name]").name}`;
      const message = Object.assign(creer("p", "erreur"), { id });
      message.setAttribute("aria-live", "polite");
      bloc.children[1].after(message);
      for (const champ of bloc.querySelectorAll("[name]")) {
        champ.setAttribute("aria-describedby", id);
      }
    }
  }

  remplir(parametres, partie) {
    for (const champ of this.formulaire.querySelectorAll("[id][name]")) {
      const valeur = parametres.get(champ.name);
      if (!valeur) continue;
      // Une valeur refusée reste affichée, à côté de son message.
      if (champ.options && ![...champ.options].some((option) => option.value === valeur)) {
        champ.add(new Option(valeur));
      }
      champ.value = valeur;
    }
    const noms = parametres.getAll("noms");
    [...parId("noms").children].forEach((champ, k) => {
      champ.value = noms[k] === champ.placeholder ? "" : (noms[k] ?? "");
    });
    this.ajusterLesChamps(partie?.noms.length);
  }

  ajusterLesChamps(joueurs = parId("joueurs").value) {
    parId("joueurs").value = joueurs;
    parId("joueurs").disabled = parId("jeu").disabled = parId("donne").value.trim() !== "";
    [...parId("noms").children].forEach((champ, k) => {
      champ.hidden = champ.disabled = k >= joueurs;
    });
  }

  parametres() {
    const parametres = new URLSearchParams(new FormData(this.formulaire));
    const noms = parametres.getAll("noms");
    while (noms.length && !noms.at(-1).trim()) noms.pop();
    parametres.delete("noms");
    for (const nom of noms) parametres.append("noms", nom);
    return parametres;
  }

  /** Rend l'avis de Python, ou null si une vérification plus récente l'a rendu caduc. */
  async verifier() {
    clearTimeout(this.attente);
    const numero = ++this.verifications;
    const avis = await demanderAvis(this.parametres());
    if (numero !== this.verifications) return null;
    if (parId("joueurs").disabled) this.ajusterLesChamps(avis.joueurs);
    this.montrerLesMessages(avis);
    return avis;
  }

  async distribuer() {
    const avis = await this.verifier();
    if (avis?.adresse) {
      parId("reglages").close();
      location.assign(`?${avis.adresse}`);
    } else if (avis) {
      this.allerALErreur();
    }
  }

  montrerLesMessages({ erreurs, avertissements = [] }) {
    const phrase = (texte) => insecable(`${majuscule(texte)}.`);
    for (const message of this.formulaire.querySelectorAll(".erreur")) {
      const cause = erreurs[message.id.replace("erreur-", "")];
      message.textContent = cause ? phrase(cause) : "";
    }
    for (const champ of this.formulaire.querySelectorAll("[name]")) {
      champ.setAttribute("aria-invalid", champ.name in erreurs);
    }
    parId("avertissements").textContent = avertissements.map(phrase).join(" ");
  }

  allerALErreur() {
    this.formulaire.querySelector('[aria-invalid="true"]:enabled')?.focus();
    this.formulaire.querySelector(".erreur:not(:empty)").scrollIntoView({ block: "nearest" });
  }
}

async function demanderAvis(parametres) {
  try {
    const reponse = await fetch(`verifier?${parametres}`);
    if (reponse.ok) return await reponse.json();
    return { erreurs: { adresse: (await reponse.text()).replace(/\.\s*$/, "") } };
  } catch {
    return { erreurs: { adresse: "la table ne répond plus : relancez « bataille web »" } };
  }
}
