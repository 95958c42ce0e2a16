// La liste des élèves : les blocs qu'écrit vues/ensemble.py, et les champs où le professeur tape.

// Un « 1 » n'y est peut-être que le début de « 12 » : on attend que le professeur ait fini.
const CHAMPS_VALIDES_A_LA_FIN = [
  "equipe",
  "maximum",
  "note_dans_les_retours",
  "points_dans_les_retours",
];

const cibleDe = (element) => element.closest("[data-cible]")?.dataset.cible;

class Eleves {
  constructor(bureau) {
    this.bureau = bureau;
    this.blocs = new Map();
    for (const geste of ["input", "change"]) {
      parId("bureau").addEventListener(geste, ({ target }) => {
        const attendu = CHAMPS_VALIDES_A_LA_FIN.includes(target.name) ? "change" : "input";
        // Un champ que l'on ôte annonce un « change ».
        if (geste !== attendu || !cibleDe(target) || this.enTravaux) return;
        alerter("");
        const decochee = target.type === "checkbox" && !target.checked;
        bureau.saisir(cibleDe(target), target.name, decochee ? "" : target.value);
      });
    }
  }

  montrer() {
    const { blocs, courante, mentions, maximum } = this.bureau.etat;
    const actif = document.activeElement;
    const cible = courante === this.classe && actif.name && cibleDe(actif);
    this.classe = courante;
    this.placerLesBlocs(blocs.map(([nom, html]) => [`${courante} ${nom}`, html]));
    if (cible && !actif.isConnected) this.rendreLeCurseur(cible, actif);
    for (const champ of parId("bureau").querySelectorAll("[data-cible] [name]"))
      this.remplir(champ);
    for (const saisie of parId("groupes").querySelectorAll(".saisie")) this.annoter(saisie);
    parId("maximum").placeholder = maximum;
    parId("maximum").parentElement.hidden = mentions.length > 0;
    if (String(mentions) === this.mentions) return;
    this.mentions = String(mentions);
    parId("mentions").replaceChildren(...mentions.map((mention) => new Option(mention)));
  }

  /** Ne touche qu'à ceux qui ont changé. */
  placerLesBlocs(blocs) {
    const [liste, voulus] = [parId("groupes"), new Map()];
    for (const [nom, html] of blocs) {
      const ancien = this.blocs.get(nom);
      voulus.set(
        nom,
        ancien?.html === html
          ? ancien
          : { html, element: Object.assign(creer("div"), { innerHTML: html }) },
      );
    }
    this.enTravaux = true;
    for (const [nom, bloc] of this.blocs) if (voulus.get(nom) !== bloc) bloc.element.remove();
    for (const [rang, { element }] of [...voulus.values()].entries()) {
      if (liste.children[rang] !== element)
        liste.insertBefore(element, liste.children[rang] ?? null);
    }
    this.enTravaux = false;
    this.blocs = voulus;
  }

  /** Au champ qui a pris la place de celui où l'on tapait. */
  rendreLeCurseur(cible, ancien) {
    const champ = parId("groupes").querySelector(`[data-cible="${cible}"] [name=${ancien.name}]`);
    if (!champ) return;
    champ.value = ancien.value;
    champ.focus();
    champ.setSelectionRange(ancien.selectionStart, ancien.selectionEnd);
  }

  remplir(champ) {
    const texte = this.bureau.texteDe(cibleDe(champ), champ.name);
    const enCours =
      CHAMPS_VALIDES_A_LA_FIN.includes(champ.name) && champ === document.activeElement;
    if (champ.type === "checkbox") champ.checked = Boolean(texte);
    else if (champ.value !== texte && !enCours) champ.value = texte;
    if (champ.name === "commentaire") champ.rows = texte.split("\n").length;
  }

  /** Ce qui s'affiche autour des champs, et ce qui s'imprime à leur place. */
  annoter(saisie) {
    const contenu = this.bureau.etat.champs[saisie.dataset.cible];
    saisie.querySelector(".a-revoir").hidden = !contenu.a_revoir;
    ecrireDans(saisie, ".total", contenu.total);
    for (const critere of saisie.querySelectorAll(".critere")) annoterLeCritere(critere, contenu);
    if (saisie.querySelector("[name=note]")) annoterLaNote(saisie, contenu);
  }
}

function annoterLaNote(saisie, contenu) {
  const note = saisie.querySelector("[name=note]");
  note.placeholder = contenu.heritee ?? "";
  note.setAttribute("aria-invalid", Boolean(contenu.erreur));
  ecrireDans(saisie, ".sur", contenu.sur);
  ecrireDans(saisie, ".sur + .erreur", insecable(contenu.erreur));
  ecrireDans(saisie, "[name=note] + span", contenu.note || note.placeholder);
  ecrireDans(saisie, ".commentaire", contenu.commentaire);
}

function annoterLeCritere(critere, contenu) {
  const champ = critere.querySelector("input");
  const { erreur, propose, a_accepter: aAccepter } = contenu.criteres[champ.name];
  champ.setAttribute("aria-invalid", Boolean(erreur));
  ecrireDans(critere, ".erreur", insecable(erreur));
  ecrireDans(critere, ".propose", propose);
  critere.querySelector("button").hidden = !aAccepter;
}

/** Seulement si le texte change : un lecteur d'écran le redirait. */
function ecrireDans(parent, selecteur, texte) {
  const element = parent.querySelector(selecteur);
  if (element && element.textContent !== texte) element.textContent = texte;
}
