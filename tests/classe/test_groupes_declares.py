"""Des zips faits dans la page : leur fiche dit qui les rend, et avec qui."""

import html
import json
from pathlib import Path

import pytest
from groupes import BATAILLES, deguiser, examiner, pdf, programme, ranger, recevoir, recit, zipper
from professeur import Professeur, colonne, deposer, notes, retour, taper

from bataille.classe import migration, sauvegarde
from bataille.classe.classe import Classe
from bataille.classe.fiche_du_groupe import FicheDuGroupe, ecrire_la_fiche
from bataille.classe.vues.ensemble import Ensemble
from bataille.classe.vues.pages import Documents
from bataille.cli.correction import textes

UN, DEUX = map(programme, BATAILLES[:2])
COPIE = {nom: deguiser(code) for nom, code in UN.items()}
LEA, HUGO, MAX = "Léa Martin", "Hugo Petit", "Max Roy"
LISTE = ["--eleves", "liste.txt"]
avec_ou_sans_liste = pytest.mark.parametrize("liste", [[], LISTE], ids=["sans liste", "liste"])


@pytest.fixture
def prof(tmp_path, monkeypatch, capsys):
    professeur = Professeur(tmp_path, monkeypatch, capsys)
    deposer({"liste.txt": "\n".join([HUGO, LEA, MAX])})
    return professeur


def projet(eleve, *partenaires, code=UN, auteurs=None):
    fiche = ecrire_la_fiche(FicheDuGroupe(eleve, partenaires, auteurs or {}))
    return {**code, "groupe.json": fiche, f"rapport {eleve}.pdf": pdf([f"Par {eleve}"])}


def rendre(eleve, *partenaires, dossier="r", **options):
    deposer({f"{dossier}/{eleve}.zip": zipper(projet(eleve, *partenaires, **options))})


def de_moodle(nom, numero, fichiers):
    return ranger(f"r/{nom}_{numero}_assignsubmission_file", fichiers)


def equipes(prof):
    """Les noms de chacune, sans ceux qui n'en ont pas."""
    numeros = sorted({eleve["equipe"] for eleve in prof.eleves} - {None})
    return sorted(sorted(e["nom"] for e in prof.eleves if e["equipe"] == n) for n in numeros)


def rapports():
    details = colonne("Détail des rapports")
    return {nom: detail.partition(" : ")[0] for nom, detail in details.items() if detail}


def a_comparer():
    return {nom: texte for nom, texte in colonne("À comparer avec").items() if texte}


DE_LEA, DE_HUGO = projet(LEA, HUGO), projet(HUGO, LEA)
DEUX_ZIPS = {f"{LEA}.zip": zipper(DE_LEA), f"{HUGO}.zip": zipper(DE_HUGO)}
DEPOTS = {
    "un dossier de zips": ranger("r", DEUX_ZIPS),
    "un zip de zips": {"r/TG1.zip": zipper(DEUX_ZIPS)},
    "un dossier par groupe": ranger("r/Groupe 1", DEUX_ZIPS),
    "des zips renommés": {"r/projet.zip": zipper(DE_LEA), "r/projet (1).zip": zipper(DE_HUGO)},
    "le nom du devoir": {"r/TP noté.zip": zipper(DE_LEA), "r/mon beau jeu.zip": zipper(DE_HUGO)},
    "déballés": {**ranger("r/a", DE_LEA), **ranger("r/bataille/projet", DE_HUGO)},
    "le même deux fois": ranger("r", {**DEUX_ZIPS, f"{LEA} (1).zip": zipper(DE_LEA)}),
    "Moodle": {
        **de_moodle(LEA, 1, {"projet.zip": zipper(DE_LEA)}),
        **de_moodle(HUGO, 2, {f"{HUGO}.zip": zipper(DE_HUGO)}),
    },
    "un groupe de Moodle": de_moodle("Groupe A", 1, DEUX_ZIPS),
    "un groupe de Moodle, à son idée": de_moodle("Les As", 1, DEUX_ZIPS),
}


