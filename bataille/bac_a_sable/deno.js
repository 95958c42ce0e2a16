// Sous Deno, tient le rôle de la page pour un seul interpréteur. Ce processus n'a aucune permission :
// tout lui vient de son entrée, et repart par sa sortie (voir processus.py).

/** Promet ce nombre d'octets. Si l'entrée se ferme, la commande a disparu : on la suit. */
async function lire(taille) {
  const octets = new Uint8Array(taille);
  for (let lus = 0; lus < taille; ) {
    lus += (await Deno.stdin.read(octets.subarray(lus))) ?? Deno.exit(1);
  }
  return octets;
}

/** Promet un morceau, que sa taille précède sur quatre octets. */
async function lireUnMorceau() {
  return lire(new DataView((await lire(4)).buffer).getUint32(0));
}

function ecrire(octets) {
  for (let ecrits = 0; ecrits < octets.length; ) {
    ecrits += Deno.stdout.writeSync(octets.subarray(ecrits));
  }
}

/** Promet la réponse, en JSON ; ou, s'il n'y a pas de rendu, l'instantané pour les suivants. */
async function servir() {
  const { script, noms, rendu } = JSON.parse(new TextDecoder().decode(await lireUnMorceau()));
  const recus = {};
  for (const nom of noms) recus[nom] = await lireUnMorceau();
  lire(1); // rien d'autre ne viendra, sauf la fin de l'entrée

  const { instantane, ...fichiers } = recus;
  const depart = { module: "bataille.bac_a_sable.rendu", fichiers, instantane };
  const interpreteur = new Interpreteur(script, depart);
  if (!rendu) return (await interpreteur.pret).instantane;
  const suivre = () => ecrire(new TextEncoder().encode("\n"));
  const reponse = await interpreteur
    .demander("examiner", { valeurs: rendu, suivre })
    .catch(resultatDUnePanne);
  return new TextEncoder().encode(JSON.stringify(reponse));
}

ecrire(await servir());
Deno.exit(0);
