// Écrire un verdict. Tout ce qui vient d'un programme y entre comme du texte.

function pastille(verdict, libelle) {
  const element = creer("strong", "pastille", libelle);
  element.dataset.verdict = verdict;
  return element;
}

function liste(textes, classe = "") {
  const element = creer("ul", classe);
  element.append(...textes.map((texte) => creer("li", "", insecable(texte))));
  return element;
}

function listerLesExigences(exigences) {
  const element = liste(
    exigences.map(([mot, tenue]) => `${mot}\u00a0: ${tenue ? "oui" : "non"}`),
    "exigences",
  );
  exigences.forEach(([, tenue], k) => element.children[k].classList.toggle("manque", !tenue));
  return element;
}

function expliquer(texte) {
  const element = creer("div", "explication");
  element.append(...mettreEnPage(texte));
  return element;
}

function bouton(texte, action, classe = "") {
  const element = creer("button", classe, texte);
  element.addEventListener("click", action);
  return element;
}

function redigerLeVerdict(reponse, { montrerLaLigne, rejouer }) {
  const { verdict, libelle, resume, parties, fautes, remarques = [], exigences = [] } = reponse;
  const titre = creer("h2");
  titre.append(pastille(verdict, libelle));
  if (reponse.releve) titre.append(bouton("Rejouer sa partie", rejouer));
  const blocs = [titre, expliquer(resume)];
  if (reponse.principal) blocs.push(creer("p", "note", `Fichier exécuté : ${reponse.principal}`));
  for (const faute of fautes) {
    const bloc = creer("article");
    const lieu = creer("p", "lieu note");
    if (faute.ligne) {
      const adresse = `${faute.fichier}, ligne ${faute.ligne}`;
      lieu.append(bouton(adresse, () => montrerLaLigne(faute), "discret"));
    }
    if (faute.parties) lieu.append(`${accorder(faute.parties, "partie")} sur ${parties}`);
    bloc.append(creer("h3", "", phrase(faute.resume)), lieu, expliquer(faute.explication));
    blocs.push(bloc);
  }
  blocs.push(...remarques.map(expliquer));
  if (exigences.length) {
    blocs.push(creer("h3", "", "Ce que l'énoncé demande au code"), listerLesExigences(exigences));
  }
  return blocs;
}
