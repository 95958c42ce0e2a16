"""Ce qu'un élève tape, dans le Bloc-notes ou pour GitHub, donne ce qu'il voulait dire."""

import unicodedata

import pytest
from outils_rapport import DEBUT, SVG, construire, ecrire, imprime, morceaux, serrer

PLEINE = "Le joueur retourne la carte du dessus de son tas, puis il la compare avec"
BOUCLE = "while tas:\n    c = tas.pop()\n\n    if c:\n        f(c)\n\n# on compte\nn = 3"
TABLEAU = "|Qui|Quoi|\n|-|-|\n|Nord|la **file**|"

# Ce qui est tapé, et le Markdown strict qui doit donner le même PDF.
EQUIVALENTS = {
    "styles": ("<B>a</B> <em>b</em> <del>c</del> <kbd>d</kbd>", "**a** *b* ~~c~~ `d`"),
    "sauts": ("a<br>b<br/>\nc </br> d", "a\\\nb\\\nc\\\nd"),
    "titre": ('<h3 align="center">Un titre</h3>\navec `du code`', "### Un titre\navec `du code`"),
    "titre après une citation": ("> a\n<h2>B</h2>\nc", "> a\n\n## B\nc"),
    "cadre": ("<div>\n\n    <p>a\n    b</p>\n\n## C\n\n</div>", "a b\n\n## C"),
    "listes": ("<ol start=3>\n<li>a<ul><li>b</ul>\n<li>c\n</ol>", "3. a\n   - b\n4. c"),
    "li resté ouvert": ("<li>a\n\n## B\nc", "- a\n\n## B\nc"),
    "details": ("<details open>\n<summary>a</summary>\n\nb\n</details>", "**a**\n\nb"),
    "pre": ("<pre><code>a  &lt;\n\n  *b*\n</code></pre>", "```\na  <\n\n  *b*\n```"),
    "entités": ("&eacute;t&#233; &lt;b&gt;", "été \\<b\\>"),
    "commentaires": ("a <!-- b --> c\n<!--\n\n## d\n```\n```\n-->e", "a c\n\ne"),
    "lien html": ('<a href="https://a.invalid">b</a>', "[b](https://a.invalid)"),
    "lien nommé": ("[b][c]\n\n[c]: https://a.invalid", "[b](https://a.invalid)"),
    "ancre": ("[la suite](#suite), [jeu.py](jeu.py)", "la suite, jeu.py"),
    "alerte": ("> [!WARNING]\n> a", "> **Attention**\\\n> a"),
    "lignes": ("Nord : la file\nSud : la pile", "Nord : la file\\\nSud : la pile"),
    "lignes longues": (f"{PLEINE}.\n{PLEINE}.", f"{PLEINE}.\\\n{PLEINE}."),
    "étiquettes": (f"nord : {PLEINE}\nsud : a", f"nord : {PLEINE}\\\nsud : a"),
    "repli": (f"{PLEINE}\nune {PLEINE}.\nFin.\nSud", f"{PLEINE} une {PLEINE}. Fin.\\\nSud"),
    "alinéa": ("\tUn alinéa en **gras**.", "Un alinéa en **gras**."),
    "commande en retrait": ("\tpython main.py", "```\npython main.py\n```"),
    "liste en retrait": ("\t- un\n\t- deux", "- un\n- deux"),
    "code collé": (f"Voici :\n{BOUCLE}\nFin.", f"Voici :\n```python\n{BOUCLE}\n```\nFin."),
    "titre après du code": ("a = 1\nb = 2\n\n# C\n\nd", "```py\na = 1\nb = 2\n```\n# C\n\nd"),
    "faux code": ("for et while :\nPile (LIFO)\nx = 3", "for et while :\\\nPile (LIFO)\\\nx = 3"),
    "sans filet": ("| Qui | Quoi |\n| Nord | la **file** |", TABLEAU),
    "sans bords": ("Qui | Quoi\nNord | la **file**", TABLEAU),
    "filet en tirets longs": (TABLEAU.replace("-", "—"), TABLEAU),
    "filet trop court": (TABLEAU.replace("|-|-|", "|---|"), TABLEAU),
    "tableau html": (
        "<table>\n<tr><th>Qui<th>Quoi</tr>\n\n<tr><td>Nord</td>\n<td>la <b>file</b></tr></table>",
        TABLEAU,
    ),
    "cases fusionnées": (
        "<table><tr><th colspan=2>a</th><tr><td rowspan=2>b</td><td>c</td><tr><td>d</td></table>",
        "|a||\n|-|-|\n|b|c|\n||d|",
    ),
    "couleurs d'un terminal": ("\x1b[1;31m♥\x1b[0m", "♥"),
    "arbre": ("├── a\n│   └── b", "```\n├── a\n│   └── b\n```"),
    "initiale": ("**P**ile", "<b>P</b>ile"),
    "formule isolée": ("```math\nx^2\n```", "$$x^2$$"),
}


