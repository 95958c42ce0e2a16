import sys

import pytest
from groupes import chiffrer, corriger, pdf, programme, ranger, recit
from lanceur import RACINE, lancer

from bataille.classe import libelles
from bataille.classe import pdf as lecture
from bataille.classe.pdf import lire_le_pdf
from bataille.rapport.exigences import PARTIES

pytest.importorskip("pypdf", reason="l'extra « classe » n'est pas installé")
TACHES, DIFFICULTES, CODE = PARTIES
PHRASES = [
    "Nous avons écrit ce code à trois, sans difficulté, et chacun a fini sa tâche à temps, même si",
    "le code est long.",
]


@pytest.mark.parametrize(
    ("pages", "absentes"),
    [
        ([[titre] for titre in PARTIES], []),
        ([["I. RÉPARTITION DU TRAVAIL", "b\\) Nos problèmes", f"Mon code : {PHRASES[0]}"]], []),
        ([["2. répartition des tâches", "difficultés rencontrées"]], [CODE]),
        ([[DIFFICULTES, *PHRASES]] * 6, [TACHES, CODE]),
    ],
)
def test_les_parties_se_lisent_dans_les_titres(pages, absentes):
    assert lire_le_pdf(pdf(*pages))[:3] == (len(pages), absentes, None)


@pytest.mark.parametrize("entre_les_mots", [" ", "  ", "   "])
@pytest.mark.parametrize("ecrire", [str, str.upper, "2. {}".format])
def test_un_titre_aux_lettres_espacees_est_un_titre(entre_les_mots, ecrire):
    titres = [
        entre_les_mots.join(" ".join(mot) for mot in ecrire(partie).split()) for partie in PARTIES
    ]
    lu = lire_le_pdf(pdf(*([titre, *recit(titre, 2)] for titre in titres)))
    assert (lu.parties_absentes, lu.mots) == ([], dict.fromkeys(PARTIES, 28))


@pytest.mark.parametrize(
    ("lignes", "mots"),
    [
        ([TACHES, "Moi.", DIFFICULTES, "Aucune.", CODE, "Voilà."], [1, 1, 1]),
        ([f"{TACHES} : moi", f"{DIFFICULTES} : pas une", f"{CODE} :"], [1, 2, 0]),
        ([*PARTIES, TACHES, *recit(1, 1), DIFFICULTES, *recit(2, 2), CODE, "Rien."], [14, 28, 1]),
        ([CODE, *recit(1, 3), TACHES, "Moi.", DIFFICULTES, *PHRASES], [1, 23, 42]),
    ],
)
def test_les_mots_de_chaque_partie_sont_comptes(lignes, mots):
    assert lire_le_pdf(pdf(lignes)).mots == dict(zip(PARTIES, mots))


def test_trois_reponses_d_un_mot_ne_passent_pas_pour_un_rapport(tmp_path):
    bref = pdf([TACHES, "Moi.", DIFFICULTES, "Aucune.", CODE, "Voilà."])
    (rapport,) = corriger(tmp_path, {"Ana/r.pdf": bref})[1]["Ana"].rapports
    assert "(1, 1 et 1 mots)" in libelles.etat(rapport)


def test_le_rapport_du_projet_a_ses_trois_parties():
    contenu = (RACINE / "docs/rapport-du-projet/rapport.pdf").read_bytes()
    assert lire_le_pdf(contenu).parties_absentes == []


def test_ce_qui_n_est_pas_lu_n_est_pas_dit_absent(monkeypatch):
    lus = [lire_le_pdf(contenu) for contenu in (b"%PDF-1.4 coupe", b"", pdf([], []))]
    lus.append(lire_le_pdf(pdf(PHRASES * 50_000)))
    monkeypatch.setattr(lecture, "_DUREE_MAX", -1)
    lus.append(lire_le_pdf(pdf(PHRASES)))
    assert [(r.pages, r.parties_absentes, r.remarque[:9]) for r in lus] == [
        (None, None, "illisible"),
        (None, None, "illisible"),
        (2, None, "sans text"),
        (1, None, "trop lour"),
        (1, None, "trop lour"),
    ]


