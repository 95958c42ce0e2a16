"""« Corriger une classe ». Un interpréteur tient la correction, sans exécuter aucun programme :
chacun tourne dans un autre, qui ne reçoit que lui. La page garde dépôts, résultats et saisies.
"""

from __future__ import annotations

import io
from collections.abc import Mapping, Sequence
from contextlib import ExitStack
from hashlib import sha256
from pathlib import Path
from typing import Any, Dict
from zipfile import ZIP_DEFLATED, ZipFile

from ...bac_a_sable.rendu import arguments_pour
from ...classe import feuille, libelles, rendus, tableur
from ...classe.archives import FEUILLE
from ...classe.correction import Correction, Groupe, par_equipe
from ...classe.ensemble import Ensemble
from ...classe.equipes import Saisie
from ...classe.fichiers import fichiers
from ...classe.moodle import FeuilleDeMoodle
from ...classe.noms import cles
from ...classe.pages import Documents, Page
from ...classe.pdf import lire_le_pdf
from ...coeur.erreurs import ErreurBataille
from ..fichiers_en_memoire import en_base64

Saisies = Mapping[str, Dict[str, str]]  # par clé de rendu


class Bureau:
    def __init__(self) -> None:
        self.sources: dict[str, rendus.Source] = {}  # par dossier de dépôt
        self.feuilles: dict[str, tuple[bytes, str]] = {}
        self.correction = Correction([], {})
        self.moodle: FeuilleDeMoodle | None = None

    def recevoir(self, depot: str) -> dict[str, object]:
        """Le genre de ce dépôt, et son nom. Un zip ou un dossier déposé seul est la classe."""
        chemin, *autres = Path(depot).iterdir()
        if chemin.suffix.lower() == ".csv" and not autres:
            contenu, nom = self.feuilles[depot] = chemin.read_bytes(), chemin.name
            if feuille.est_la_feuille(tableur.lire(contenu, nom)[0]):
                return {"dossier": depot, "nom": nom, "genre": "feuille"}
            FeuilleDeMoodle(contenu, nom)
            return {"dossier": depot, "nom": nom, "genre": "moodle"}
        source = rendus.ouvrir([Path(depot) if autres else chemin], ExitStack())[0]
        self.sources[depot] = source._replace(chemin="", somme=_somme(Path(depot)))
        nom = f"{chemin.name}, …" if autres else chemin.name
        return {"dossier": depot, "nom": nom, "genre": "rendus"}

    def homonymes(self, depot: str) -> list[str]:
        """Ses rendus que rien, sauf leur nom, ne rattache à ceux de la classe."""
        presents = {cles(rendu.nom) for rendu in self.correction.rendus}
        nouveaux = rendus.trier([self.sources[depot]]).rendus
        return [r.nom for r in nouveaux if not r.prefixe and cles(r.nom) in presents]

    def trier(self, depots: Sequence[Mapping[str, Any]], memoire: dict[str, Any] | None) -> None:
        """Refait la classe avec ces dépôts. S'ils sont refusés, elle reste ce qu'elle était."""
        du_genre: dict[str, list[Any]] = {"rendus": [], "modele": [], "moodle": []}
        for depot in depots:
            du_genre[depot["genre"]].append(depot)
        self.correction = Correction(
            [
                self.sources[d["dossier"]]._replace(remplace=d["remplace"])
                for d in du_genre["rendus"]
            ],
            self.correction.memoire if memoire is None else memoire,
            [
                fichier
                for d in du_genre["modele"]
                for fichier in self.sources[d["dossier"]].fichiers
            ],
        )
        feuilles = [self.feuilles[depot["dossier"]] for depot in du_genre["moodle"]]
        self.moodle = FeuilleDeMoodle(*feuilles[-1]) if feuilles else None

    def montrer(self, saisies: Saisies) -> dict[str, object]:
        groupes = self._groupes(saisies)
        blocs = Ensemble(Documents(self.correction, groupes), avec_saisie=True).blocs()
        return {
            "blocs": list(blocs) if groupes else [],
            "bilan": libelles.bilan(groupes) if groupes else "",
            "programmes": list(self.correction.a_verifier()),
            "rapports": list(self.correction.a_lire()),
            "a_garder": {cle: self.correction.memoire.get(cle) for cle in ("identites", "equipes")},
        }

    def extraire(self, cle: str) -> list[object]:
        """Les arguments d'`examiner`, pour ce programme."""
        programme = self.correction.a_verifier()[cle]
        return arguments_pour(programme.dossier, programme.contenus())

    def lire_un_pdf(self, cle: str) -> object:
        fichier = self.correction.a_lire().get(cle)
        return lire_le_pdf(fichier.lire()) if fichier else self.correction.memoire.get(cle)

    def retenir(self, cle: str, resultat: object) -> None:
        """None fait oublier le résultat."""
        self.correction.memoire.pop(cle, None)
        if resultat is not None:
            self.correction.memoire[cle] = resultat

    def document(self, chemin: str, saisies: Saisies) -> dict[str, str]:
        """Le `titre` et le `corps` d'une page, ou les `octets` d'un rapport."""
        contenu = Documents(self.correction, self._groupes(saisies)).contenus[chemin]()
        return contenu._asdict() if isinstance(contenu, Page) else {"octets": en_base64(contenu)}

    def copier(self, cle: str, saisies: Saisies) -> dict[str, object]:
        """Ce que changerait le don de cette saisie à toute son équipe."""
        groupes = self._groupes(saisies)
        donneur = next(groupe for groupe in groupes if groupe.rendu.cle == cle)
        membres = par_equipe(groupes)[donneur.equipe]
        return _changer(membres, {g.rendu.cle: g.saisie.recevoir(donneur.saisie) for g in membres})

    def relire(self, depot: str, saisies: Saisies) -> dict[str, object]:
        """Ce que changerait cette feuille. Une case vide n'y efface rien."""
        groupes = self._groupes(saisies)
        if not groupes:
            raise ErreurBataille("déposez d'abord les rendus : la feuille n'a que leurs notes")
        tapees = {groupe.rendu.cle: groupe.saisie for groupe in groupes}
        contenu, _nom = self.feuilles[depot]
        lues = feuille.relire(contenu, self.correction.rendus, tapees, feuille.ecrire(groupes))
        etendues, _a_part = feuille.etendre(self.correction.groupes(lues.saisies), tapees)
        completes = {
            g.rendu.cle: Saisie(*(lu or tape for lu, tape in zip(etendues[g.rendu.cle], g.saisie)))
            for g in groupes
        }
        return {**_changer(groupes, completes), "inconnus": lues.inconnus}

    def exporter(self, nom: str, saisies: Saisies) -> dict[str, object]:
        """Les `octets` de ce fichier, et les `avertissements` à montrer."""
        groupes = self._groupes(saisies)
        documents = Documents(self.correction, groupes)
        avertissements: list[str] = []
        if nom == FEUILLE:
            contenu = feuille.ecrire(groupes)
        elif nom == "correction.zip":
            with ZipFile(flux := io.BytesIO(), "w", ZIP_DEFLATED) as archive:
                for chemin, octets in fichiers(documents):
                    archive.writestr(chemin, octets)
            contenu = flux.getvalue()
        elif self.moodle:
            liens = documents.liens
            retours = {g.rendu.cle: documents.en_fichier(liens[g.nom].retour) for g in groupes}
            envoi, avertissements = self.moodle.remplir(groupes, retours)
            contenu = envoi[nom]
        else:
            raise ErreurBataille("déposez d'abord la feuille d'évaluation exportée de Moodle")
        return {"octets": en_base64(contenu), "avertissements": avertissements}

    def _groupes(self, saisies: Saisies) -> list[Groupe]:
        return self.correction.groupes({cle: Saisie(**champs) for cle, champs in saisies.items()})


def _somme(depot: Path) -> str:
    """La même pour deux dépôts des mêmes fichiers."""
    somme = sha256()
    for fichier in filter(Path.is_file, sorted(depot.rglob("*"))):
        somme.update(ascii(fichier.relative_to(depot).parts).encode())
        somme.update(fichier.read_bytes())
    return somme.hexdigest()[:16]


def _changer(groupes: Sequence[Groupe], saisies: Mapping[str, Saisie]) -> dict[str, object]:
    """Les `saisies` qui changent, et le nom de ceux dont un texte déjà tapé serait `remplace`."""
    changes = [(g, saisies[g.rendu.cle]) for g in groupes if saisies[g.rendu.cle] != g.saisie]
    remplaces = [
        groupe.nom
        for groupe, neuve in changes
        if groupe.saisie.note not in ("", neuve.note)
        or groupe.saisie.commentaire.strip() not in neuve.commentaire
    ]
    return {"saisies": {g.rendu.cle: s._asdict() for g, s in changes}, "remplaces": remplaces}