@pytest.mark.parametrize(("tape", "strict"), EQUIVALENTS.values(), ids=list(EQUIVALENTS))
def test_ce_qui_est_tape_vaut_le_markdown_strict(tmp_path, tape, strict):
    rapport = construire(tmp_path, tape)
    assert rapport == construire(tmp_path, strict)
    assert [message for message in rapport.avertissements if "ligne" in message] == []


def test_des_lignes_l_une_sous_l_autre_le_restent(tmp_path):
    places = {t.strip(): (x, y) for x, y, _, t in morceaux(construire(tmp_path, "nord\nsud").pdf)}
    assert places["nord"][0] == places["sud"][0] and places["nord"][1] > places["sud"][1]


def test_un_logo_et_des_badges_ne_cachent_pas_l_entete(tmp_path):
    ecrire(tmp_path, "a.svg", SVG.format(""))
    decor = '<!-- note -->\n<p align="center"><img src="a.svg"></p>\n<h1>Titre</h1>\n![](a.svg)\n'
    rapport = construire(tmp_path, "", debut=DEBUT.replace("# Titre\n", decor))
    assert rapport.avertissements == []
    assert imprime(rapport.pdf).startswith("Titre♠")


def test_le_code_garde_ses_balises_et_ses_dollars(tmp_path):
    code = "<!-- a --> <b>$x$</b> &amp;"
    texte = f"`{code}`\n\n```\n{code}\n```\n\nUn <!-- qui reste.\n\nPile --> file"
    texte = imprime(construire(tmp_path, texte).pdf)
    assert texte.count(serrer(code)) == 2 and "Un<!--quireste.Pile-->file" in texte


def test_les_taches_ont_leur_case_et_un_fichier_lie_sa_note(tmp_path):
    texte = imprime(construire(tmp_path, "- [x] a\n- [ ] b\n\nVoir [le code](src/jeu.py).").pdf)
    assert "Trois.☑a☐bVoirlecode1.1src/jeu.py" in texte


def test_un_chemin_de_windows_garde_ses_barres(tmp_path):
    chemins = [r"D:\Mes jeux\_nsi\*.py", r"\\nas\nsi", r"src\_a\b.py", r".\.venv\Lib", "C:\\a\\"]
    texte = "\n".join([*chemins, r"tas\_du\_joueur \*a\* C:\\a\\b"])
    attendu = "".join(chemins) + r"tas_du_joueur*a*C:\a\b"
    assert serrer(attendu) in imprime(construire(tmp_path, texte).pdf)


@pytest.mark.parametrize(
    ("latex", "signes"),
    [
        ("(i,j)", "(i,j)"),
        (r" \frac{1}{32} \leq \sqrt{x^2} ", "132≤√x2"),
        (r"50% \times n", "50%×n"),
        (r"\begin{cases} a & b \\ c & d \end{cases}", "{acbd"),
        (r'\text{" #panic("a") "} #read("rapport.md")', '"#panic("a")"#read("rapport.md")'),
    ],
)
def test_une_formule_est_composee(tmp_path, latex, signes):
    rapport = construire(tmp_path, f"${latex}$")
    assert rapport.avertissements == []
    formule = "".join(t for _x, _y, police, t in morceaux(rapport.pdf) if "Math" in police)
    assert serrer(unicodedata.normalize("NFKC", formule)) == signes


@pytest.mark.parametrize(
    ("texte", "cause"),
    [
        (r"$\inconnue{x}$", r"la commande « \inconnue » est inconnue"),
        (r"$\frac{1}{2$", "incomplète"),
        (r"$\def\a{\a\a}\a$", "définit une commande"),
        ('<video src="a.mp4">', "n'est pas prise en charge"),
        ("<b>jamais refermée", "n'est pas refermée"),
        ('<img src="a.png>', "mal écrite"),
    ],
)
def test_ce_qui_n_est_pas_compris_est_imprime_et_signale(tmp_path, texte, cause):
    rapport = construire(tmp_path, f"Voici\n{texte}")
    (message,) = rapport.avertissements
    assert message.startswith("ligne 11 : ") and cause in message
    assert serrer(texte) in imprime(rapport.pdf)
