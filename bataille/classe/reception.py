"""Faire entrer des rendus dans une classe. Celui qu'elle a déjà vu ne change rien ; celui que seul
un nom relie à un autre rendu, ou à une note, demande une réponse du professeur."""

from __future__ import annotations

from collections.abc import Container, Iterable, Sequence
from hashlib import sha256

from ..coeur.erreurs import ErreurBataille
from ..devoir.squelette import modules_fournis
from ..outils.francais import de_qui, lister
from ..outils.lecteur import MEGAOCTET
from .archives import PROGRAMMES, RAPPORTS, Fichier, distinguer
from .attribution import destinataires, donner, eleve_du_numero
from .classe import Classe, Eleve, Rendu
from .decisions import mettre_en_ordre
from .fiche_du_groupe import ecrire_la_fiche
from .noms import est_anonyme, meme_nom, se_ressemblent
from .partenaires import Partenaires
from .programmes import epurer, est_du_sujet, signer_le_texte, texte_de, textes_de_depart
from .questions import AJOUTER, D_AUTRES, LES_MEMES, REMPLACER, Question, citer_des_noms
from .sans_liste import noms_de_ses_eleves, trouver_ses_eleves
from .tri.dossiers import SANS_NOM, Tri
from .tri.sources import EN_VRAC, RENDUS_MAX, Source, depasse_les_limites, trier
from .tri.vrac import Fournis
from .versions import DISPARU, est_evalue, remplacer, versions_d_ailleurs

EN_DOUBLE = "le même zip a été rendu deux fois"


def fournir(classe: Classe, fichiers: Iterable[Fichier]) -> None:
    """Ajoute ce que le professeur avait donné aux élèves."""
    utiles = [
        fichier
        for fichier in fichiers
        if fichier.nom and (fichier.extension in PROGRAMMES or fichier.taille <= MEGAOCTET)
    ]
    nouveaux = classe.garder(fichier for fichier in utiles if not est_du_sujet(fichier))
    changer_les_fournis(classe, {f.adresse: f for f in [*classe.fournis, *nouveaux]}.values())


def nom_de_la_classe(classe: Classe, sources: Sequence[Source]) -> str:
    """Le sien ou, à défaut, celui du zip ou du dossier qui a apporté plus d'un élève."""
    for source in sources:
        venus = [rendu for rendu in classe.rendus_actifs if rendu.source == source.chemin]
        est_une_classe = len(venus) > 1 or any(rendu.prefixe for rendu in venus)
        if est_une_classe and source.nom != EN_VRAC:
            return classe.nom or source.nom
    return classe.nom


def changer_les_fournis(classe: Classe, fournis: Iterable[Fichier]) -> None:
    classe.fournis = list(fournis)
    for rendu in classe.rendus_actifs:
        rendu.texte = signer_le_texte(rendu, classe)
    mettre_en_ordre(classe)


