// Le point d'entrée de bataille.html. Ce qui suit le « # » est un écran, ou l'adresse d'une partie.

const ECRANS = new Map([
  ["verifier", "verifier"],
  ["rejouer", "verifier"],
  ["preparer", "preparer"],
  ["corriger", "corriger"],
]);

const donnees = JSON.parse(parId("donnees").textContent);
for (const { partie } of donnees.parties) partie.faces = donnees.faces;
const python = new Python(donnees.fil, donnees.limites);
const eleve = new Eleve(python);
const preparation = new Preparation(python);
new Correction(python, preparation);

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
  const ecran = ECRANS.get(adresse) ?? "jouer";
  salle.quitter();
  for (const nom of ["jouer", "verifier", "preparer", "corriger"]) {
    parId(`vers-${nom}`).setAttribute("aria-current", nom === ecran && "page");
    if (nom !== "jouer") parId(nom).hidden = nom !== ecran || Boolean(rejoue);
  }
  document.body.classList.toggle("table-attendue", ecran === "jouer");
  document.body.classList.toggle("en-correction", ecran === "corriger");
  parId("retour").hidden = !rejoue;
  parId("licences").hidden = ecran === "jouer" || Boolean(rejoue);
  document.title = `Bataille : ${parId(`vers-${ecran}`).textContent}`;
  if (ecran === "preparer") preparation.ouvrir().catch(({ message }) => alerter(message));
  else preparation.quitter();
  if (rejoue) salle.montrerLeReleve(eleve.releve);
  if (ecran !== "jouer") return;

  const auHasard = donnees.parties[Math.floor(Math.random() * donnees.parties.length)];
  // L'adresse d'une partie se colle aussi telle quelle, avec son « ? ».
  const collee = !salle.courante && /[?&](graine|donne)=/.test(location.search);
  const tacite = collee ? location.search.slice(1) : (salle.courante ?? auHasard).adresse;
  salle.suivre(adresse || tacite);
}

document.querySelector("nav").addEventListener("click", () => alerter(""));
addEventListener("hashchange", suivreLAdresse);
// Deux entrées de l'historique peuvent avoir la même adresse, et chacune son pli.
addEventListener("popstate", () => {
  if (location.hash.slice(1) === salle.courante?.adresse) suivreLAdresse();
});
// La page des élèves s'ouvre sur leur devoir.
if (DEVOIR.pourLesEleves && !location.hash) history.replaceState(history.state, "", "#verifier");
suivreLAdresse();
