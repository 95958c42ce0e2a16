import pytest
from groupes import pdf
from lanceur import RACINE

from bataille.classe import rapports
from bataille.classe.rapports import lire_le_rapport
from bataille.rapport.relecture import PARTIES

pytest.importorskip("pypdf", reason="l'extra « classe » n'est pas installé")
TACHES, DIFFICULTES, CODE = PARTIES
PHRASES = [
    "Nous avons écrit ce code à trois, sans difficulté, et chacun a fini sa tâche à temps, même si",
    "le code est long.",
]


def lire(tmp_path, contenu):
    (tmp_path / "r.pdf").write_bytes(contenu)
    return lire_le_rapport(tmp_path / "r.pdf", "r.pdf")


@pytest.mark.parametrize(
    ("pages", "absentes"),
    [
        ([[titre] for titre in PARTIES], []),
        ([["I. RÉPARTITION DU TRAVAIL", "b\\) Nos problèmes", f"Mon code : {PHRASES[0]}"]], []),
        ([["2. répartition des tâches", "difficultés rencontrées"]], [CODE]),
        ([[DIFFICULTES, *PHRASES]] * 6, [TACHES, CODE]),
    ],
)
def test_les_parties_se_lisent_dans_les_titres(pages, absentes, tmp_path):
    assert lire(tmp_path, pdf(*pages)) == ("r.pdf", len(pages), absentes, None)


def test_le_rapport_du_projet_a_ses_trois_parties():
    assert lire_le_rapport(RACINE / "docs/rapport-du-projet/rapport.pdf", "").parties_absentes == []


def test_ce_qui_n_est_pas_lu_n_est_pas_dit_absent(tmp_path, monkeypatch):
    lus = [lire(tmp_path, contenu) for contenu in (b"%PDF-1.4 coupe", b"", pdf([], []))]
    lus.append(lire(tmp_path, pdf(PHRASES * 50_000)))
    monkeypatch.setattr(rapports, "_DUREE_MAX", -1)
    lus.append(lire(tmp_path, pdf(PHRASES)))
    assert [(r.pages, r.parties_absentes, r.remarque[:9]) for r in lus] == [
        (None, None, "illisible"),
        (None, None, "illisible"),
        (2, None, "sans text"),
        (1, None, "trop lour"),
        (1, None, "trop lour"),
    ]