@avec_ou_sans_liste
@pytest.mark.parametrize("depot", DEPOTS)
def test_une_equipe_deux_rapports_et_rien_a_attribuer(prof, depot, liste):
    deposer(DEPOTS[depot])
    for _fois in range(2):
        messages = prof.reussir("r", *liste)
        assert "attribuer" not in messages and "regarder" not in messages
        assert equipes(prof) == [[HUGO, LEA]] and colonne("Équipe")[LEA] == "1"
        assert [Path(rapports()[nom]).name for nom in (LEA, HUGO)] == [
            f"rapport {LEA}.pdf",
            f"rapport {HUGO}.pdf",
        ]
        assert not a_comparer()
        assert "groupe.json" not in json.dumps(prof.groupes)


@avec_ou_sans_liste
@pytest.mark.parametrize("cite", [HUGO, "petit hugo", "Hugo", "Hugo P.", "Hugo Petti", "Ugo"])
@pytest.mark.parametrize("ordre", [(LEA, HUGO), (HUGO, LEA)])
def test_chacun_son_jour_quelle_que_soit_l_orthographe(prof, ordre, cite, liste):
    rendre(LEA, cite)
    rendre(HUGO, "léa", code=DEUX)
    for nom in ordre:
        messages = prof.reussir(f"r/{nom}.zip", *liste)
    assert equipes(prof) == [[HUGO, LEA]] and colonne("Équipe")[LEA] == "1"
    assert len(prof.eleves) == (3 if liste else 2)
    assert "attribuer" not in messages and not a_comparer()


@pytest.mark.parametrize("nom", ["lea martin", "MARTIN  Léa ", "Le\u0301a", "Léa\tMartin\ud800"])
def test_un_nom_tel_qu_il_est_tape(prof, nom):
    fiche = json.dumps({"bataille": 1, "eleve": nom, "partenaires": ["hugo"]})
    deposer({"projet.zip": zipper({**UN, "groupe.json": fiche, "rapport.pdf": pdf([])})})
    prof.reussir("projet.zip", *LISTE)
    assert (equipes(prof), rapports()) == ([[HUGO, LEA]], {LEA: "rapport.pdf"})


@avec_ou_sans_liste
def test_un_partenaire_qui_n_a_rien_rendu_a_la_note_de_l_equipe(prof, liste):
    rendre(LEA, HUGO, auteurs={"1": LEA, "2": LEA, "3": "<Hugo>"})
    prof.reussir("r", *liste)
    taper({LEA: {"Note d'équipe": "15"}})
    prof.reussir("r")
    assert notes()[:2] == ["15", "15"] and list(rapports()) == [LEA]
    ensemble = Path("correction/index.html").read_text("utf-8").replace("\u00a0", " ")
    assert "Léa Martin, étapes 1 et 2 ; &lt;Hugo&gt;, étape 3" in ensemble
    assert "figure dans le groupe de Léa Martin" in ensemble


def test_sans_liste_la_note_d_un_partenaire_attend_son_rendu(prof):
    rendre(LEA, "Hugo Petti")
    prof.reussir("r")
    taper({"Hugo Petti": {"Note": "8"}})
    rendre(HUGO, LEA)
    assert f"attribuer : {HUGO}" in prof.reussir("r")
    prof.reussir("r", "--attribuer", HUGO, "Hugo Petti")
    assert (equipes(prof), notes()) == ([["Hugo Petti", LEA]], ["8", ""])
    assert not a_comparer()


def test_sans_liste_un_nom_voisin_que_rien_ne_confirme_est_demande(prof):
    rendre(LEA, "Hugo Petti")
    prof.reussir("r")
    deposer(ranger(f"r/{HUGO}", DEUX))
    prof.reussir("r")
    assert equipes(prof) == [[HUGO], [LEA]]
    assert f"« Hugo Petti » : est-ce {HUGO} ?" in a_comparer()[LEA]
    taper({HUGO: {"Équipe": colonne("Équipe")[LEA]}})
    assert "regarder" not in prof.reussir("r")


def test_la_liste_donnee_apres_les_notes_ne_garde_pas_un_prenom_cite(prof):
    rendre("léa", "hugo")
    prof.reussir("r")
    taper({"léa": {"Note d'équipe": "15"}})
    prof.reussir("r", *LISTE)
    assert notes() == ["15", "15", ""]


