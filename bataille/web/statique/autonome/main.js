// Le point d'entrée de bataille.html. Ce qui suit le « # » est un écran, ou l'adresse d'une partie.

const donnees = JSON.parse(parId("donnees").textContent);
for (const { partie } of donnees.parties) partie.faces = donnees.faces;
const python = new Python(donnees.ouvrier);
const eleve = new Eleve(python);
new Classe(python, donnees.pypdf);

async function demanderALaTable(question, requete) {
  const dAvance = donnees.parties.find(({ adresse }) => adresse === String(requete));
  if (dAvance) return dAvance;
  const reponse = python.table.demander(question, { valeurs: [String(requete)] });
  return reponse.catch(({ message }) => panne(message));
}

const salle = new Salle(donnees.dos, demanderALaTable, "#");

function suivreLAdresse() {
  const adresse = location.hash.slice(1);
  const rejoue = adresse === "rejouer" && eleve.releve;
  const ecran = { verifier: "verifier", rejouer: "verifier", corriger: "corriger" }[adresse] ?? "jouer";
  parId("reglages").close();
  alerter("");
  salle.quitter();
  for (const nom of ["jouer", "verifier", "corriger"]) {
    parId(`vers-${nom}`).setAttribute("aria-current", nom === ecran && "page");
    if (nom !== "jouer") parId(nom).hidden = nom !== ecran || Boolean(rejoue);
  }
  parId("retour").hidden = !rejoue;
  parId("licences").hidden = ecran === "jouer" || Boolean(rejoue);
  document.title = `Bataille : ${parId(`vers-${ecran}`).textContent}`;
  if (rejoue) salle.montrerLeReleve(eleve.releve);
  if (ecran !== "jouer") return;

  salle.revenir();
  const auHasard = donnees.parties[Math.floor(Math.random() * donnees.parties.length)];
  const voulue = adresse || (salle.courante ?? auHasard).adresse;
  if (voulue === salle.courante?.adresse) history.replaceState(null, "", `#${voulue}`);
  else salle.aller(voulue);
}

addEventListener("hashchange", suivreLAdresse);
suivreLAdresse();
