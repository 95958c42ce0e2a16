// Les deux boîtes du professeur : taper un texte, et choisir des élèves.

/** Promet la valeur du bouton qui a fermé cette boîte : un texte vide si l'on annule. */
function attendreLaFermeture(boite) {
  boite.returnValue = "";
  boite.showModal();
  return new Promise((tenir) =>
    boite.addEventListener("close", () => tenir(boite.returnValue), { once: true }),
  );
}

/** Promet le texte validé, ou null. Avec une `aide`, il peut avoir plusieurs lignes. */
async function demanderUnTexte({ titre, texte, aide = "" }) {
  const [ligne, lignes] = [parId("une-ligne"), parId("des-lignes")];
  const champ = aide ? lignes : ligne;
  ligne.hidden = champ !== ligne;
  lignes.hidden = champ !== lignes;
  parId("titre-du-texte").textContent = insecable(titre);
  parId("aide-du-texte").textContent = insecable(aide);
  champ.value = texte;
  // Échap ne jette pas une liste qui vient d'être tapée.
  parId("boite-du-texte").oncancel = (abandon) => {
    if (aide && champ.value !== texte) abandon.preventDefault();
  };
  const fermeture = attendreLaFermeture(parId("boite-du-texte"));
  champ.select();
  return (await fermeture) ? champ.value : null;
}

/** Promet le `choix` qu'attend gestes.attribuer, ou null. Un rapport n'a qu'`unAuteur`. */
async function demanderDesEleves({ titre, detail, eleves, ecarte }, unAuteur) {
  const possibles = unAuteur ? [...eleves, { numero: "", nom: "Je ne sais pas encore" }] : eleves;
  const cases = possibles.map(({ numero, nom, coche }) => {
    const etiquette = creer("label", "", nom);
    const type = unAuteur ? "radio" : "checkbox";
    etiquette.prepend(
      Object.assign(creer("input"), { type, name: "eleve", value: numero, checked: coche }),
    );
    return etiquette;
  });
  parId("titre-du-choix").textContent = insecable(titre);
  parId("detail-du-choix").textContent = insecable(detail);
  parId("eleves-du-choix").replaceChildren(...cases);
  parId("autre-eleve").value = "";
  parId("ecarter").hidden = ecarte;
  const bouton = await attendreLaFermeture(parId("boite-du-choix"));
  if (!bouton) return null;
  const cochees = [...parId("eleves-du-choix").querySelectorAll(":checked:not([value=''])")];
  return {
    ecarter: bouton === "ecarter",
    eleves: cochees.map(({ value }) => Number(value)),
    autre: parId("autre-eleve").value,
  };
}
