// Le point d'entrée de la table, servie par « bataille web » ou enregistrée avec sa seule partie.

async function demanderAuServeur(question, requete) {
  try {
    const reponse = await fetch(`${question}?${requete}`);
    return reponse.ok ? await reponse.json() : panne((await reponse.text()).trim());
  } catch {
    return panne("la table ne répond plus : relancez « bataille web »");
  }
}

const donnees = JSON.parse(parId("donnees").textContent);
const salle = new Salle(donnees.dos, donnees.servie ? demanderAuServeur : null, "?");
if (donnees.releve) salle.montrerLeReleve(donnees.releve);
else salle.installer(donnees);
if (donnees.servie) addEventListener("popstate", () => salle.suivre(location.search.slice(1)));