def test_deux_partenaires_attendus_ne_sont_pas_une_autre_classe(prof):
    rendre(LEA, HUGO, dossier="lundi")
    rendre(MAX, "Zoé Li", code=DEUX, dossier="lundi")
    rendre(HUGO, LEA, dossier="jeudi")
    rendre("Zoé Li", MAX, code=DEUX, dossier="jeudi")
    prof.reussir("lundi")
    prof.reussir("jeudi")
    assert equipes(prof) == [[HUGO, LEA], [MAX, "Zoé Li"]] and len(prof.groupes) == 4


@pytest.mark.parametrize("nom", ["Lea Matrin", "Zoé Li"])
def test_un_nom_qui_n_est_pas_sur_la_liste_est_demande(prof, nom):
    rendre(nom, HUGO)
    assert f"attribuer : {nom}" in prof.reussir("r", *LISTE)
    assert equipes(prof) == []
    prof.reussir("r", "--attribuer", nom, LEA)
    assert (equipes(prof), list(rapports())) == ([[HUGO, LEA]], [LEA])


def test_un_prenom_que_deux_eleves_portent_est_demande(prof):
    deposer({"liste.txt": "\n".join([LEA, HUGO, "Hugo Li"])})
    rendre(LEA, "Hugo", "Toto")
    assert f"à regarder : {LEA}" in prof.reussir("r", *LISTE)
    assert equipes(prof) == [[LEA]]
    assert f"est-ce {HUGO} ou Hugo Li ?" in a_comparer()[LEA]
    assert "« Toto », qui n'est pas sur la liste" in a_comparer()[LEA]
    rendre("Hugo", LEA)
    assert "plusieurs élèves" in prof.echouer("r")
    prof.reussir("r", "--attribuer", "Hugo", "Hugo Li")
    assert equipes(prof) == [["Hugo Li", LEA]]


@avec_ou_sans_liste
def test_deux_versions_d_un_meme_depot_sont_demandees(prof, liste):
    rendre(LEA)
    deposer({f"r/{LEA} (1).zip": zipper(projet(LEA, code=DEUX))})
    assert "attribuer" in prof.reussir("r", *liste)
    assert [eleve["nom"] for eleve in prof.eleves].count(LEA) == 1


@avec_ou_sans_liste
def test_une_nouvelle_version_peut_changer_de_partenaire(prof, liste):
    rendre(LEA, HUGO, dossier="lundi")
    deposer({"jeudi/projet.zip": zipper(projet(LEA, MAX))})
    prof.reussir("lundi", *liste)
    assert "--remplacer" in prof.echouer("jeudi")
    prof.reussir("jeudi", "--remplacer")
    assert equipes(prof) == [[LEA, MAX]]


@avec_ou_sans_liste
@pytest.mark.parametrize("code", [UN, COPIE], ids=["même code", "déguisé"])
@pytest.mark.parametrize(("ceux_de_lea", "dementi"), [([HUGO], f"cite {HUGO}"), ([], "ne cite")])
def test_citer_celui_qu_on_copie_ne_cache_rien(prof, ceux_de_lea, dementi, code, liste):
    rendre(LEA, *ceux_de_lea)
    rendre(MAX, LEA, code=code)
    prof.reussir("r", *liste)
    assert [MAX] in equipes(prof)
    for nom, autre in ((LEA, MAX), (MAX, LEA)):
        assert f"{MAX} dit avoir travaillé avec {LEA}, qui {dementi}" in a_comparer()[nom]
        assert f"{autre} : " in a_comparer()[nom]
    assert MAX not in retour(LEA)


def test_citer_son_partenaire_absent_non_plus(prof):
    rendre(LEA, HUGO)
    rendre(MAX, HUGO)
    prof.reussir("r", *LISTE)
    assert equipes(prof) == [[LEA], [MAX]]
    assert f"aussi dans le groupe de {LEA}" in a_comparer()[MAX]
    assert f"{LEA} : 100" in a_comparer()[MAX]


def test_un_dementi_se_voit_meme_dans_une_equipe_deja_notee(prof):
    rendre(MAX, LEA)
    prof.reussir("r", *LISTE)
    taper({MAX: {"Note d'équipe": "15"}})
    rendre(LEA)
    prof.reussir("r", "--remplacer")
    assert "qui ne cite" in a_comparer()[MAX] and f"{LEA} : 100" in a_comparer()[MAX]