@pytest.mark.parametrize(
    "titres",
    [
        ["1 R´ epartition", "2 Diﬃcult´ es", "3 Explication"],
        ["1 Nos tˆ aches", "2 Probl` emes", "3 Le code"],
        ["1 R\x13epartition", "2 Di\x0ecult\x13es", "3 Le code"],
        ["1 Répartition", "2 Di\x1ecultés", "3 Le code"],
    ],
)
def test_les_accents_et_les_ligatures_de_latex(titres, monkeypatch):
    monkeypatch.setattr(lecture, "_extraire", lambda _lecteur: "\n".join(titres))
    assert lire_le_pdf(pdf([])).parties_absentes == []


@pytest.mark.parametrize("algorithme", ["RC4-128", "AES-128", "AES-256"])
@pytest.mark.parametrize("sans", ["pyaes", "cryptography"])
def test_un_pdf_protege_contre_les_modifications_est_lu(algorithme, sans):
    code = (
        f"import sys; sys.modules[{sans!r}] = None; from bataille.classe.pdf import lire_le_pdf;"
        "print(lire_le_pdf(sys.stdin.buffer.read())[:3])"
    )
    protege = chiffrer(pdf(PARTIES), "", algorithme)
    fini = lancer("-c", code, commande=[sys.executable], entree=protege, dossier=RACINE)
    assert fini.stdout == "(1, [], None)\n"


def test_un_pdf_qui_demande_un_mot_de_passe_le_dit():
    assert "mot de passe" in lire_le_pdf(chiffrer(pdf(PARTIES), "secret")).remarque


def test_le_modele_et_le_texte_d_un_autre_sont_signales(tmp_path):
    modele = (RACINE / "bataille/rapport/modele.md").read_text("utf-8").splitlines()
    modele = [ligne.replace("(", "").replace(")", "") for ligne in modele]
    code = programme()["jeu.py"].encode("ascii", "ignore").decode().splitlines()
    code = [ligne.replace("(", " ").replace(")", " ").replace("\\", "") for ligne in code]
    rapports = {
        "Ana": pdf(PARTIES, recit(1), code),
        "Bob": pdf(PARTIES, recit(2), code),  # il cite le même code, et c'est tout
        "Cléo": pdf(PARTIES, recit(1)[:8], recit(3)[:3]),
        "Dan": pdf(modele),
        "Eva": pdf(modele, ["Eva"]),
        "Fred": pdf(modele, recit(4, 30)),
    }
    fichiers = {f"{nom}/r.pdf": contenu for nom, contenu in rapports.items()}
    _, examens = corriger(tmp_path, {**fichiers, **ranger("Ana", programme())})
    assert {nom: examen.rapports[0].remarque for nom, examen in examens.items()} == {
        "Ana": "même texte que Cléo (r.pdf)",
        "Bob": None,
        "Cléo": "même texte que Ana (r.pdf)",
        "Dan": "c'est encore le modèle",
        "Eva": "c'est encore le modèle",
        "Fred": "il y reste des consignes du modèle",
    }


@pytest.mark.parametrize(
    ("deposes", "de_bob"),
    [
        (["Ana.pdf", "Bob.pdf"], [("Bob.pdf", None)]),
        (["Ana.pdf"], []),
        (["rapport.pdf"], [("rapport.pdf", "même texte que Ana (rapport.pdf)")]),
    ],
)
def test_chacun_peut_deposer_les_rapports_de_son_equipe(deposes, de_bob, tmp_path):
    dossier = {**programme(), **{nom: pdf(recit(nom)) for nom in deposes}}
    correction, _ = corriger(tmp_path, {**ranger("Ana", dossier), **ranger("Bob", dossier)})
    assert [(r.nom, r.remarque) for r in correction.lignes[1].rapports] == de_bob
