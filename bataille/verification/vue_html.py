"""Une vérification en HTML, pour les retours de `corriger` comme pour bataille.html.

Tout texte passe par `echapper` : il peut venir du programme d'un élève.
"""

from __future__ import annotations

import html
import re
from collections.abc import Container, Iterable, Iterator, Mapping

from ..outils.cellules import CELLULE
from ..outils.francais import inoffensif, lier_la_ponctuation
from .resultat import REPONSES, VERDICTS, Faute, Verification
from .source.lieux import Lieu, situer

EXIGENCES = {"deux_fichiers": "Deux fichiers", "pile": "Pile", "file": "File", "card": "Card"}
_CLASSES_D_EXIGENCE = {True: "tenue", False: "manque", None: "inconnue"}
_CONTEXTE = 3  # lignes de code, de part et d'autre d'une ligne marquée


def echapper(texte: str) -> str:
    return html.escape("\n".join(map(inoffensif, texte.expandtabs(4).splitlines())))


def en_un_mot(programme: Verification | None) -> str:
    """Le verdict ou, pour un travail en cours, sa prochaine étape."""
    return programme.en_un_mot() if programme else VERDICTS["absente"]


def pastille(programme: Verification | None) -> str:
    """Le verdict en un mot, sur sa couleur."""
    cle = programme.verdict if programme else "absente"
    return f'<strong class="pastille" data-verdict="{cle}">{en_un_mot(programme)}</strong>'


def detail(programme: Verification | None, erreur: str | None, boutons: bool = False) -> str:
    """Ce qui suit la pastille : le résumé, les fautes et les remarques ou, à défaut, l'erreur.

    Avec `boutons`, chaque ligne citée est un bouton, qui porte `data-fichier` et `data-ligne`.
    """
    if not programme:
        return _paragraphes(_phrase(erreur or ""))
    blocs = [_paragraphes(programme.resume)]
    if programme.principal:
        blocs.append(f'<p class="note">Fichier exécuté : {echapper(programme.principal)}</p>')
    blocs += [_faute(faute, programme, boutons) for faute in programme.fautes]
    blocs += map(_paragraphes, programme.remarques)
    if tenues := exigences(programme):
        blocs += ["<h3>Ce que l'énoncé demande au code</h3>", tenues]
    return "\n".join(blocs)


def exigences(programme: Verification) -> str:
    """Leur liste ; rien s'il est trop tôt pour en parler."""
    if not programme.montre_les_exigences():
        return ""
    lignes = []
    for cle in programme.exige:
        titre, tenue = EXIGENCES[cle], programme.enonce.get(cle)
        classe = _CLASSES_D_EXIGENCE[tenue]
        lignes.append(f'<li class="{classe}">{titre}\u00a0: {REPONSES[tenue]}</li>')
    return f'<ul class="exigences">{"".join(lignes)}</ul>'


def liste(textes: Iterable[str]) -> str:
    """Une liste HTML, ou rien s'il n'y a aucun texte."""
    lignes = "".join(f"<li>{_prose(texte)}</li>" for texte in textes)
    return lignes and f"<ul>{lignes}</ul>"


def lieux(faute: Faute) -> list[Lieu]:
    """La ligne de la faute, si elle est connue, puis les autres lignes à regarder."""
    premier = [Lieu(faute.fichier, faute.ligne)] if faute.fichier and faute.ligne else []
    return [*premier, *faute.aussi]


def extrait(source: str, rangs: Container[int], marques: Container[int], largeur: int) -> str:
    """Ces lignes, numérotées et coupées à `largeur`, à mettre dans un <pre>."""
    lignes = []
    numero = derniere = 0
    for rang, texte in enumerate(source.split("\n"), start=1):
        numero = 0 if texte.startswith(CELLULE) else numero + 1  # comme compte `situer`
        if rang in rangs:
            if 0 < derniere < rang - 1:
                lignes.append("   …")
            suite = "…" if len(texte) > largeur else ""
            code = f"{numero or '':>4}  {echapper(texte[:largeur])}{suite}"
            lignes.append(f"<mark>{code}</mark>" if rang in marques else code)
            derniere = rang
    return "\n".join(lignes)


def _faute(faute: Faute, programme: Verification, boutons: bool) -> str:
    cites = lieux(faute)
    adresses = [_adresse(lieu, programme.sources, boutons) for lieu in cites]
    if faute.aussi:
        adresses.insert(-len(faute.aussi), "<span>voir aussi</span>")
    if faute.parties:
        adresses.append(f"<span>{programme.frequence(faute)}</span>")
    titre = f"Étape {faute.etape} : {faute.resume}" if faute.etape else faute.resume
    blocs = [
        f"<h3>{_prose(_phrase(titre))}</h3>",
        f'<p class="lieu note">{" ".join(adresses)}</p>',
        *_extraits(cites, programme.sources),
        _paragraphes(faute.explication),
    ]
    return f"<article>{''.join(blocs)}</article>"


def _adresse(lieu: Lieu, sources: Mapping[str, str], bouton: bool) -> str:
    texte = echapper(situer(sources, lieu.fichier, lieu.ligne))
    cible = f'data-fichier="{html.escape(lieu.fichier)}" data-ligne="{lieu.ligne}"'
    return (
        f'<button class="discret" {cible}>{texte}</button>'
        if bouton
        else f"<strong>{texte}</strong>"
    )


def _extraits(cites: list[Lieu], sources: Mapping[str, str]) -> Iterator[str]:
    """Un extrait par fichier cité, sous son nom s'il y en a plusieurs."""
    fichiers = dict.fromkeys(lieu.fichier for lieu in cites if lieu.fichier in sources)
    for fichier in fichiers:
        marques = [lieu.ligne for lieu in cites if lieu.fichier == fichier]
        rangs = {rang + ecart for rang in marques for ecart in range(-_CONTEXTE, _CONTEXTE + 1)}
        titre = f"{echapper(fichier)}\n" if len(fichiers) > 1 else ""
        yield _code(titre + extrait(sources[fichier], rangs, marques, largeur=200))


def _paragraphes(texte: str) -> str:
    """Un paragraphe par ligne ; celles en retrait, code ou colonnes, restent alignées."""
    blocs = [
        _code(echapper(re.sub(r"(?m)^ {2,4}", "", retrait)))
        if retrait
        else f"<p>{_prose(ligne)}</p>"
        for retrait, ligne in re.findall(r"(?m)((?:^  .*\n?)+)|(^.+)", texte)
    ]
    return f'<div class="explication">{"".join(blocs)}</div>'


def _code(contenu: str) -> str:
    return f'<pre tabindex="0">{contenu}</pre>'  # au clavier aussi, il doit pouvoir défiler


def _prose(texte: str) -> str:
    """Le texte échappé, où aucune ponctuation double ne peut commencer une ligne."""
    return echapper(lier_la_ponctuation(texte, "\u00a0"))


def _phrase(texte: str) -> str:
    """Le texte, avec sa majuscule et son point."""
    return re.sub(r"(?<=[^.!?…])\Z", ".", texte[:1].upper() + texte[1:])