@pytest.mark.parametrize(("code", "signale"), [(UN, False), (COPIE, True)])
def test_un_partenaire_sans_fiche_est_de_l_equipe(prof, code, signale):
    rendre(LEA, HUGO)
    deposer(ranger(f"r/{HUGO}", code))
    prof.reussir("r")
    assert equipes(prof) == [[HUGO, LEA]]
    assert ("un autre programme" in a_comparer().get(LEA, "")) == signale


def test_a_trois_il_suffit_que_chacun_soit_cite_en_retour(prof):
    rendre(LEA, HUGO, MAX)
    rendre(HUGO, LEA)
    rendre(MAX, LEA, HUGO)
    prof.reussir("r")
    assert equipes(prof) == [[HUGO, LEA, MAX]] and not a_comparer()


@avec_ou_sans_liste
def test_moodle_dit_qui_a_depose_le_zip_d_un_autre(prof, liste):
    for numero, nom in enumerate([LEA, HUGO, MAX], start=1):
        deposer(de_moodle(nom, numero, {f"{LEA}.zip": zipper(DE_LEA)}))
    prof.reussir("r", *liste)
    assert equipes(prof) == [[HUGO, LEA], [MAX]]
    assert [eleve["rendus"][0] for eleve in prof.eleves if eleve["nom"] != LEA] == [HUGO, MAX]
    assert list(rapports()) == [LEA]
    for nom in (HUGO, MAX):
        assert f"{nom} a rendu un zip fait au nom de « {LEA} »" in a_comparer()[nom]
    assert f"{LEA} : 100" in a_comparer()[MAX]


@avec_ou_sans_liste
def test_un_zip_au_nom_d_un_autre_que_sa_fiche_est_demande(prof, liste):
    deposer({f"r/{nom}.zip": zipper(DE_LEA) for nom in (LEA, HUGO)})
    assert f"attribuer : {HUGO}." in prof.reussir("r", *liste)
    prof.reussir("r", "--attribuer", HUGO, HUGO)
    assert (equipes(prof), list(rapports())) == ([[HUGO, LEA]], [LEA])


def anonyme(eleve, *partenaires):
    """Un zip dont le PDF ne porte pas de nom."""
    fichiers = projet(eleve, *partenaires)
    fichiers["rapport.pdf"] = fichiers.pop(f"rapport {eleve}.pdf")
    return fichiers


def textes_des_rapports():
    classe = sauvegarde.ouvrir(Path("correction/classe.bataille").read_bytes(), "classe")
    return {
        ligne.nom: [rapport.document.fichier.lire() for rapport in ligne.rapports]
        for ligne in examiner(classe).lignes
        if ligne.rapports
    }


@avec_ou_sans_liste
@pytest.mark.parametrize("avec_sa_fiche", [True, False])
@pytest.mark.parametrize("dans_moodle", [True, False])
def test_le_zip_d_un_autre_puis_le_sien(prof, dans_moodle, avec_sa_fiche, liste):
    def rendre_le_zip(nom, numero, fichiers):
        depot = {f"{nom}.zip": zipper(fichiers)}
        deposer(de_moodle(nom, numero, depot) if dans_moodle else ranger("r", depot))

    de_lea, de_hugo = anonyme(LEA, HUGO), anonyme(HUGO, LEA)
    if not avec_sa_fiche:
        del de_hugo["groupe.json"]
    rendre_le_zip(LEA, 1, de_lea)
    rendre_le_zip(HUGO, 2, de_lea)
    prof.reussir("r", *liste, *([] if dans_moodle else ["--attribuer", HUGO, HUGO]))
    rendre_le_zip(HUGO, 2, de_hugo)
    prof.reussir("r" if dans_moodle else f"r/{HUGO}.zip", "--remplacer")
    assert textes_des_rapports() == {LEA: [de_lea["rapport.pdf"]], HUGO: [de_hugo["rapport.pdf"]]}
    assert [eleve["rendus"] for eleve in prof.eleves if eleve["nom"] == LEA] == [[LEA]]
    assert not a_comparer()


