"""Dans quel rendu va chaque fichier. Aucun n'est oublié : il est dans un rendu, ou mis de côté.

1. Un nom donné par Moodle désigne son auteur.
2. Un dossier ou un zip est un rendu s'il a le projet d'un élève à sa racine ; sinon aussi, à moins
   de contenir les travaux de plusieurs personnes.
3. À plat, un programme prend ce qu'il importe et ce qui porte le même nom d'élève.
4. Si un fichier peut être à deux personnes, aucune n'est jugée.
"""

from __future__ import annotations

import os
import re
from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, field, replace

from ...coeur.erreurs import ErreurBataille
from ...outils.francais import nombre
from ..archives import AUTRES_ARCHIVES, PROGRAMMES, RAPPORTS, Fichier, sans_zip
from ..classe import Rendu
from ..noms import COPIE, auteur, cles
from ..programmes import est_du_sujet, texte_de
from . import capytale
from .fiches import fiche_dans, fiche_du_projet
from .projets import est_a_un_seul_eleve
from .vrac import RIEN_DE_FOURNI, Fournis, Lot, repartir

A_PLAT_MAX = 1000
SANS_NOM = "son nom ne dit pas à qui il est"
DE_CAPYTALE = "il est de Capytale"
_ARCHIVES = (".zip", *AUTRES_ARCHIVES)  # un zip qui reste un fichier ne s'est pas ouvert
_QUE_FAIRE = (
    "Rangez les fichiers de chacun dans un dossier à son nom ou, si ce fichier est de vous, "
    "donnez-le comme code fourni ; puis redonnez les rendus."
)

# Voir mod/assign/classes/downloader.php, dans Moodle : rien n'est traduit, le groupe par défaut
# n'a pas de numéro, et sans l'option des dossiers le nom du fichier vient à la suite.
MOODLE = re.compile(
    r"(?P<prefixe>(?P<nom>.*?)(?:_(?P<numero>\d+))?)_assignsubmission_[a-z]+_?(?P<suite>.*)", re.S
)


@dataclass
class Tri:
    rendus: list[Rendu] = field(default_factory=list)
    ecartes: list[Rendu] = field(default_factory=list)  # un par fichier, qui lui donne son nom
    fournis: list[Fichier] = field(default_factory=list)  # ceux du professeur, joints aux copies
    restes: dict[Rendu, list[Fichier]] = field(default_factory=dict)  # ôtés de chaque rendu

    def ajouter(self, autre: Tri, dossier: str) -> None:
        """Ajoute le tri d'un sous-dossier."""
        self.rendus += autre.rendus
        self.fournis += autre.fournis
        for ecarte in autre.ecartes:
            self.ecartes.append(replace(ecarte, nom=f"{dossier}/{ecarte.nom}".lstrip("/")))


def trier_les_fichiers(fichiers: list[Fichier], nom: str, fournis: Fournis = RIEN_DE_FOURNI) -> Tri:
    """`nom` est celui de l'ensemble, qui sert s'il n'est qu'un rendu."""
    deposes, autres = _depots_de_moodle(fichiers)
    if not deposes and fiche_du_projet(autres) and est_a_un_seul_eleve(autres, fournis):
        return Tri([Rendu(nom, autres)])
    if not deposes:
        return _Dossier(autres, fournis).ouvert(nom)
    tri = Tri(list(deposes.values()))
    for classe in sorted({(), *(parents for parents, _ in deposes)}, key=len, reverse=True):
        siens = [f.descendre(len(classe)) for f in autres if f.chemin[: len(classe)] == classe]
        autres = [f for f in autres if f.chemin[: len(classe)] != classe]
        tri.ajouter(_Dossier(siens, fournis).tri, "/".join(classe))
    return tri


