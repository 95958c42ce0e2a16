"""Le nom de l'élève dans ce qu'il rend, et la liste de « Rendre »."""

import io
import re
from datetime import datetime
from zipfile import ZipFile

import pytest
from classe.groupes import pdf
from eleve_sans_navigateur import HUGO, LEA, Eleve, demander
from sujets import devoir_de

from bataille.classe.fiche_du_groupe import FicheDuGroupe, lire_la_fiche
from bataille.devoir.transport import emballer
from bataille.rapport.exigences import PARTIES

pypdf = pytest.importorskip("pypdf")
pytest.importorskip("markdown_it")

MIDI = 1000 * datetime(2027, 1, 4, 12).timestamp()
MINUTE = 60_000
TEXTE = f"# Titre\nAuteur : {LEA}\n" + "".join(f"\n## {partie}\nFait.\n" for partie in PARTIES)
PAGES = [[partie, "Du texte."] for partie in PARTIES]


@pytest.fixture
def lea():
    """Tout est prêt : elle a imprimé son rapport une minute après l'avoir fini."""
    eleve = Eleve(LEA, HUGO).ecrire({"jeu.py": "def f():\n    pass", "rapport.md": TEXTE}, MIDI)
    return avec_le_pdf(eleve, pdf(*PAGES))


def avec_le_pdf(eleve, contenu, date=MIDI + MINUTE):
    eleve.fichiers = [fichier for fichier in eleve.fichiers if fichier["nom"] != "rapport.pdf"]
    eleve.deposer({"rapport.pdf": contenu})
    eleve.trouver("rapport.pdf")["date"] = date
    return eleve


def a_revoir(eleve):
    return [point["texte"] for point in eleve.demander("controler") if not point["bon"]]


def test_un_rendu_pret_n_a_rien_a_revoir_meme_rouvert_ailleurs(lea):
    assert a_revoir(lea) == []
    lea.ecrire({"rapport.md": TEXTE + "Un mot de plus."}, MIDI + 2 * MINUTE)
    ailleurs = Eleve(LEA, HUGO)
    ailleurs.deposer(lea.zip())
    attendu = ["Ce PDF est plus ancien que rapport.md : imprimez-le de nouveau."]
    assert a_revoir(lea) == a_revoir(ailleurs) == attendu


def test_seul_le_code_que_cite_le_rapport_vieillit_le_pdf(lea):
    lea.ecrire({"jeu.py": "def f():\n    return 1"}, MIDI + 2 * MINUTE)
    assert a_revoir(lea) == []
    lea.ecrire({"rapport.md": TEXTE + "\n![](jeu.py#f)"}, MIDI)
    assert a_revoir(lea) == ["Ce PDF est plus ancien que jeu.py : imprimez-le de nouveau."]


def pdf_avec(**proprietes):
    document = pypdf.PdfWriter(clone_from=io.BytesIO(pdf(*PAGES)))
    document.add_metadata({f"/{nom}": valeur for nom, valeur in proprietes.items()})
    document.write(flux := io.BytesIO())
    return flux.getvalue()


def test_un_vieux_pdf_que_l_on_vient_de_copier_reste_vieux(lea):
    vieux = pdf_avec(CreationDate="D:20270101120000Z")
    assert "plus ancien" in a_revoir(avec_le_pdf(lea, vieux))[0]


@pytest.mark.parametrize("proprietes", [{"Title": f"rapport {HUGO}"}, {"Author": "PETIT Hugo"}])
def test_le_pdf_d_un_partenaire_n_entre_pas_dans_le_projet(lea, proprietes):
    avant, le_sien = lea.textes, pdf_avec(**proprietes)
    assert "pas repris" in lea.deposer({"rapport.pdf": le_sien})["annonce"]
    assert lea.textes == avant
    lea.fiche["partenaires"] = []
    avec_le_pdf(lea, le_sien).fiche["partenaires"] = [HUGO]
    assert a_revoir(lea) == [f"« rapport.pdf » est le rapport de {HUGO} : rendez le vôtre."]


def test_le_rapport_d_un_autre_est_signale(lea):
    lea.fiche["eleve"] = "Zoé Roux"
    assert a_revoir(lea) == [f"Le rapport est signé « {LEA} » : est-ce bien le vôtre ?"]


def test_le_modele_imprime_tel_quel_est_signale():
    eleve = Eleve(LEA).commencer()
    lignes = re.sub(r"[()#]", "", eleve.textes["rapport.md"]).split("\n")
    assert "c'est encore le modèle" in a_revoir(avec_le_pdf(eleve, pdf(lignes)))[0]


