// Mettre une classe dans son fichier, et toujours dire où elle en est.

const PAUSE_AVANT_D_ECRIRE = 1000; // en millisecondes

class Enregistrement {
  constructor(bureau) {
    this.bureau = bureau;
    // Par classe. Jamais dans IndexedDB, où une autre page les trouverait : il faut donc choisir de
    // nouveau le fichier après un rechargement.
    this.fichiers = new Map();
    addEventListener("beforeunload", (depart) => {
      if (bureau.frappes.size || bureau.fiches.some((fiche) => !fiche.a_jour))
        depart.preventDefault();
    });
    addEventListener("focus", () => this.ecrireBientot());
    parId("enregistrer").hidden = !window.showSaveFilePicker;
  }

  /** Ce fichier recevra ensuite chaque changement. */
  async choisirLeFichier() {
    const { id, nom } = this.bureau.fiche;
    const types = [
      { description: "Une classe", accept: { "application/x-bataille": [".bataille"] } },
    ];
    try {
      const poignee = await window.showSaveFilePicker({ suggestedName: `${nom}.bataille`, types });
      this.fichiers.set(id, { poignee, date: null });
    } catch (erreur) {
      if (erreur.name === "AbortError") return;
      throw new Error("ce navigateur refuse d'écrire un fichier : téléchargez la classe", {
        cause: erreur,
      });
    }
    await this.bureau.enchainer(() => this.toutEcrire());
  }

  telecharger() {
    const { id } = this.bureau.fiche;
    return this.bureau.enchainer(async () => {
      const { nom, octets, signature } = await this.bureau.demander("enregistrer", id);
      telecharger(nom, octets);
      await this.noter(id, signature, `dans vos téléchargements (« ${nom} »)`);
    });
  }

  noter(id, signature, lieu) {
    const heure = new Date().toLocaleString("fr", {
      day: "numeric",
      month: "long",
      hour: "numeric",
      minute: "2-digit",
    });
    return this.bureau.demander("noter_l_enregistrement", id, signature, `${lieu}, le ${heure}`);
  }

  ecrireBientot() {
    if (this.minuterie || !this.fichiers.size) return;
    this.minuterie = setTimeout(() => {
      this.minuterie = null;
      this.bureau.enchainer(() => this.toutEcrire()).catch(({ message }) => alerter(message));
    }, PAUSE_AVANT_D_ECRIRE);
  }

  async toutEcrire() {
    for (const [id, fichier] of this.fichiers) {
      const fiche = this.bureau.fiches.find((ouverte) => ouverte.id === id);
      const obstacle =
        fiche && (await this.ecrire(fiche, fichier).catch(() => "ne peut plus être écrit"));
      if (!fiche || obstacle) this.fichiers.delete(id);
      if (!obstacle) continue;
      await this.bureau.demander("noter_l_enregistrement", id, "", "");
      alerter(
        `le fichier « ${fichier.poignee.name} » ${obstacle} : la classe « ${fiche.nom} » n'y est plus enregistrée`,
      );
    }
  }

  /** Promet ce qui l'en empêche, s'il y a lieu. */
  async ecrire({ id, a_jour: aJour }, fichier) {
    const { poignee, date } = fichier;
    if (date && date !== (await poignee.getFile()).lastModified) return "a été modifié ailleurs";
    if (date && aJour) return null;
    const { octets, signature } = await this.bureau.demander("enregistrer", id);
    const flux = await poignee.createWritable();
    await flux.write(octets);
    await flux.close();
    fichier.date = (await poignee.getFile()).lastModified;
    await this.noter(id, signature, `dans « ${poignee.name} »`);
    return null;
  }

  montrer() {
    const { fiche, fiches, frappes, copieRefusee } = this.bureau;
    const [aJour, fichier] = [fiche.a_jour && !frappes.size, this.fichiers.get(fiche.id)];
    const texte = direLEnregistrement(fiche, aJour, fichier);
    const risque = " Ce navigateur n'en garde pas de copie : ne rechargez pas la page.";
    parId("enregistrement").hidden = fiche.vide;
    parId("enregistrement").classList.toggle("a-faire", !aJour && !fichier);
    parId("lieu").textContent = insecable(copieRefusee && !aJour ? texte + risque : texte);
    parId("enregistrer").textContent = fichier ? "Enregistrer ailleurs…" : "Enregistrer…";
    if (fiches.some(({ id, a_jour: ecrite }) => !ecrite && this.fichiers.has(id)))
      this.ecrireBientot();
  }
}

function direLEnregistrement({ lieu, migree }, aJour, fichier) {
  if (aJour) return `Enregistrée ${lieu}.`;
  if (fichier) return `Enregistrement dans « ${fichier.poignee.name} »…`;
  if (lieu) return `Vos derniers changements ne sont pas enregistrés. Le reste est ${lieu}.`;
  if (!migree) return "Pas enregistrée : cette classe disparaîtra avec cet onglet.";
  return (
    "Pas enregistrée : une ancienne page a laissé cette classe dans le navigateur, où d'autres " +
    "fichiers HTML peuvent la lire. Enregistrez-la pour l'en effacer."
  );
}
