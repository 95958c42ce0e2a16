"""Le rapport dans bataille.html, au doigt, sur une tablette : de l'éditeur au PDF."""

import io
import re

import pytest
from visiteur import hors_ligne

for module in ("typst", "mdit_py_plugins", "html5lib", "latex2mathml", "pypdf"):
    pytest.importorskip(module, reason="demande l'extra « rapport » et pypdf")

import pypdf  # noqa: E402

from bataille.classe.pdf import lire_le_pdf  # noqa: E402
from bataille.rapport.exigences import RapportDemande  # noqa: E402
from bataille.rapport.fabrication import fabriquer  # noqa: E402

SVG = '<svg xmlns="http://www.w3.org/2000/svg" width="200" height="50"><circle r="40"/></svg>'
JEU = "class File:\n    def defiler(self):\n        return self.cartes.pop(0)  # <b>la tête</b>\n"
TEXTE = """\
# Titre
Auteur : Élève A

## Répartition des tâches
![[a.svg]] ![](a.svg){width=50%} ![](a.svg =400x200) ![[absente.png]]

## Difficultés rencontrées
<script>document.title = "script"</script> <img src="a.svg" onload="document.title = 1">
<a href="javascript:alert(1)" onclick="alert(1)" style="color: red">un lien</a>
$\\frac{1}{2} \\\\ \\text{<b>x}$

## Explication du code
"""


def longueurs(n):
    """Tout ce qui peut se couper en bas de page, fait de mots qui n'y sont qu'une fois."""
    mots = (f"m{k}z" for k in range(10**6))

    def phrase(taille):
        return " ".join(next(mots) for _ in range(taille))

    return "\n\n".join(
        [
            f"{phrase(10 * n)} **{phrase(5 * n)}**",
            "\n".join(f"- [{phrase(9)}](https://a.invalid/{k})" for k in range(n // 2)),
            "|a|b|\n|-|-|\n" + "".join(f"|{phrase(1)}|{phrase(2)}|\n" for _ in range(n)),
            "```python\n" + "".join(f"{phrase(1)} = 1\n" for _ in range(n)) + "```",
            f"|a|b|\n|-|-|\n|{phrase(1)}|{phrase(12 * n)}|\n\n",
        ]
    )


@pytest.fixture
def page(chromium, bataille_html):
    tablette = {"viewport": {"width": 800, "height": 1100}, "has_touch": True}
    with hors_ligne(chromium, bataille_html, "#verifier", **tablette) as eleve:
        yield eleve.page
        assert eleve.plaintes == []
        assert all(url.startswith(("file:", "data:", "blob:")) for url in eleve.requetes)


def ouvrir(page, dossier, texte, attendu):
    """Ouvre ce rapport et ses pièces, et attend que l'aperçu montre `attendu`."""
    for nom, contenu in {"rapport.md": texte, "a.svg": SVG, "abimee.png": "?"}.items():
        (dossier / nom).write_text(contenu, "utf-8")
    page.set_input_files("#choix-du-programme", list(dossier.iterdir()))
    page.wait_for_selector("#fichiers :text('rapport.md')")
    page.tap("[data-volet=rapport]")
    attendre(page, attendu)


def attendre(page, texte):
    page.locator(".vue-du-rapport[aria-busy=false]").get_by_text(texte).first.wait_for()


def imprimer(page):
    """Le PDF et son texte ; il a le nombre de pages annoncé, en A4."""
    annonce = int(re.search(r"fait (\d+)", page.inner_text(".vue-du-rapport .bilan"))[1])
    pdf = page.pdf(prefer_css_page_size=True)
    pages = pypdf.PdfReader(io.BytesIO(pdf)).pages
    assert len(pages) == annonce == page.locator(".feuilles .page").count()
    assert {(round(p.mediabox.width), round(p.mediabox.height)) for p in pages} == {(595, 842)}
    return pdf, "\n".join(p.extract_text() for p in pages)


def test_de_l_editeur_au_pdf_que_lit_corriger(page, tmp_path):
    (tmp_path / "jeu.py").write_text(JEU, "utf-8")
    ouvrir(page, tmp_path, TEXTE + longueurs(30), "m0z")
    affiches = page.locator(".avertissements li").all_inner_texts()
    attendus = fabriquer(str(tmp_path / "rapport.md"), None, RapportDemande()).avertissements
    assert [a.lower().rstrip(".").split() for a in affiches] == [a.split() for a in attendus]
    assert "ligne 5 : « absente.png »" in attendus[0]
    images = page.locator(".feuilles img").evaluate_all("l => l.map(i => i.offsetWidth)")
    assert images == [200, 310, 400, 200]
    assert page.locator(".feuilles mtr").count() == 2
    actifs = ".feuilles :is(script, b, [onload], [onclick], [href^=javascript])"
    assert page.locator(actifs).count() == 0 and page.title().startswith("Bataille")

    page.get_by_label("Insérer du code").select_option(label="File.defiler (jeu.py)")
    attendre(page, "<b>la tête</b>")
    page.evaluate("() => { window.print = () => (window.imprime = true); }")
    page.get_by_text("Imprimer en PDF").tap()
    page.wait_for_function("() => window.imprime")
    pdf, texte = imprimer(page)
    assert texte.index("self.cartes.pop(0)") > texte.index("Explication")
    assert "Imprimer" not in texte
    lu = lire_le_pdf(pdf)
    assert 1 < lu.pages <= 5 and lu.parties_absentes == []


def test_trop_long_il_est_montre_en_entier_et_le_dit(page, tmp_path):
    ouvrir(page, tmp_path, TEXTE + longueurs(90), "il faut gagner")
    texte = imprimer(page)[1]
    assert re.findall(r"m\d+z", texte) == re.findall(r"m\d+z", longueurs(90))
    assert len(re.findall(r"\d+\. https://a.invalid", texte)) == 45
    deborde = "l => l.some(c => c.scrollHeight > c.clientHeight + 12)"  # à une marge près
    assert not page.locator(".feuilles .corps").evaluate_all(deborde)


def test_une_image_illisible_ne_gate_que_sa_place(page, tmp_path):
    ouvrir(page, tmp_path, TEXTE + "![](abimee.png)", "est illisible")
    assert "abimee.png" in page.locator(".feuilles .manque").last.inner_text()
    assert page.locator(".feuilles img").count() == 4