class Reception:
    """Après une `Question` ou une autre erreur, la classe est à moitié changée : on la jette."""

    def __init__(self, classe: Classe, reponse: str = "", attribues: Container[str] = ()) -> None:
        """`attribues` : les noms des rendus que le professeur va attribuer lui-même."""
        self.classe, self.reponse, self.attribues = classe, reponse, attribues
        self.avis: list[str] = []
        self.nouveaux: list[Rendu] = []
        self._douteux: list[str] = []  # seul un nom les relie à un rendu, ou à une note
        self._deja_la = set(classe.rendus_actifs)
        self._deja_vus = set(classe.rendus)
        self._recus = self._reconnus = 0
        self._presents: set[Rendu] = set()  # dans la source en cours

    def recevoir(self, sources: Sequence[Source]) -> None:
        attendus, anciens = self._attendus(), self._ont_rendu()
        for source in sources:
            self._recevoir(source, seule=len(sources) == 1)
        if len(self.classe.rendus_actifs) > RENDUS_MAX:
            raise ErreurBataille(f"trop de rendus : la limite est de {RENDUS_MAX} par classe")
        self._reconnus += sum(not attendus.isdisjoint(rendu.eleves) for rendu in self.nouveaux)
        self._reconnus += self._rejoignent_un_partenaire(anciens)
        autre_classe = bool(self._deja_la) and self._recus > 1 and not self._reconnus
        if self._douteux:
            raise Question(
                f"la classe a déjà un rendu ou une note pour {citer_des_noms(self._douteux)}, "
                "et seul le nom dit que ce sont les mêmes élèves",
                {**LES_MEMES, **D_AUTRES},
                autre_classe,
            )
        if autre_classe and not self.reponse:
            donnees = lister([f"« {source.nom} »" for source in sources])
            raise Question(f"aucun rendu de {donnees} n'est connu de la classe", D_AUTRES, True)

    def _attendus(self) -> set[int]:
        """Les élèves de la liste qui n'ont rien rendu, si c'est bien la liste de ces rendus."""
        inscrits = {eleve.numero for eleve in self.classe.inscrits}
        servis = self._ont_rendu()
        return inscrits - servis if inscrits & servis else set()

    def _ont_rendu(self) -> set[int]:
        return {numero for rendu in self.classe.rendus_actifs for numero in rendu.eleves}

    def _rejoignent_un_partenaire(self, anciens: set[int]) -> bool:
        """Vrai si une fiche lie un nouveau venu à l'un de ces élèves."""
        partenaires = Partenaires(self.classe)
        venus = [eleve for rendu in self.nouveaux for eleve in self.classe.eleves_de(rendu)]
        return any(lie.numero in anciens for venu in venus for lie in partenaires.de(venu))

    def _recevoir(self, source: Source, seule: bool) -> None:
        classe = self.classe
        tri = trier(source, _fournis(classe), classe.eleves)
        if seule and not tri.rendus and not any(e.ecarte == SANS_NOM for e in tri.ecartes):
            raise ErreurBataille(_expliquer_le_vide(source, tri.ecartes))
        if tri.fournis:
            fournir(classe, tri.fournis)
        self._recus += len(tri.rendus)
        self._presents = set()
        self._faire_entrer(tri, source)
        if source.entiere:
            self._oter_les_disparus(source)
        mettre_en_ordre(classe)

    def _faire_entrer(self, tri: Tri, source: Source) -> None:
        """Reconnaît ceux que la classe a déjà, puis place les autres."""
        origines: set[str] = set()
        inconnus = []
        for rendu in [*tri.rendus, *tri.ecartes]:
            rendu.origine = rendu.prefixe or distinguer(f"{source.chemin}/{rendu.nom}", origines)
            self._enregistrer(rendu, source, tri.restes.get(rendu, []))
            if not self._est_un_doublon(rendu) and (connu := self._deja_recu(rendu)):
                self._reconnaitre(connu, rendu)
            else:
                inconnus.append(rendu)
        for rendu in sorted(inconnus, key=lambda r: (r.prefixe, r.date if r.prefixe else [])):
            if self._est_un_doublon(rendu):
                self._ecarter_le_doublon(rendu)
            else:
                self._placer(rendu)
                self._presents.add(rendu)

    def _est_un_doublon(self, rendu: Rendu) -> bool:
        """Vrai si la source en cours a déjà apporté ce zip et sa fiche, sous le même nom."""
        pareils = [present for present in self._presents if present.signature == rendu.signature]
        return bool(rendu.fiches) and any(_ont_le_meme_nom(pareil, rendu) for pareil in pareils)

    def _ecarter_le_doublon(self, rendu: Rendu) -> None:
        """C'est peut-être un partenaire qui l'a rendu : le professeur peut le lui attribuer."""
        nom = f"Copie du zip {de_qui(rendu.nom)}"
        connus = [r for r in self.classe.rendus if (r.nom, r.signature) == (nom, rendu.signature)]
        if not connus:
            self.avis.append(f"Le zip {de_qui(rendu.nom)} est là deux fois : l'un est mis de côté.")
            rendu.nom, rendu.origine, rendu.ecarte = nom, f"{rendu.source}/{nom}", EN_DOUBLE
            self._placer(rendu)
        self._presents.update(connus or [rendu])

    def _enregistrer(self, rendu: Rendu, source: Source, restes: Sequence[Fichier]) -> None:
        """Copie ses fichiers dans la classe, et note d'où et de quand il est.

        Ses `restes` comptent dans sa signature : elle ne dépend pas des élèves que l'on connaît.
        """
        rendu.source = source.chemin
        rendu.date = [max((fichier.date for fichier in rendu.fichiers), default=0), source.date]
        inutile = rendu.ecarte and not rendu.contient(*PROGRAMMES, *RAPPORTS)
        if inutile or depasse_les_limites(rendu.fichiers):
            rendu.fichiers = list(map(self.classe.relier, rendu.fichiers))
        else:
            rendu.fichiers = self.classe.garder(rendu.fichiers)
        recus = [*rendu.fichiers, *self.classe.garder(restes)]
        contenus = sorted((f.nom, f.somme, f.taille) for f in recus if f.nom)
        recu = [contenus, rendu.douteux, *map(ecrire_la_fiche, rendu.fiches.values())]
        rendu.signature = sha256(ascii(recu).encode()).hexdigest()[:16]

    def _deja_recu(self, rendu: Rendu) -> Rendu | None:
        """Le même travail du même élève, fût-il remplacé ou mis de côté depuis."""
        rendus = self.classe.rendus
        sur_place = [r for r in rendus if (r.source, r.origine) == (rendu.source, rendu.origine)]
        if sur_place and sur_place[-1].signature == rendu.signature:
            return sur_place[-1]
        if sur_place and not sur_place[-1].ecarte:
            return None  # il a changé dans sa source, peut-être pour revenir à un ancien état
        return self._recu_d_ailleurs(rendu)

    def _recu_d_ailleurs(self, rendu: Rendu) -> Rendu | None:
        """Les mêmes fichiers, sous le même numéro de Moodle ou le même nom."""
        pareils = [r for r in self.classe.rendus if r.signature == rendu.signature]
        if du_numero := [pareil for pareil in pareils if _ont_le_meme_numero(pareil, rendu)]:
            dernier = max(du_numero, key=lambda pareil: (not pareil.ecarte, pareil.date))
            return None if self._est_redepose(dernier, rendu) else dernier
        for pareil in pareils:
            # Avec sa fiche, c'est le même zip deux fois, et non celui d'un homonyme.
            if (rendu.fiches or pareil not in self._presents) and _ont_le_meme_nom(pareil, rendu):
                return pareil
        return None

    def _est_redepose(self, connu: Rendu, rendu: Rendu) -> bool:
        """Vrai si l'élève a déposé autre chose dans Moodle, puis est revenu à ce travail."""
        return connu.remplace and any(
            connu.date[:1] < actif.date[:1] < rendu.date[:1]
            for actif in self.classe.rendus_actifs
            if _ont_le_meme_numero(actif, rendu)
        )

    def _reconnaitre(self, connu: Rendu, rendu: Rendu) -> None:
        self._presents.add(connu)
        self._reconnus += connu in self._deja_vus and not rendu.ecarte
        if connu.ecarte == DISPARU:
            connu.ecarte = rendu.ecarte
            self._lui_trouver_un_eleve(connu, noms_de_ses_eleves(connu))
        dans_un_zip = bool(rendu.date[1])  # dans un dossier, c'est parfois la date d'une copie
        if rendu.prefixe and dans_un_zip and connu.date[:1] < rendu.date[:1]:
            connu.date = rendu.date
        if rendu.prefixe and not est_anonyme(rendu.nom):
            if est_anonyme(connu.nom):
                connu.nom = self._nom_libre(rendu.nom)
            connu.identifiant, connu.prefixe = rendu.identifiant, rendu.prefixe
            self._completer_l_eleve(connu)

    def _placer(self, rendu: Rendu) -> None:
        classe = self.classe
        rendu.numero = classe.nouveau_numero()
        if rendu.ecarte:
            classe.rendus.append(rendu)
            return
        rendu.texte = signer_le_texte(rendu, classe)
        du_numero = [r for r in classe.rendus_actifs if _ont_le_meme_numero(r, rendu)]
        if du_numero:
            self._reconnus += du_numero[0] in self._deja_la
            self._remplacer(du_numero[0], rendu)
            return
        designation = destinataires(classe, rendu)
        eleves = self._sans_rendu_ici(designation.eleves) if designation.sure else []
        ancien = self._precedent(rendu, eleves, designation.ambigue)
        reponse = REMPLACER
        if self._est_douteux(rendu, ancien, eleves):
            reponse = AJOUTER if rendu.nom in self.attribues else self.reponse
            classe.decisions += 1
        if not reponse:
            self._douteux.append(rendu.nom)
        elif ancien and reponse == REMPLACER:
            self._reconnus += ancien in self._deja_la and ancien.origine == rendu.origine
            self._remplacer(ancien, rendu)
        else:
            self._ajouter(rendu, a_part=reponse == AJOUTER)

    def _sans_rendu_ici(self, eleves: Sequence[Eleve]) -> list[Eleve]:
        """Deux rendus d'une même source ne sont pas deux versions d'un seul."""
        servis = {numero for rendu in self._presents for numero in rendu.eleves}
        return [eleve for eleve in eleves if eleve.numero not in servis]

    def _precedent(self, rendu: Rendu, eleves: Sequence[Eleve], ambigu: bool) -> Rendu | None:
        """Le rendu dont celui-ci est peut-être une nouvelle version."""
        actifs = [actif for actif in self.classe.rendus_actifs if actif not in self._presents]
        for actif in actifs:
            if actif.origine == rendu.origine:
                return actif
        numeros = {eleve.numero for eleve in eleves}
        possibles = [
            actif
            for actif in actifs
            if numeros.intersection(actif.eleves) or _ont_le_meme_nom(actif, rendu)
        ]
        possibles.sort(key=lambda actif: actif.a_du_code != rendu.a_du_code)
        return possibles[0] if possibles and not ambigu else None

    def _est_douteux(self, rendu: Rendu, ancien: Rendu | None, eleves: Sequence[Eleve]) -> bool:
        """Vrai si, sur la foi d'un nom, il prendrait une note ou la place d'un autre travail."""
        if eleve_du_numero(self.classe, rendu, eleves):
            return False
        if ancien and ancien.signature == rendu.signature:
            return False
        concernes = [*eleves, *map(self.classe.eleve, ancien.participants if ancien else ())]
        if any(map(self.classe.est_evalue, concernes)):
            return True
        return ancien is not None and _remplacerait_un_autre_travail(rendu, ancien)

    def _remplacer(self, ancien: Rendu, nouveau: Rendu) -> None:
        if avis := remplacer(self.classe, ancien, nouveau):
            self.avis.append(avis)
        self._completer_l_eleve(nouveau)

    def _ajouter(self, rendu: Rendu, a_part: bool) -> None:
        """`a_part` : il n'est pas à l'élève dont il porte le nom."""
        noms = noms_de_ses_eleves(rendu)
        rendu.nom = self._nom_libre(rendu.nom)
        self.classe.rendus.append(rendu)
        self.nouveaux.append(rendu)
        if a_part and (self.classe.a_une_liste or not noms):
            rendu.decide = True
        elif a_part:
            donner(self.classe, rendu, [self.classe.ajouter_un_eleve(nom) for nom in noms])
        else:
            self._lui_trouver_un_eleve(rendu, noms)

    def _lui_trouver_un_eleve(self, rendu: Rendu, noms: Sequence[str]) -> None:
        """Sans liste, un rendu fait un élève de chacun de ces noms, à moins d'un doute."""
        if self.classe.a_une_liste or rendu.eleves or rendu.ecarte:
            return
        libres = self._sans_rendu_ici(self.classe.eleves)
        du_numero = eleve_du_numero(self.classe, rendu, libres)
        eleves = [du_numero] if du_numero else trouver_ses_eleves(self.classe, rendu, noms, libres)
        donner(self.classe, rendu, eleves)

    def _completer_l_eleve(self, rendu: Rendu) -> None:
        """Moodle vient peut-être de donner son numéro, ou de lever son anonymat."""
        if len(rendu.eleves) == 1 and not rendu.ecarte:
            eleve = self.classe.eleve(rendu.eleves[0])
            if est_anonyme(eleve.nom) and rendu.identifiant == eleve.identifiant:
                eleve.nom = rendu.nom
            donner(self.classe, rendu, [eleve])

    def _nom_libre(self, nom: str) -> str:
        pris = {rendu.nom.lower() for rendu in self.classe.rendus_actifs}
        return distinguer(nom.strip() or "sans nom", pris)

    def _oter_les_disparus(self, source: Source) -> None:
        """Ce qui a quitté un dossier quitte la liste, sauf si le professeur s'en est occupé."""
        for rendu in list(self.classe.rendus):
            if rendu.source != source.chemin or rendu in self._presents:
                continue
            if rendu.prefixe or rendu.decide or rendu.nom in self._douteux:
                continue
            self._oter(rendu)

    def _oter(self, rendu: Rendu) -> None:
        classe = self.classe
        if rendu.ecarte and not rendu.remplace and rendu.ecarte != DISPARU:
            classe.rendus.remove(rendu)
        elif not (rendu.ecarte or est_evalue(classe, rendu) or versions_d_ailleurs(classe, rendu)):
            rendu.ecarte = DISPARU


