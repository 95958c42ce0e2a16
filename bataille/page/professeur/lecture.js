// Lire un code, un retour ou un rapport. Le « Précédent » du navigateur ramène à la liste.

class Lecture {
  constructor(bureau) {
    this.bureau = bureau;
    addEventListener("popstate", () => this.fermer());
    addEventListener("keydown", ({ key }) => key === "Escape" && this.revenir());
  }

  async ouvrir(chemin, bouton) {
    const { titre, corps, classe, nom, octets } = await this.bureau.faire("document", chemin);
    if (octets) return telechargerOuMontrer(nom, octets);
    if (this.depart) return;
    history.pushState(history.state, "");
    this.depart = { bouton, hauteur: parId("corriger").scrollTop };
    this.lu = { chemin, resultats: this.bureau.fiche.parties.resultats };
    parId("titre-du-document").textContent = titre;
    parId("corps-du-document").innerHTML = corps;
    parId("document").className = classe;
    [parId("document").hidden, parId("bureau").hidden] = [false, true];
    parId("document").querySelector("button").focus();
    parId("corriger").scrollTop = 0;
  }

  /** Un verdict peut arriver pendant la lecture. */
  async montrer() {
    const { resultats } = this.bureau.fiche.parties;
    if (!this.depart || this.lu.resultats === resultats) return;
    const lu = (this.lu = { ...this.lu, resultats });
    const page = await this.bureau.demander("document", lu.chemin).catch(() => null);
    if (page && this.depart && this.lu === lu) parId("corps-du-document").innerHTML = page.corps;
  }

  revenir() {
    if (!this.depart) return;
    this.fermer();
    history.back();
  }

  fermer() {
    if (!this.depart) return;
    [parId("document").hidden, parId("bureau").hidden] = [true, false];
    parId("corps-du-document").replaceChildren();
    parId("corriger").scrollTop = this.depart.hauteur;
    this.depart.bouton.focus({ preventScroll: true });
    this.depart = null;
  }
}

/** Un PDF s'ouvre dans un onglet, si le navigateur sait le montrer et le permet. */
function telechargerOuMontrer(nom, octets) {
  if (/\.pdf$/i.test(nom) && navigator.pdfViewerEnabled) {
    const onglet = open(adresseDe(octets, "application/pdf"));
    if (onglet) return void (onglet.opener = null);
  }
  telecharger(nom, octets);
}