@pytest.mark.parametrize(
    ("nom", "fichiers", "liste"),
    [("projet", UN, []), ("projet", UN, LISTE), ("Hugo Peti", projet("Hugo Peti", LEA), LISTE)],
)
def test_un_rendu_a_attribuer_n_est_pas_la_copie_de_son_equipe(prof, nom, fichiers, liste):
    rendre(LEA, HUGO)
    deposer({f"r/{nom}.zip": zipper(fichiers)})
    assert f"attribuer : {nom}." in prof.reussir("r", *liste)
    assert not a_comparer() and not any(groupe["proche_de"] for groupe in prof.groupes)
    ensemble = html.unescape(Path("correction/index.html").read_text("utf-8"))
    assert f"Il a le programme de l'équipe 1 ({HUGO} et {LEA})" in ensemble
    assert f"peut-être à {HUGO}<" in ensemble
    prof.reussir("r", "--attribuer", nom, MAX)
    assert f"{nom} : 100" in a_comparer()[LEA]


@pytest.mark.parametrize("le_meme_jour", [True, False])
def test_un_zip_rendu_deux_fois_est_signale_et_peut_etre_attribue(prof, le_meme_jour):
    deposer({f"r/{LEA}.zip": DEUX_ZIPS[f"{LEA}.zip"]})
    if not le_meme_jour:
        prof.reussir("r", *LISTE)
    deposer({f"r/{LEA} (1).zip": DEUX_ZIPS[f"{LEA}.zip"]})
    assert f"Le zip de {LEA} est là deux fois" in prof.reussir("r", *LISTE)
    assert "deux fois" not in prof.reussir("r", "--attribuer", f"Copie du zip de {LEA}", HUGO)
    prof.reussir("r")
    assert [groupe["nom"] for groupe in prof.groupes] == [f"Copie du zip de {LEA}", LEA]


def test_ce_qui_attend_ou_est_de_cote_n_est_dit_qu_une_fois(prof):
    rendre("Emma Li", HUGO)
    deposer({"r/Rapports/rapport.pdf": pdf([]), "r/notes.txt": "", "r/Ana Roy/a.py": ""})
    prof.reussir("r")
    classe = sauvegarde.ouvrir(Path("correction/classe.bataille").read_bytes(), "classe")
    correction = examiner(classe)
    terminal = "\n".join([*textes.decrire_le_tri(correction), *textes.resumer(correction)])
    assert terminal.count("Mis de côté") == terminal.count("  rapport.pdf") == 1
    page = "".join(bloc for _nom, bloc in Ensemble(Documents(correction), True).blocs())
    assert "nouvel élève" not in page and "le groupe d'Emma Li" in html.unescape(page)


def test_la_classe_ne_prend_pas_le_nom_du_zip_d_un_eleve(prof):
    rendre(LEA, HUGO, dossier="TG1")
    rendre(HUGO, LEA, dossier="TG1")
    rendre(MAX, dossier="TG1")
    for source, nom in ((f"TG1/{LEA}.zip", ""), ("TG1", "TG1")):
        prof.reussir(source)
        assert sauvegarde.ouvrir(Path("correction/classe.bataille").read_bytes(), "").nom == nom


def test_les_groupes_de_moodle_l_emportent(prof):
    titres = "Identifiant,Nom complet,Statut,Groupe,Note,Note maximale"
    groupes = [(11, LEA, "A"), (12, HUGO, "A"), (13, MAX, "B")]
    lignes = [f'Participant{n},{nom},,{groupe},,"20,00"' for n, nom, groupe in groupes]
    deposer({"Notes.csv": "\n".join([titres, *lignes])})
    deposer(de_moodle("A", 1, {"projet.zip": zipper(projet(LEA, MAX))}))
    prof.reussir("r", "--moodle", "Notes.csv")
    assert (equipes(prof), list(rapports())) == ([[HUGO, LEA]], [LEA])
    assert f"{MAX}, qui est d'un autre groupe" in a_comparer()[LEA]


@avec_ou_sans_liste
@pytest.mark.parametrize("jeudi", [DEUX_ZIPS, {f"{HUGO}.zip": zipper(DE_HUGO)}], ids=["2", "1"])
def test_un_groupe_de_moodle_rend_en_deux_fois(prof, jeudi, liste):
    deposer({"lundi.zip": zipper(de_moodle("Groupe A", 1, {f"{LEA}.zip": zipper(DE_LEA)}))})
    prof.reussir("lundi.zip", *liste)
    deposer(de_moodle("Groupe A", 1, jeudi))
    assert "attribuer" not in prof.reussir("r")
    assert (equipes(prof), sorted(rapports())) == ([[HUGO, LEA]], [HUGO, LEA])
    assert not a_comparer()


