"""correction.csv : une ligne par rendu, que le professeur complète et que l'on relit."""

from __future__ import annotations

import re
from collections.abc import Iterable, Mapping, Sequence
from typing import Dict, NamedTuple

from ..arbitre.vue_html import EXIGENCES, VERDICTS
from ..coeur.erreurs import ErreurBataille
from ..outils.francais import inoffensif, lignes_inoffensives, sans_accents
from ..outils.lecteur import decoder
from . import libelles, tableur
from .archives import FEUILLE
from .attribution import Rendu
from .correction import Groupe, par_equipe
from .equipes import Saisie
from .noms import se_ressemblent

_CELLULE_MAX = 2000  # caractères, hors celles du professeur
_POUR_L_EQUIPE = re.compile(r"(?i)\s*[ée]quipe\s*:\s*")
Ligne = Dict[str, str]


class Relecture(NamedTuple):
    saisies: dict[str, Saisie]  # par clé de rendu
    # Ce que la feuille contient d'autre, et qu'une nouvelle n'aura pas :
    inconnus: Sequence[str] = ()  # des lignes sans rendu
    retouchee: bool = False  # des colonnes en plus, ou des cases changées


def ecrire(groupes: Iterable[Groupe]) -> bytes:
    """La feuille, où les membres d'une équipe se suivent."""
    lignes = [_ligne(groupe) for membres in par_equipe(groupes).values() for groupe in membres]
    return tableur.ecrire([list(lignes[0]), *(list(ligne.values()) for ligne in lignes)], ";")


def est_la_feuille(titres: Iterable[str]) -> bool:
    return {"groupe", "constats"} <= set(map(_cle, titres))


def a_des_saisies(contenu: bytes) -> bool:
    """Vrai si ce fichier ressemble à la feuille, même abîmée, et peut donc porter des notes."""
    return bool(re.search(r"(?i)\bcommentaire\b", decoder(contenu)))


def relire(
    contenu: bytes, rendus: Sequence[Rendu], saisies: Mapping[str, Saisie], ecrite: bytes
) -> Relecture:
    """Ces saisies, une fois relue la feuille. `ecrite` est celle que le professeur avait reçue."""
    avant = {rendu.cle: li for li in _lire(ecrite) if (rendu := _rendu_de(li, rendus))}
    relues: dict[str, Saisie] = {}
    inconnus, retouchee = [], False
    for ligne in _lire(contenu):
        rendu = _rendu_de(ligne, rendus)
        if not rendu:
            inconnus.append(ligne["groupe"] or "une ligne sans nom")
            continue
        origine = avant.get(rendu.cle, {})
        saisie = _saisie(ligne, origine, saisies.get(rendu.cle, Saisie()))
        if relues.setdefault(rendu.cle, saisie) != saisie:
            raise ErreurBataille(f"dans {FEUILLE}, « {rendu.nom} » a deux lignes : gardez-en une")
        for titre in ligne.keys() - Saisie._fields:
            ecrit = origine.get(titre, "")
            retouchee |= ligne[titre] not in (
                ecrit,
                ecrit.encode("cp1252", "replace").decode("cp1252"),
            )
    return Relecture({**saisies, **relues}, inconnus, retouchee)


def etendre(
    groupes: Sequence[Groupe], avant: Mapping[str, Saisie]
) -> tuple[dict[str, Saisie], list[str]]:
    """Les saisies, une fois donnée à toute l'équipe chaque case qui commence par « équipe : », et
    le nom de ceux qui gardent leur propre note. Celle qu'ils avaient en commun `avant` change."""
    saisies, a_part = {}, []
    for membres in par_equipe(groupes).values():
        notes, commentaires = zip(*(groupe.saisie[:2] for groupe in membres))
        communes = set(_communes(notes))
        if len(communes) > 1:
            raise ErreurBataille(f"dans {FEUILLE}, l'équipe de {membres[0].nom} a deux notes")
        commune = Saisie("".join(communes), "\n".join(_communes(commentaires)))
        donneurs = [groupe.rendu.cle for groupe in membres if _communes([groupe.saisie.note])]
        remplacees = {avant[cle].note for cle in donneurs if cle in avant}
        for groupe in membres:
            sienne = Saisie(*("" if _POUR_L_EQUIPE.match(c) else c for c in groupe.saisie))
            if sienne.note in remplacees:
                sienne = sienne._replace(note="")
            etendue = commune.recevoir(sienne) if any(commune) else sienne
            saisies[groupe.rendu.cle] = etendue._replace(equipe=sienne.equipe)
            a_part += [groupe.nom] * (commune.note not in ("", etendue.note))
    return saisies, a_part


