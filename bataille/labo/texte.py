"""Les bilans en texte : une page à lire, un tableau pour comparer, un CSV pour le tableur."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from math import floor, log10

from ..coeur.cartes import NOMBRES
from ..coeur.partie import Partie
from ..coeur.regles import Regles
from ..notation import ecrire_donne
from ..outils.francais import accorder, nombre
from ..outils.invocation import commande_pour_rejouer
from .bilan import Bilan, ecrire_la_main, wilson


def pourcentage(part: float) -> str:
    """Deux chiffres significatifs au moins : une part minuscule ne s'écrit pas « 0,0 % »."""
    decimales = max(1, 1 - floor(log10(100 * part))) if part > 0 else 0
    return f"{nombre(100.0 * part, decimales)} %"


def decrire_les_regles(regles: Regles, sauf: str = "", cartes: str = "") -> str:
    morceaux = {
        "jeu": cartes or _nommer_le_jeu(regles),
        "joueurs": f"{regles.joueurs} joueurs",
        "cachees": accorder(regles.cachees, "carte cachée", "cartes cachées"),
        "ramassage": f"ramassage {regles.ramassage}",
        "penurie": f"pénurie {regles.penurie}",
    }
    return ", ".join(texte for nom, texte in morceaux.items() if nom != sauf)


def _nommer_le_jeu(regles: Regles) -> str:
    return f"{regles.jeu} cartes" if regles.jeu.isdigit() else f"jeu {regles.jeu}"


def decrire_le_calcul(bilan: Bilan, sauf: str = "") -> str:
    cartes = ""
    if bilan.donne:
        cartes = f"mains imposées ({sum(map(len, bilan.donne.mains))} cartes)"
    elif bilan.main:
        cartes = f"{_nommer_le_jeu(bilan.regles)}, main imposée"
    return decrire_les_regles(bilan.regles, sauf, cartes)


def _la_main(bilan: Bilan) -> Iterator[str]:
    if bilan.main:
        cartes = ecrire_la_main(bilan.main, bilan.regles)
        yield f"Main du joueur 1 ({accorder(len(bilan.main), 'carte')}) : {cartes}"


def nommer_les_as(bilan: Bilan) -> str:
    de_nombres = bilan.donne.jeu == NOMBRES if bilan.donne else not bilan.regles.jeu.isdigit()
    return "de cartes de la plus forte valeur" if de_nombres else "d'as"


def decrire(bilan: Bilan) -> Iterator[str]:
    if bilan.partiel:
        yield _avertir_du_partiel(bilan)
    yield f"{_effectif(bilan)} : {decrire_le_calcul(bilan)}"
    yield from _la_main(bilan)
    if not bilan.parties:
        return
    yield from _section("Issues", _issues(bilan))
    if bilan.plis:
        titre = "Durée"
        if bilan.infinies or bilan.interrompues:
            titre += f" des parties qui finissent (les {_exclues([bilan])} n'y sont pas comptées)"
        yield from _section(titre, _durees(bilan))
    if not bilan.main:
        yield from _section(
            f"Victoires du joueur 1 selon le nombre {nommer_les_as(bilan)} dans sa main",
            [
                [str(n), pourcentage(victoires / parties), f"sur {accorder(parties, 'partie')}"]
                for n, (parties, victoires) in bilan.par_as.items()
            ],
        )
    yield ""
    if bilan.plis and bilan.plus_longue:
        yield f"La plus longue ({accorder(bilan.plis.max, 'pli')}) :"
        yield f"  {_rejouer(bilan, bilan.plus_longue)}"
    if bilan.exemple_infini:
        yield "Une partie infinie :"
        yield f"  {_rejouer(bilan, bilan.exemple_infini)}"
    yield _chronometre([bilan])


def comparer(critere: str, bilans: Mapping[str, Bilan]) -> Iterator[str]:
    tous = list(bilans.values())
    partiel = any(bilan.partiel for bilan in tous)
    if partiel:
        yield _avertir_du_partiel(tous[0])
    effectif = "Jusqu'à " * partiel + _effectif(tous[0])
    yield f"{effectif} par variante : {decrire_le_calcul(tous[0], sauf=critere)}"
    yield from _la_main(tous[0])
    yield ""
    lignes = [{critere: nom, **_colonnes(bilan)} for nom, bilan in bilans.items()]
    titres = [critere, "moyenne", "médiane", "max", "batailles", "joueur 1", "nulles", "infinies"]
    titres += ["interrompues"] * any(bilan.interrompues for bilan in tous) + ["parties"] * partiel
    cases = [[ligne.get(titre, "-") for titre in titres] for ligne in lignes]
    yield from _aligner([titres, *cases], a_gauche=(0,))
    yield ""
    yield "Durées en plis" + ("." if tous[0].graine is None else " (± : intervalle à 95 %).")
    if _exclues(tous):
        yield f"Les {_exclues(tous)} ne comptent pas dans les durées."
    yield _chronometre(tous)


def en_csv(bilans: Mapping[str, Bilan]) -> bytes:
    """Points-virgules et BOM : ce qu'attend un tableur français."""
    colonnes = [bilan.plis.repartition if bilan.plis else {} for bilan in bilans.values()]
    lignes = [";".join(["plis", *bilans])]
    for plis in sorted({plis for colonne in colonnes for plis in colonne}):
        lignes.append(";".join(map(str, [plis, *(colonne.get(plis, 0) for colonne in colonnes)])))
    return "".join(f"{ligne}\r\n" for ligne in lignes).encode("utf-8-sig")