def _fournis(classe: Classe) -> Fournis:
    modules = {epurer(module.code) for module in modules_fournis(classe.devoir)}
    donnes = {epurer(texte_de(fichier)) for fichier in classe.fournis}
    de_depart = {epurer(texte) for texte in textes_de_depart(classe.devoir)}
    return Fournis(modules | donnes, modules, de_depart)


def _ont_le_meme_numero(un: Rendu, autre: Rendu) -> bool:
    if not un.identifiant or un.identifiant != autre.identifiant:
        return False
    return un.prefixe == autre.prefixe or se_ressemblent(un.nom, autre.nom)


def _ont_le_meme_nom(un: Rendu, autre: Rendu) -> bool:
    """Faux pour des homonymes que Moodle distingue."""
    return not (un.identifiant and autre.identifiant) and meme_nom(un.nom, autre.nom)


def _remplacerait_un_autre_travail(rendu: Rendu, ancien: Rendu) -> bool:
    if ancien.origine == rendu.origine:
        return False
    if rendu.identifiant and not ancien.identifiant:  # un retard, déposé depuis dans Moodle
        return False
    return (ancien.a_du_code and rendu.a_du_code) or bool(ancien.rapports and rendu.rapports)


def _expliquer_le_vide(source: Source, ecartes: Sequence[Rendu]) -> str:
    lieu = "ces fichiers" if source.nom == EN_VRAC else f"« {source.nom} »"
    if ecartes:
        cause = f"« {ecartes[0].nom} » est mis de côté : {ecartes[0].ecarte}"
        return f"aucun rendu dans {lieu} ; {cause}"
    return f"aucun rendu dans {lieu} : ni .py, ni .ipynb, ni .zip, ni .pdf"
