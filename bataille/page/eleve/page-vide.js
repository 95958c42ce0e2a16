// Ce que dit une page sans travail à l'élève qui croyait y retrouver le sien.

function causeDansFirefox() {
  const fichier = decodeURIComponent(location.pathname.split("/").pop());
  const premier = fichier.replace(/ ?\(\d+\)(?=\.html$)/, "");
  const aRouvrir = premier === fichier ? "le fichier où vous avez travaillé" : `« ${premier} »`;
  return (
    "Firefox garde le travail avec le fichier de la page : téléchargée une seconde fois, renommée " +
    `ou déplacée, elle s'ouvre vide. Rouvrez ${aRouvrir}, à la même place.`
  );
}

function expliquerLaPageVide() {
  const parFichier = location.protocol === "file:" && navigator.userAgent.includes("Firefox/");
  const cause = parFichier
    ? causeDansFirefox()
    : "Le travail reste dans le navigateur, sur l'appareil où il a été écrit.";
  const zip = "Pour continuer ici, téléchargez votre zip là-bas, et prenez-le avec « Ouvrir… ».";
  parId("page-vide").textContent = insecable(`Vous aviez déjà commencé ? ${cause} ${zip}`);
}
