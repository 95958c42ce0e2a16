"""Le rapport du projet : il tient en cinq pages, son PDF est à jour, ses nombres sont vrais."""

import re

import pytest
from lanceur import RACINE, lancer, lancer_json
from outils_rapport import fabriquer, imprime

from bataille.outils.francais import nombre
from bataille.rapport.exigences import RapportDemande

SOURCE = RACINE / "docs/rapport-du-projet/rapport.md"
TEXTE = " ".join(SOURCE.read_text("utf-8").split())


@pytest.fixture(scope="module")
def rapport():
    return fabriquer(str(SOURCE), str(RACINE), RapportDemande())


def test_il_tient_en_cinq_pages_sans_avertissement(rapport):
    assert rapport.pages <= 5
    assert rapport.avertissements == []


def test_le_pdf_livre_a_le_texte_d_aujourd_hui():
    """Ses extraits, eux, peuvent dater : retoucher le cœur n'oblige pas à le refaire."""
    livre = "".join(re.findall(r"\w", imprime(SOURCE.with_suffix(".pdf").read_bytes())))
    prose = re.sub(r"!\[.*?\]\(.*?\)", "", TEXTE)
    absents = [mot for mot in re.findall(r"\w+", prose) if mot not in livre]
    assert not absents, "relancez : bataille rapport docs/rapport-du-projet/rapport.md --racine ."


def test_les_noms_qu_il_commente_sont_dans_son_extrait(rapport):
    commentaire = TEXTE.partition("#Table.batailler)")[2].partition("###")[0]
    noms = set(re.findall(r"`(\w+)`", commentaire))
    extrait = imprime(rapport.pdf).partition("defbatailler")[2].partition("Lesposes")[0]
    assert noms and [nom for nom in noms if nom not in extrait] == []


def test_ses_mesures_sont_celles_du_labo():
    pytest.importorskip("numba", reason="demande l'extra « labo »")

    def comparer(regle):
        return lancer_json("simuler", "-n", 100_000, "--graine", 1, "--comparer", regle)[
            "variantes"
        ]

    penuries, ramassages = comparer("penurie"), comparer("ramassage")
    batailles, pose = ramassages["naturel"]["batailles"], ramassages["pose"]
    attendus = [
        f"**{nombre(penuries['nul']['nulles'] / 1000, 1)} %** des parties finissent ainsi",
        *(
            f"| {nombre(p['nulles'])} | {nombre(p['plis']['moyenne'], 1)}"
            for p in penuries.values()
        ),
        f"{nombre(batailles['moyenne'], 2)} batailles, dont **{nombre(batailles['enchainees'], 2)}",
        f"**{nombre(pose['infinies'] / 1000, 1)} %** des parties ne finissent jamais",
        f"s'achève après {nombre(pose['plis']['max'])} plis",
    ]
    assert [attendu for attendu in attendus if attendu not in TEXTE] == []
    assert ramassages["naturel"]["infinies"] == 0


def test_son_compte_de_caracteres_est_celui_de_la_partie():
    partie = lancer("jouer", "--graine", 1).stdout.partition("Pour rejouer")[0]
    assert f"**{len(partie) - len(partie.encode('cp1252', 'ignore'))}** caractères" in TEXTE


def test_sa_partie_sans_fin_est_celle_de_l_exemple():
    cycle = lancer_json("jouer", "--exemple", "sans-fin")["cycle"]
    assert cycle["debut"] == 0 and f"de départ revient après {cycle['periode']} plis" in TEXTE