def test_sans_date_la_liste_dit_ce_qu_elle_n_a_pas_compare(lea):
    del lea.trouver("rapport.md")["date"]
    assert [point["bon"] for point in lea.demander("controler")] == [True, True, None]


@pytest.mark.parametrize(
    ("contenu", "attendu"),
    [
        (pdf(*PAGES, *PAGES), "fait 6 pages, sur 5 permises"),
        (pdf(*PAGES[:2]), "« Explication d'une partie du code » n'a pas été trouvée"),
        (b"<html>", "est illisible"),
    ],
    ids=["trop long", "incomplet", "abîmé"],
)
def test_un_pdf_qui_ne_convient_pas_est_signale(lea, contenu, attendu):
    (texte,) = a_revoir(avec_le_pdf(lea, contenu))
    assert attendu in " ".join(texte.split())


def test_ce_qui_manque_est_signale_mais_le_zip_se_telecharge():
    eleve = Eleve().ecrire({"jeu.py": "a = 1", "rapport.md": TEXTE + "![](absente.png)"})
    nom, image, document = a_revoir(eleve)
    assert "votre nom" in nom and "absente.png" in image and "manque le PDF" in document
    assert list(eleve.zip()) == ["projet.zip"]


def test_un_rapport_ecrit_ailleurs_n_est_pas_compare_au_modele():
    assert a_revoir(avec_le_pdf(Eleve(LEA).commencer(), pdf(*PAGES))) == []


def test_un_devoir_sans_rapport_ne_reclame_pas_de_pdf():
    reglages = emballer(devoir_de("[rapport]\npages = 0"))
    assert a_revoir(Eleve(LEA, reglages=reglages).commencer()) == []


def test_le_zip_porte_le_nom_de_l_eleve_et_sa_fiche():
    ((nom, contenu),) = Eleve("Zoé d'A/B", HUGO).commencer().zip().items()
    assert nom == "Zoé d'A_B.zip"
    fiche = lire_la_fiche(ZipFile(io.BytesIO(contenu)).read("groupe.json"))
    assert fiche == FicheDuGroupe("Zoé d'A/B", (HUGO,))


def test_la_fiche_signe_le_rapport_sans_toucher_a_ce_que_l_eleve_a_ecrit():
    eleve = Eleve("Lea", "Hgo").commencer()
    assert "Auteur : Lea\nGroupe : Lea, Hgo\nClasse : à compléter" in eleve.textes["rapport.md"]
    eleve.ecrire({"rapport.md": eleve.textes["rapport.md"].replace("Lea, Hgo", "Les As")})
    eleve.se_presenter({"eleve": LEA, "partenaires": ["Hgo"], "auteurs": {"1": LEA, "2": "Hgo"}})
    texte = eleve.textes["rapport.md"]
    assert f"Auteur : {LEA}\nGroupe : Les As\n" in texte
    eleve.ecrire({"rapport.md": texte.replace("la File | à compléter", "la File | à la main")})
    auteurs = {"1": "Zoé", "2": HUGO, "4": HUGO}
    eleve.se_presenter({"eleve": LEA, "partenaires": [HUGO, "Zoé"], "auteurs": auteurs})
    assert [ligne for ligne in eleve.textes["rapport.md"].split("\n") if "|" in ligne][2:] == [
        f"| {HUGO} | la File et un pli | à la main |",
        "| Zoé | la Pile | à compléter |",
    ]
    assert eleve.se_presenter(eleve.fiche)["projet"] is None


def test_un_nom_reste_du_texte_dans_le_rapport():
    nom = "*A* | <b>B_c_</b> $1$"
    eleve = Eleve(nom)
    eleve.fiche["auteurs"] = {"1": nom}
    rapport = eleve.commencer().demander("depart")
    compose = demander("rapport", rapport, [])
    assert compose["auteur"] == nom
    assert compose["html"].count("*A* | &lt;b&gt;B_c_&lt;/b&gt; $1$") == 3


def test_un_fichier_renomme_l_est_aussi_dans_le_rapport():
    eleve = Eleve().ecrire({"rapport.md": "![](a.png) a.png ![](ba.png) ![x](a.png){width=50%}"})
    assert eleve.demander("renommer", "b.png", "c.png") is None
    texte = eleve.demander("renommer", "a.png", "essai #1.png")
    assert texte == "![](essai %231.png) a.png ![](ba.png) ![x](essai %231.png){width=50%}"