def _colonnes(bilan: Bilan) -> dict[str, str]:
    """Ce que l'on sait d'une variante, par titre de colonne."""
    cases = {"parties": nombre(bilan.parties)}
    if bilan.parties:
        comptes = (bilan.victoires[0], bilan.nulles, bilan.infinies, bilan.interrompues)
        for titre, n in zip(("joueur 1", "nulles", "infinies", "interrompues"), comptes):
            cases[titre] = pourcentage(n / bilan.parties)
    if bilan.plis:
        marge = bilan.plis.ic95[1] - bilan.plis.moyenne
        decimales = 1 if marge == 0 or marge >= 0.05 else -floor(log10(marge))
        cases["moyenne"] = nombre(bilan.plis.moyenne, decimales)
        cases["moyenne"] += f" ± {nombre(marge, decimales)}" if marge else ""
        cases["médiane"], cases["max"] = nombre(bilan.plis.mediane), nombre(bilan.plis.max)
        cases["batailles"] = nombre(bilan.batailles or 0.0, 1)
    return cases


def _issues(bilan: Bilan) -> list[list[str]]:
    comptes = {f"Joueur {j} gagne": n for j, n in enumerate(bilan.victoires, start=1)}
    comptes.update({"Nulles": bilan.nulles, "Infinies": bilan.infinies})
    lignes = [[nom, nombre(n), pourcentage(n / bilan.parties), ""] for nom, n in comptes.items()]
    if bilan.graine is not None:
        lignes[-1][-1] = _intervalle(bilan.infinies_ic95)
    if bilan.main or bilan.donne:
        lignes[0][-1] = _intervalle(wilson(bilan.victoires[0], bilan.parties))
    if bilan.interrompues:
        part = pourcentage(bilan.interrompues / bilan.parties)
        limite = f"(après {accorder(bilan.regles.max_plis, 'pli')})"
        lignes.append(["Interrompues", nombre(bilan.interrompues), part, limite])
    return lignes


def _intervalle(bornes: tuple[float, float]) -> str:
    bas, haut = map(pourcentage, bornes)
    return f"(intervalle à 95 % : de {bas} à {haut})"


def _durees(bilan: Bilan) -> list[list[str]]:
    plis = bilan.plis
    assert plis is not None
    bas, haut = (nombre(borne, 2) for borne in plis.ic95)
    intervalle = "" if bilan.graine is None else f" (intervalle à 95 % : de {bas} à {haut})"
    centiles = ", ".join(f"{c} % : {nombre(n)}" for c, n in plis.centiles.items() if c != 50)
    enchainees = f"par partie, dont {nombre(bilan.enchainees or 0.0, 2)} à la suite d'une autre"
    return [
        ["Moyenne", nombre(plis.moyenne, 2), f"plis{intervalle}"],
        ["Écart type", nombre(plis.ecart_type, 2), "plis"],
        ["Médiane", nombre(plis.mediane), f"plis ({centiles})"],
        ["Minimum", nombre(plis.min), "plis" if plis.min > 1 else "pli"],
        ["Maximum", nombre(plis.max), "plis" if plis.max > 1 else "pli"],
        ["Poses", nombre(bilan.poses or 0.0, 2), "par partie"],
        ["Batailles", nombre(bilan.batailles or 0.0, 2), enchainees],
    ]


def _section(titre: str, lignes: list[list[str]]) -> Iterator[str]:
    yield ""
    yield titre
    for ligne in _aligner(lignes, a_gauche=(0, len(lignes[0]) - 1)):
        yield f"  {ligne}"


def _aligner(lignes: list[list[str]], a_gauche: Sequence[int]) -> Iterator[str]:
    largeurs = [max(map(len, colonne)) for colonne in zip(*lignes)]
    for ligne in lignes:
        yield "  ".join(
            case.ljust(largeur) if k in a_gauche else case.rjust(largeur)
            for k, (case, largeur) in enumerate(zip(ligne, largeurs))
        ).rstrip()


def _effectif(bilan: Bilan) -> str:
    if bilan.graine is None:
        return accorder(bilan.parties, "donne")
    return f"{accorder(bilan.parties, 'partie')} (graine {bilan.graine})"


def _avertir_du_partiel(bilan: Bilan) -> str:
    biais = " Les premières donnes ne représentent pas les autres." if bilan.graine is None else ""
    return f"Résultat partiel : le calcul a été interrompu.{biais}"


def _exclues(bilans: Sequence[Bilan]) -> str:
    sortes = [nom for nom in ("infinies", "interrompues") if any(vars(b)[nom] for b in bilans)]
    return f"parties {' et '.join(sortes)}" if sortes else ""


def _rejouer(bilan: Bilan, partie: Partie) -> str:
    par_la_graine = bilan.graine is not None and not (bilan.donne or bilan.main)
    donne = None if par_la_graine else ecrire_donne(partie.donne)
    return commande_pour_rejouer(partie.regles, partie.graine, donne)


def _chronometre(bilans: Sequence[Bilan]) -> str:
    secondes = sum(bilan.secondes for bilan in bilans)
    cadence = sum(bilan.parties for bilan in bilans) / max(secondes, 1e-6)
    return f"Moteur {bilans[0].moteur} : {nombre(secondes, 2)} s, {nombre(cadence)} parties/s."
