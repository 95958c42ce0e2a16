// Le devoir d'après lequel on corrige : le dire, et le faire modifier dans « Préparer le devoir ».

class DevoirDeLaClasse {
  constructor(bureau, preparation) {
    Object.assign(this, { bureau, preparation });
    // Le formulaire a pu changer pendant que cet écran était caché.
    const ecran = parId("corriger");
    new MutationObserver(() => {
      if (ecran.hidden) return;
      // Si Python ne démarre pas, la page le dit déjà.
      bureau.enchainer(() => this.transmettre()).catch(() => {});
    }).observe(ecran, { attributeFilter: ["hidden"] });
  }

  /** Donne au bureau celui que prendra une nouvelle classe, ou ce qui ne va pas dans son formulaire. */
  async transmettre() {
    const [emballe, refus] = await this.preparation.devoir().then(
      (texte) => [texte, ""],
      ({ message }) => ["", message],
    );
    await this.bureau.demander("preparer", emballe, refus);
  }

  async modifier() {
    const { bureau } = this;
    const actuel = await bureau.faire("devoir");
    const { id, nom } = bureau.fiche;
    const nouveau = await this.preparation.modifier(actuel, nom);
    if (nouveau === null) return;
    for (const critere of await bureau.faire("modifier_le_devoir", id, nouveau)) {
      await this.reporter(critere);
    }
  }

  reporter(critere) {
    const { bureau } = this;
    return bureau.enchainer(() => bureau.demanderOuQuestionner("reporter_les_points", critere));
  }

  montrer() {
    const { devoir, a_accepter: aAccepter } = this.bureau.etat;
    parId("devoir-en-vigueur").textContent = insecable(devoir.resume);
    parId("points-dans-les-retours").hidden = !devoir.a_un_bareme;
    parId("tout-accepter").hidden = !aAccepter;
    remplirLaListe("points-gardes", devoir.gardes, ligneDesPointsGardes);
  }
}

function ligneDesPointsGardes([critere, texte, peutEtreRenomme]) {
  const [ligne, bouton] = [
    creer("li", "", `${phrase(texte)} `),
    creer("button", "lien", "Il a changé de nom…"),
  ];
  Object.assign(bouton.dataset, { action: "reporter", critere });
  if (peutEtreRenomme) ligne.append(bouton);
  return ligne;
}