def _communes(cases: Iterable[str]) -> list[str]:
    return [case[debut.end() :] for case in cases if (debut := _POUR_L_EQUIPE.match(case))]


def _ligne(groupe: Groupe) -> Mapping[str, str | int]:
    enonce = groupe.programme.enonce if groupe.programme else {}
    pages = [rapport.lu.pages for rapport in groupe.rapports if rapport.lu.pages is not None]
    note = inoffensif(groupe.saisie.note.strip())
    return {
        "Groupe": _texte([groupe.nom]),
        "Programme": VERDICTS[libelles.verdict(groupe)],
        "Fautes": len(groupe.programme.fautes) if groupe.programme else "",
        "Constats": _texte(libelles.constats(groupe)),
        **{
            titre: {True: "oui", False: "non", None: ""}[enonce.get(cle)]
            for cle, titre in EXIGENCES.items()
        },
        "Rapports": len(groupe.rapports),
        "Pages du plus long": max(pages) if pages else "",
        "Détail des rapports": _texte(f"{r.nom} : {libelles.etat(r)}" for r in groupe.rapports),
        "À comparer avec": _texte(
            filter(None, [groupe.doute, *map(libelles.proche, groupe.proches)])
        ),
        "Identifiant": groupe.rendu.identifiant or "",
        "Équipe": groupe.equipe,
        "Étape": (groupe.programme and groupe.programme.etape) or "",
        "Note": note if re.fullmatch(r"\d+([.,]\d+)?", note) else tableur.proteger(note),
        "Commentaire": tableur.proteger(
            lignes_inoffensives(groupe.saisie.commentaire.strip().expandtabs())
        ),
    }


def _texte(morceaux: Iterable[str]) -> str:
    return tableur.proteger(inoffensif(" | ".join(morceaux))[:_CELLULE_MAX])


def _lire(contenu: bytes) -> list[Ligne]:
    titres, *lignes = tableur.lire(contenu, FEUILLE)
    cles = [_cle(titre) or f"colonne {rang}" for rang, titre in enumerate(titres)]
    if "groupe" not in cles:
        raise ErreurBataille(f"{FEUILLE} n'a pas de colonne « Groupe » à sa première ligne")
    if any(re.fullmatch(r"..?quipe", cle) and cle != "equipe" for cle in cles):
        raise ErreurBataille(f"les accents de {FEUILLE} sont abîmés : enregistrez-la en CSV UTF-8")
    if len(set(cles)) < len(cles):
        raise ErreurBataille(f"{FEUILLE} a deux colonnes du même titre : renommez-en une")
    return [{cle: _case(cle, case) for cle, case in zip(cles, ligne)} for ligne in lignes]


def _case(colonne: str, texte: str) -> str:
    """Ce qu'elle contient, sans les décimales qu'un tableur peut ajouter à un numéro."""
    texte = tableur.sans_protection(texte.strip())
    return re.sub(r"[.,]0+$", "", texte) if colonne in ("identifiant", "equipe") else texte


def _cle(texte: str) -> str:
    return " ".join(sans_accents(texte).lower().split())


def _rendu_de(ligne: Ligne, rendus: Sequence[Rendu]) -> Rendu | None:
    """Celui de ce numéro ou, sans numéro, de ce nom. Excel change en « ? » une lettre rare."""
    nom, numero = ligne["groupe"], ligne.get("identifiant")
    du_numero = [rendu for rendu in rendus if numero and rendu.identifiant == numero]
    if len(du_numero) == 1 and se_ressemblent(du_numero[0].nom, nom):
        return du_numero[0]
    possibles = du_numero if numero else rendus
    motif = re.compile(".".join(map(re.escape, nom.split("?"))))
    trouves = [rendu for rendu in possibles if motif.fullmatch(inoffensif(rendu.nom))]
    return trouves[0] if len(trouves) == 1 else None


def _saisie(ligne: Ligne, origine: Ligne, ancienne: Saisie) -> Saisie:
    equipe = ligne.get("equipe", "")
    inchangee = "equipe" not in ligne or equipe == origine.get("equipe", equipe)
    saisie = Saisie(
        ligne.get("note", ancienne.note),
        ligne.get("commentaire", ancienne.commentaire),
        ancienne.equipe if inchangee else equipe,
    )
    if saisie.equipe and saisie.numero is None:
        cause = f"l'équipe de {ligne['groupe']} doit être un numéro, et non « {equipe} »"
        raise ErreurBataille(f"dans {FEUILLE}, {cause}")
    return saisie
