"""La typographie française : espaces insécables, guillemets et apostrophes."""

from __future__ import annotations

import re

INSECABLE, FINE = "\u00a0", "\u202f"

# Le caractère nul, qu'aucun texte lu ne contient, marque ici un changement de style.
# Une ponctuation collée à ce qui la suit (12:30, a != b, tas[1:]) n'en est pas une.
_ESPACE = f"[ {INSECABLE}{FINE}]"
_FIN_DE_MOT = r"(?=\0*(?:[\s»,.…]|\)(?!\w)|$))"
_HORS_ENTITE = r"(?<!&\w{2})(?<!&\w{3})(?<!&\w{4})"  # &lt; &amp; &nbsp;
_REGLES = [
    (re.compile(motif), remplacement)
    for motif, remplacement in (
        (r"[ \t]+", " "),
        (r"(?<=[^\W\d])(\0*)'(?=\0*[\w«\"])", r"\1’"),
        (r'(?<![^\s\0’])"([^\s"](?:[^"]*[^\s"])?)"(?![\w"])', r"«\1»"),
        (r"(?<!\.)\.\.\.(?![./\\])", "…"),
        (f"«{_ESPACE}?", f"«{INSECABLE}"),
        (f"{_ESPACE}?»", f"{INSECABLE}»"),
        (rf"(?<=[^\s:]){_ESPACE}?:(?=\0*(?:\s|$))", f"{INSECABLE}:"),
        (rf"(?<=[^\s;!?(]){_ESPACE}?([!?]+){_FIN_DE_MOT}", rf"{FINE}\1"),
        (rf"(?<=[^\s;]){_HORS_ENTITE}{_ESPACE}?;(?=\0*(?:\s|$))", f"{FINE};"),
        (r"(?<=\d) (?=\d{3}(?!\d)|%)", FINE),
    )
]


def composer(morceaux: list[str]) -> list[str]:
    """Retouche ensemble les morceaux d'un paragraphe : une citation peut en couvrir plusieurs."""
    texte = "\0".join(morceaux)
    for motif, remplacement in _REGLES:
        texte = motif.sub(remplacement, texte)
    return texte.split("\0")
