"""Qui a travaillé avec qui. Un élève n'est placé que lorsque son travail change, et il ne quitte
jamais de lui-même une équipe que le professeur a choisie, notée ou commentée."""

from __future__ import annotations

from collections.abc import Mapping, Sequence

from .classe import Classe, Eleve, Rendu, Saisie
from .noms import NOM_DE_GROUPE
from .partenaires import Partenaires

ELEVES_MAX = 3


def nouvelle_equipe(classe: Classe) -> int:
    """Son numéro, qui n'a jamais servi."""
    numero = max(classe.equipes, default=0) + 1
    classe.equipes[numero] = Saisie()
    return numero


def choisir_l_equipe(classe: Classe, eleve: Eleve, numero: int | None) -> None:
    """None : il retrouvera celle que désigne son travail."""
    eleve.equipe, eleve.equipe_choisie, eleve.liens = numero, numero is not None, []
    if numero is not None:
        classe.equipes.setdefault(numero, Saisie())


def liberer(eleves: Sequence[Eleve]) -> None:
    """Ils seront placés de nouveau, même hors d'une équipe notée ; sauf dans une équipe choisie."""
    for eleve in eleves:
        if not eleve.equipe_choisie:
            eleve.equipe, eleve.liens = None, []


def former_les_equipes(classe: Classe) -> None:
    anciennes = {}  # celles des élèves à placer
    partenaires = Partenaires(classe)
    for eleve in classe.eleves:
        liens = _liens(classe, eleve, partenaires)
        garde_la_sienne = eleve.equipe_choisie or classe.saisie_de_l_equipe(eleve)
        if liens != eleve.liens and not garde_la_sienne:
            anciennes[eleve], eleve.equipe = eleve.equipe, None
        eleve.liens = liens
    for eleve in anciennes:
        if eleve.liens and eleve.equipe is None:
            _placer(classe, eleve, anciennes)
    for rendu in classe.rendus_actifs:
        if rendu.a_du_code:
            rendu.equipe = _equipe_formee(classe, rendu) or rendu.equipe


def _equipe_formee(classe: Classe, rendu: Rendu) -> int | None:
    """Celle de ses élèves, sans ceux qui ont un autre programme ou que le professeur a placés."""
    numeros = {
        eleve.equipe
        for eleve in classe.eleves_de(rendu)
        if not eleve.equipe_choisie and len({r.texte for r in classe.programmes_de(eleve)}) == 1
    }
    return numeros.pop() if len(numeros) == 1 else None


def equipe_notee(classe: Classe, rendu: Rendu) -> int | None:
    """Celle de ce rendu, si elle a une note ou un commentaire."""
    return rendu.equipe if rendu.equipe and classe.equipes[rendu.equipe] else None


def sans_eleves(classe: Classe) -> list[int]:
    """Les équipes notées ou commentées où il ne reste personne."""
    return [n for n, saisie in classe.equipes.items() if saisie and not classe.membres(n)]


def _placer(classe: Classe, eleve: Eleve, anciennes: Mapping[Eleve, int | None]) -> None:
    """Lui, et ceux des élèves à placer à qui il est lié."""
    lies = lies_a(classe.eleves, eleve)
    a_placer = [lie for lie in lies if lie in anciennes]
    rendus = _rendus_qui_lient(classe, a_placer)
    notees = {equipe_notee(classe, rendu) for rendu in rendus} - {None}
    numero = notees.pop() if len(notees) == 1 else _equipe_de(lies)
    de_ses_rendus = [rendu.equipe for rendu in rendus if not equipe_notee(classe, rendu)]
    numero = numero or _reprendre(classe, [*(anciennes[lie] for lie in a_placer), *de_ses_rendus])
    for lie in a_placer:
        lie.equipe = numero


def _rendus_qui_lient(classe: Classe, eleves: Sequence[Eleve]) -> list[Rendu]:
    return [r for eleve in eleves for r in classe.rendus_de(eleve) if lien_vers(r) in eleve.liens]


def lien_vers(rendu: Rendu) -> str:
    return f"rendu {rendu.numero}"


def _liens(classe: Classe, eleve: Eleve, partenaires: Partenaires) -> list[str]:
    """Deux élèves qui en ont un en commun sont de la même équipe."""
    rendus = classe.rendus_de(eleve)
    a_son_code = any(rendu.a_du_code and eleve.numero in rendu.eleves for rendu in rendus)
    paires = [sorted([eleve.numero, autre.numero]) for autre in partenaires.de(eleve)]
    liens = [f"partenaires {un} {autre}" for un, autre in sorted(paires)]
    # Une équipe connue ne se mêle pas à une autre : le même programme y est une ressemblance.
    est_connue = eleve.groupe or paires or eleve in partenaires.cites
    for rendu in rendus:
        if eleve.numero in rendu.eleves or not a_son_code:
            liens.append(lien_vers(rendu))
        if rendu.texte and rendu.eleves == [eleve.numero] and not est_connue:
            liens.append(f"programme {rendu.texte}")
    return liens


def lies_a(eleves: Sequence[Eleve], eleve: Eleve) -> list[Eleve]:
    """Lui, et tous ceux de ces `eleves` à qui il est lié de proche en proche."""
    lies = [eleve]
    for lie in lies:
        siens = set(lie.liens)
        lies += [e for e in eleves if siens.intersection(e.liens) and e not in lies]
    return lies


def _equipe_de(lies: Sequence[Eleve]) -> int | None:
    """Celle où sont déjà ces élèves, s'il n'y en a qu'une, sans ceux que l'on en a sortis."""
    places = [lie for lie in lies if lie.equipe]
    restes = [place for place in places if not place.equipe_choisie]
    numeros = {eleve.equipe for eleve in restes or places}
    return numeros.pop() if len(numeros) == 1 else None


def _reprendre(classe: Classe, anciennes: Sequence[int | None]) -> int:
    """Une de ces équipes, s'il n'y reste que ceux que le professeur y a mis, ou une nouvelle."""
    for numero in filter(None, anciennes):
        if all(membre.equipe_choisie for membre in classe.membres(numero)):
            return numero
    return nouvelle_equipe(classe)


def doute(membres: Sequence[Eleve]) -> str:
    """Pourquoi ces élèves ne font peut-être pas une équipe ; rien s'ils ont rendu ensemble."""
    presumes = [membre for membre in membres if not membre.equipe_choisie]
    ont_rendu = [membre for membre in presumes if membre.liens]
    if ont_rendu and not set(presumes) <= set(lies_a(membres, ont_rendu[0])):
        return "ces élèves n'ont plus le même programme : à regarder"
    return _doute_sur_le_nombre(presumes)


def _doute_sur_le_nombre(presumes: Sequence[Eleve]) -> str:
    """Ce qu'il faut dire, s'ils sont trop pour avoir écrit ensemble le programme qui les lie."""
    if not any(lien.startswith("programme") for membre in presumes for lien in membre.liens):
        return ""
    if len(presumes) > ELEVES_MAX:
        return f"{len(presumes)} élèves pour un même programme : à regarder"
    if len(presumes) > 1 and all(NOM_DE_GROUPE.search(membre.nom) for membre in presumes):
        return f"{len(presumes)} groupes pour un même programme : à regarder"
    return ""