def _depots_de_moodle(
    fichiers: list[Fichier],
) -> tuple[dict[tuple[tuple[str, ...], str], Rendu], list[Fichier]]:
    """Les rendus que Moodle a nommés, par dossier parent et préfixe ; puis les autres fichiers."""
    deposes: dict[tuple[tuple[str, ...], str], Rendu] = {}
    autres = []
    for fichier in fichiers:
        for rang, morceau in enumerate(fichier.chemin):
            if moodle := MOODLE.fullmatch(morceau):
                anonyme = moodle["nom"] == "Participant" and moodle["numero"]
                son_nom = f"Participant {anonyme}" if anonyme else moodle["nom"]
                neuf = Rendu(son_nom, [], identifiant=moodle["numero"], prefixe=moodle["prefixe"])
                rendu = deposes.setdefault((fichier.chemin[:rang], moodle["prefixe"]), neuf)
                chemin = (*filter(None, [moodle["suite"]]), *fichier.chemin[rang + 1 :])
                rendu.fichiers.append(fichier._replace(chemin=chemin or fichier.chemin[-1:]))
                break
        else:
            autres.append(fichier)
    return deposes, autres


class _Dossier:
    """Ce qu'il contient, trié comme si c'était une classe."""

    def __init__(self, fichiers: list[Fichier], fournis: Fournis) -> None:
        self.fichiers, self.fournis, self.tri = fichiers, fournis, Tri()
        self.signes: list[tuple[frozenset[str], Rendu]] = []  # chaque rendu, après son auteur
        self.jeux: list[frozenset[str]] = []  # les auteurs de ce qui peut être un jeu entier
        self.personnes = 0  # les sous-dossiers sans programme qui sont à quelqu'un
        self.melange = False  # il y a là une classe, ou deux versions d'un programme
        self.d_un_eleve = est_a_un_seul_eleve(fichiers, fournis)
        if capytale.inventaire(fichiers):
            fichiers = self._prendre_les_copies(fichiers)
        entrees = self._par_entree(fichiers)
        lots = repartir(entrees, fournis)
        restent = self._prendre_les_lots(lots, entrees)
        for nom in [nom for nom, siens in restent.items() if fournis.est_un_module(siens)]:
            self._ecarter(restent.pop(nom), "il est fourni avec le devoir")
        self._prendre_les_dossiers(restent, code_a_plat=bool(lots))
        # Un rapport fait un rendu ; une image ne peut qu'en rejoindre un.
        for siens in sorted(restent.values(), key=lambda s: not _suffit(s[0])):
            self._joindre(siens)

    def est_une_classe(self) -> bool:
        """Vrai s'il contient les travaux de plusieurs personnes."""
        if self.d_un_eleve:
            return False
        auteurs = set(filter(None, self.jeux))
        if self.melange or len(auteurs) > 1 or len(self.jeux) > 2:
            return True
        return all(self.jeux) and len(auteurs) + self.personnes > 1

    def ouvert(self, nom: str) -> Tri:
        """Ses rendus, ou un seul de ce nom s'il n'y a là que le travail d'un groupe."""
        if self.d_un_eleve:
            return Tri([Rendu(self._nom_du_seul_groupe(nom) or nom, self.fichiers)])
        if self.melange or self.personnes or len(self.jeux) > 1:
            return self.tri
        nom_du_groupe = self._nom_du_seul_groupe(nom)
        return self.tri if nom_du_groupe is None else Tri([Rendu(nom_du_groupe, self.fichiers)])

    def _nom_du_seul_groupe(self, nom: str) -> str | None:
        """None si le code n'est pas celui d'un seul groupe. `nom` est celui du dossier."""
        du_code = [(qui, r) for qui, r in self.signes if any(map(_est_du_code, r.fichiers))]
        if not du_code:
            return None
        if not any(qui or rendu.erreur for qui, rendu in du_code):
            return nom
        _qui, premier = du_code[0]
        if len(self.signes) == 1 and premier.fichiers[0] in self.fichiers:  # il est à plat
            return nom if auteur(nom) else premier.nom
        return None

    def _prendre_les_copies(self, fichiers: list[Fichier]) -> list[Fichier]:
        """Trie un export de Capytale, et rend ce qui reste à trier : les dossiers de ses élèves."""
        self.melange, self.d_un_eleve = True, False
        copies = capytale.copies(fichiers, self.fournis.textes)
        for copie in copies:
            self._prendre(Rendu(_racine(copie), [copie]), _racine(copie))
        autres = [f for f in fichiers if f not in copies and f.chemin != ("rapport.txt",)]
        self._ecarter([f for f in fichiers if f.chemin == ("rapport.txt",)], DE_CAPYTALE)
        if not copies:
            return autres
        self.tri.fournis += autres
        self._ecarter(autres, "vous l'avez joint à l'activité : il sert de code fourni")
        return []

    def _par_entree(self, fichiers: list[Fichier]) -> dict[str, list[Fichier]]:
        """Chacun sous son premier dossier, ou sous son nom. Ceux du sujet sont mis de côté."""
        entrees: dict[str, list[Fichier]] = defaultdict(list)
        for fichier in fichiers:
            if len(fichier.chemin) == 1 and est_du_sujet(fichier):
                self._ecarter([fichier], "il fait partie du sujet")
            elif fichier.chemin[0]:
                entrees[fichier.chemin[0]].append(fichier)
        if len(entrees) > A_PLAT_MAX:
            raise ErreurBataille(f"trop de rendus à trier : la limite est de {nombre(A_PLAT_MAX)}")
        return entrees

    def _prendre_les_lots(
        self, lots: list[Lot], entrees: dict[str, list[Fichier]]
    ) -> dict[str, list[Fichier]]:
        """Rend les entrées qui ne sont dans aucun lot."""
        for lot in lots:
            self._prendre_le_lot(lot, entrees)
        for nom in sorted({nom for lot in lots for nom in lot.disputees}):
            self._ecarter(entrees[nom], "on ne sait pas à qui il est")
        pris = {nom for lot in lots for nom in lot.entrees}
        return {nom: siens for nom, siens in entrees.items() if nom not in pris}

    def _prendre_le_lot(self, lot: Lot, entrees: dict[str, list[Fichier]]) -> None:
        fichiers = [
            fichier if fichier.chemin[1:] else fichier._replace(module=module)
            for nom, module in lot.entrees.items()
            for fichier in entrees[nom]
            if nom not in lot.disputees
        ]
        erreur = f"{lot.doute}. {_QUE_FAIRE}" if lot.doute else None
        self._prendre(Rendu(lot.nom, fichiers, erreur, douteux=bool(erreur)), lot.auteur)
        self.melange |= lot.en_double or _a_un_double(lot, entrees)
        if any("random" in texte_de(f) for nom in lot.entrees for f in entrees[nom]):
            self.jeux.append(cles(lot.auteur))

    def _prendre_les_dossiers(self, restent: dict[str, list[Fichier]], code_a_plat: bool) -> None:
        """Ceux qui contiennent du code ou une fiche, et qui sont alors ôtés de `restent`."""
        dossiers = [nom for nom, siens in restent.items() if _est_un_projet(siens)]
        seul = not code_a_plat and len(dossiers) == 1
        for nom in dossiers:
            siens = [fichier.descendre() for fichier in restent.pop(nom)]
            voisins = any(auteur(_racine(s[0])) and s[0].chemin[1:] for s in restent.values())
            fiche = fiche_du_projet(siens)
            if fiche and est_a_un_seul_eleve(siens, self.fournis):
                self._prendre(Rendu(sans_zip(nom), siens), fiche.eleve)
                self.jeux.append(cles(fiche.eleve))
            else:
                self._prendre_le_dossier(nom, siens, seul, voisins)

    def _prendre_le_dossier(
        self, nom: str, fichiers: list[Fichier], seul: bool, voisins: bool
    ) -> None:
        """`seul` : tout le code est là. `voisins` : d'autres dossiers portent un nom d'élève."""
        dossier, titre = _Dossier(fichiers, self.fournis), sans_zip(nom)
        if dossier.est_une_classe():
            tri = dossier.tri
        elif not auteur(nom) or (seul and not voisins):
            tri = dossier.ouvert(titre)
        else:
            tri = Tri([Rendu(titre, fichiers)])
        if len(tri.rendus) > 1:
            self.melange |= seul or dossier.est_une_classe()
        self.jeux.append(cles(auteur(tri.rendus[0].nom if len(tri.rendus) == 1 else nom)))
        for rendu in tri.rendus:
            self.signes.append((cles(auteur(rendu.nom)), rendu))
            if len(tri.rendus) > 1 and not seul:
                rendu.nom = f"{titre}/{rendu.nom}"
        self.tri.ajouter(tri, nom)

    def _joindre(self, fichiers: list[Fichier]) -> None:
        """Un document, ou un dossier sans programme, va au rendu qui porte le même nom."""
        if len(fichiers[0].chemin) == 1:
            self._joindre_le_document(fichiers)
        elif cles(auteur(_racine(fichiers[0]))):
            self._joindre_le_dossier(fichiers)
        else:
            for fichier in fichiers:
                if fichier.nom:
                    self._joindre_le_document([fichier._replace(chemin=(fichier.chemin[-1],))])

    def _rendus_de(self, qui: frozenset[str]) -> list[Rendu]:
        return [rendu for son_auteur, rendu in self.signes if qui and son_auteur == qui]

    def _joindre_le_dossier(self, fichiers: list[Fichier]) -> None:
        """Il ne rejoint qu'un programme : sinon, c'est plus sûrement à quelqu'un d'autre."""
        nom = _racine(fichiers[0])
        siens = [r for r in self._rendus_de(cles(auteur(nom))) if r.contient(*PROGRAMMES)]
        if len(siens) == 1 and not COPIE.search(nom):
            siens[0].fichiers += fichiers
        else:
            self._prendre(Rendu(nom, [fichier.descendre() for fichier in fichiers]), auteur(nom))
            if any(f.extension in RAPPORTS or not f.nom for f in fichiers):
                self.personnes += 1

    def _joindre_le_document(self, fichiers: list[Fichier]) -> None:
        premier, nom = fichiers[0], _racine(fichiers[0])
        qui = cles(auteur(nom))
        siens = self._rendus_de(qui)
        if len(siens) == 1:
            siens[0].fichiers += fichiers
        elif premier.erreur or premier.extension in _ARCHIVES or (qui and _suffit(premier)):
            self._prendre(Rendu(nom, fichiers), auteur(nom))
        elif _suffit(premier):
            self._ecarter(fichiers, SANS_NOM)
        else:
            self._ecarter(fichiers, "ce n'est ni un programme ni un rapport")

    def _prendre(self, rendu: Rendu, son_auteur: str) -> None:
        self.tri.rendus.append(rendu)
        self.signes.append((cles(son_auteur), rendu))

    def _ecarter(self, fichiers: Iterable[Fichier], raison: str) -> None:
        self.tri.ecartes += [Rendu(f.adresse, [f], ecarte=raison) for f in fichiers if f.nom]


