"""Un professeur devant l'écran « Corriger une classe »."""

from visiteur import Visiteur


class Correcteur(Visiteur):
    def deposer(self, *chemins):
        self.page.set_input_files("#choix-de-la-classe", chemins)

    def glisser(self, chemin):
        pilote = self.page.context.new_cdp_session(self.page)
        charge = {"items": [], "files": [str(chemin)], "dragOperationsMask": 1}
        for geste in ("dragEnter", "dragOver", "drop"):
            evenement = {"type": geste, "x": 200, "y": 300, "data": charge}
            pilote.send("Input.dispatchDragEvent", evenement)

    def cliquer(self, libelle, dans="#corriger"):
        self.page.locator(dans).get_by_role("button", name=libelle).first.click()

    def repondre(self, libelle):
        self.cliquer(libelle, dans="dialog[open]")

    def inscrire(self, *noms):
        self.page.click("#inscrire")
        self.page.fill("#des-lignes", "\n".join(noms))
        self.repondre("Valider")
        self.eleve(noms[0]).wait_for()

    def eleve(self, nom):
        titre = self.page.get_by_role("heading", name=nom, exact=True)
        return self.page.locator(".eleve").filter(has=titre)

    def equipe_de(self, nom):
        return self.page.locator(".equipe").filter(has=self.eleve(nom))

    def note(self, nom):
        return self.eleve(nom).locator("[name=note]")

    def commentaire(self, nom):
        return self.eleve(nom).locator("textarea")

    def voir(self, selecteur, texte):
        self.page.locator(selecteur).filter(has_text=texte).first.wait_for()

    def telecharger(self, bouton):
        """Le contenu du fichier que donne ce bouton."""
        with self.page.expect_download() as telechargement:
            self.page.click(bouton)
        return telechargement.value.path().read_bytes()

    def exporter(self, nom):
        return self.telecharger(f"[data-nom='{nom}']")