def test_le_professeur_l_emporte(prof):
    rendre(LEA, HUGO)
    prof.reussir("r", *LISTE, "--attribuer", LEA, LEA, MAX)
    assert equipes(prof) == [[LEA, MAX]] and not a_comparer()
    taper({HUGO: {"Équipe": "1"}, MAX: {"Équipe": "2"}})
    prof.reussir("r")
    assert equipes(prof) == [[HUGO, LEA], [MAX]]


@pytest.mark.parametrize(("graine", "signale"), [(2, False), (1, True)])
def test_le_meme_tableau_ne_rapproche_pas_deux_rapports(prof, graine, signale):
    taches = ["la pile", "la file", "la donne", "un pli", "la bataille", "la partie entière"]
    tableau = [f"{LEA if n < 2 else HUGO} | a écrit {tache}" for n, tache in enumerate(taches)]
    for eleve, autre, lignes in ((LEA, HUGO, recit(1, 2)), (HUGO, LEA, recit(graine, 2))):
        markdown = "\r\n".join([*(f"| {ligne} |" for ligne in tableau), "", *lignes])
        siens = {"rapport.md": markdown, f"rapport {eleve}.pdf": pdf([*tableau, *lignes])}
        deposer(ranger(f"r/{eleve}", {**projet(eleve, autre), **siens}))
    classe = Classe()
    recevoir(classe, Path("r"))
    assert [bool(ligne.rapports[0].copies) for ligne in examiner(classe).lignes] == [signale] * 2


@pytest.mark.parametrize("contenu", ['{"eleve": "Max Roy"}', "{", ""])
def test_un_autre_groupe_json_n_est_qu_un_fichier(prof, contenu):
    deposer({f"{LEA}.zip": zipper({**UN, "groupe.json": contenu})})
    prof.reussir(f"{LEA}.zip")
    assert equipes(prof) == [[LEA]] and "groupe.json" in prof.groupes[0]["fichiers"]


@pytest.mark.parametrize("nom", ["projet.zip", "projet (1).zip", "Notes de cours.docx", "aide.pdf"])
def test_ce_qui_ne_nomme_personne_ne_fait_pas_un_eleve(prof, nom):
    rendre(LEA)
    deposer({f"r/{nom}": zipper(DEUX)})
    assert f"attribuer : {Path(nom).stem}." in prof.reussir("r")
    assert equipes(prof) == [[LEA]]
    prof.reussir("r", "--attribuer", Path(nom).stem, HUGO)
    assert equipes(prof) == [[HUGO], [LEA]]


def test_un_projet_sans_nom_garde_la_note_d_une_ancienne_version(prof):
    deposer(ranger("projet", UN))
    classe = Classe()
    recevoir(classe, Path("projet"))
    migration.reprendre(classe, [migration.AncienRendu("", "", "projet", None, 1, note="12")])
    (eleve,) = classe.eleves
    assert (classe.note_de(eleve), classe.rendus_de(eleve)) == ("12", classe.rendus)


def test_un_rendu_attribue_garde_le_numero_de_son_equipe(prof):
    deposer({**ranger("r/Groupe 1", UN), **ranger("r/Groupe 2", DEUX)})
    prof.reussir("r")
    prof.reussir("r", *LISTE, "--attribuer", "Groupe 2", MAX, "--attribuer", "Groupe 1", LEA, HUGO)
    assert colonne("Équipe") == {HUGO: "1", LEA: "1", MAX: "2"}


def test_une_classe_d_avant_les_fiches_s_ouvre(prof):
    deposer(ranger(f"r/{LEA}", UN))
    prof.reussir("r")
    classe = sauvegarde.ouvrir(Path("correction/classe.bataille").read_bytes(), "classe")
    champs = {**json.loads(sauvegarde.decrire(classe)), "version": 2}
    del champs["rendus"][0]["fiches"], champs["eleves"][0]["seulement_cite"]
    relue = sauvegarde.relire(json.dumps(champs), classe.contenus)
    assert sauvegarde.decrire(relue) == sauvegarde.decrire(classe)
