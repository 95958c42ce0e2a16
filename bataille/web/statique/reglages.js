// Les réglages. Python les vérifie à la frappe ; s'ils conviennent, la salle change de partie.

const ATTENTE_APRES_LA_FRAPPE = 400; // en millisecondes
const REGLES_REPLIEES = ["cachees", "penurie", "ramassage", "max-plis", "donne"];

class Reglages {
  /** `demander` interroge Python ; sans lui, les réglages se lisent mais ne changent pas. */
  constructor(demander, installer) {
    Object.assign(this, { demander, installer });
    this.formulaire = new Formulaire();
    this.questions = 0;

    parId("fermer-reglages").addEventListener("click", () => parId("reglages").close());
    parId("reglages").addEventListener("close", () => {
      if (parId("reglages").open) return;
      this.oublier();
      rendreLeClavier();
    });
    parId("graine").addEventListener("input", () => (this.numeroDejaJoue = false));
    this.formulaire.element.addEventListener("input", () => {
      this.oublier();
      this.attente = setTimeout(() => this.interroger("verifier"), ATTENTE_APRES_LA_FRAPPE);
    });
    this.formulaire.element.addEventListener("submit", (envoi) => {
      envoi.preventDefault();
      this.distribuer();
    });
    if (!demander) {
      for (const groupe of parId("champs").querySelectorAll("fieldset")) groupe.disabled = true;
      parId("distribuer").parentElement.hidden = true;
      parId("hors-ligne").hidden = false;
    }
  }

  /** Le formulaire repart toujours de cette adresse : une saisie abandonnée ne revient pas. */
  ouvrir(avis, entamee = false) {
    const parametres = new URLSearchParams(avis.adresse);
    this.oublier();
    this.numeroDejaJoue = entamee;
    this.formulaire.remplir(avis.adresse);
    this.formulaire.suivreLaDonne(avis);
    parId("plus").open = !this.demander || REGLES_REPLIEES.some((nom) => parametres.has(nom));
    this.formulaire.montrerLesErreurs(avis.erreurs);
    parId("reglages").showModal();
    this.formulaire.allerALErreur();
  }

  oublier() {
    clearTimeout(this.attente);
    return ++this.questions;
  }

  /** Rend la réponse de Python, ou null si une saisie plus récente l'a rendue caduque. */
  async interroger(question) {
    const numero = this.oublier();
    const donne = parId("donne").value.trim();
    const lecture = donne ? await this.demander("verifier", new URLSearchParams({ donne })) : {};
    if (numero !== this.questions) return null;
    this.formulaire.suivreLaDonne(lecture);

    const parametres = this.formulaire.parametres();
    // Qui n'a ni vu ni tapé le numéro de la partie ne s'attend pas à retrouver les mêmes cartes.
    if (this.numeroDejaJoue && !parId("plus").open) parametres.delete("graine");
    const reponse = await this.demander(question, parametres);
    if (numero !== this.questions) return null;
    this.formulaire.montrerLesErreurs(reponse.erreurs);
    return reponse;
  }

  async distribuer() {
    const reponse = await patienter(parId("distribuer"), this.interroger("partie"));
    if (reponse?.partie) {
      parId("reglages").close();
      this.installer(reponse);
    } else if (reponse) {
      this.formulaire.allerALErreur();
    }
  }
}