def _a_un_double(lot: Lot, entrees: dict[str, list[Fichier]]) -> bool:
    """Vrai pour « main (1).py » à côté d'un autre « main.py » : c'est peut-être un autre élève."""
    principal = entrees[next(iter(lot.entrees))][0]
    racine, extension = os.path.splitext(principal.nom)
    doubles = entrees.get(COPIE.sub("", racine) + extension, [])
    return any(texte_de(double) != texte_de(principal) for double in doubles)


def _est_du_code(fichier: Fichier) -> bool:
    return fichier.extension in (*PROGRAMMES, *_ARCHIVES)


def _est_un_projet(fichiers: list[Fichier]) -> bool:
    """Vrai pour un dossier qui contient du code, ou une fiche."""
    return any(len(f.chemin) > 1 and (_est_du_code(f) or fiche_dans(f)) for f in fichiers)


def _suffit(fichier: Fichier) -> bool:
    """Vrai si ce fichier, ou son dossier, peut être à lui seul le rendu de quelqu'un."""
    return bool(fichier.chemin[1:]) or fichier.extension in (*RAPPORTS, *_ARCHIVES)


def _racine(fichier: Fichier) -> str:
    """Le nom de son premier dossier ou, s'il est à plat, le sien sans l'extension."""
    return sans_zip(fichier.chemin[0]) if fichier.chemin[1:] else os.path.splitext(fichier.nom)[0]
