// Les images de l'élève : leur aperçu, et celles qu'il colle.

/** Promet l'image de ce fichier, ou la phrase qui en tient lieu. */
async function apercuDeLaPiece({ nom, renvoi }, pieces) {
  const octets = await pieces.lire(renvoi);
  if (octets === undefined) {
    const perte = "Le navigateur n'a plus ce fichier : rouvrez-le, ou rouvrez votre zip.";
    return creer("p", "", insecable(perte));
  }
  if (!estUneImage(nom)) return creer("p", "", "Ce fichier ne s'affiche pas ici. Il sera dans le zip.");
  const type = /\.svg$/i.test(nom) ? "image/svg+xml" : "image/png"; // il reconnaît les autres seul
  const image = Object.assign(creer("img"), { alt: nom, src: `data:${type};base64,${octets}` });
  return image.decode().then(
    () => image,
    () => creer("p", "", "Cette image est illisible."),
  );
}

/** L'image de ce collage. Un texte copié dans Word en amène une aussi : c'est lui que l'on veut. */
function imageCollee({ clipboardData: presse }) {
  if (presse.getData("text/plain").trim()) return undefined;
  return [...presse.files].find(({ name }) => estUneImage(name));
}

function lireEnBase64(fichier) {
  return new Promise((tenir, rompre) => {
    const lecteur = new FileReader();
    lecteur.onload = () => tenir(lecteur.result.split(",")[1]);
    lecteur.onerror = () => rompre(new Error("cette image est illisible"));
    lecteur.readAsDataURL(fichier);
  });
}
