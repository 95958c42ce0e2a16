"""La partie d'un élève sur la table : elle peut s'arrêter net, et enfreindre les règles."""

from bataille import Bataille, Donne, Pose, Ramassage
from bataille.verification.resultat import Releve
from bataille.web.page import page_du_releve

SEPT, HUIT, AS = (0, None), (1, None), (7, 0)


def ouvrir(visiteur, dossier, mains, evenements, lignes=()):
    releve = Releve(Donne(mains), evenements, "Faute au <b>pli</b> 2", lignes)
    (dossier / "releve.html").write_text(page_du_releve(releve), "utf-8")
    visiteur.page.goto((dossier / "releve.html").as_uri())


def test_le_releve_va_files_ouvertes_jusqu_a_la_faute(visiteur, tmp_path):
    evenements = [
        Pose(1, ((1, AS), (2, SEPT)), True),
        Ramassage(1, 1, (AS, AS), (4, 2)),  # l'as est doublé, le sept perdu
        Pose(2, ((1, HUIT), (2, HUIT)), True),  # le joueur 2 joue sous son tas
        Bataille(2, (1, 2)),
    ]
    lignes = ["Attendu : <i>7</i>", "    Vu : 8"]
    ouvrir(visiteur, tmp_path, ((AS, HUIT, HUIT), (SEPT, SEPT, HUIT)), evenements, lignes)
    assert visiteur.page.get_attribute("#voir-files", "aria-checked") == "true"
    visiteur.taper("End")
    assert visiteur.cartes(".tas") == [["8", "A♠", "A♠"], ["7"]]
    assert visiteur.cartes(".tapis") == [["8"], ["8"]]
    assert visiteur.lire("#verdict") == "Faute au <b>pli</b> 2"
    assert visiteur.lire("#explication") == "Attendu : <i>7</i> Vu : 8"


def test_les_rangees_de_cartes_se_lisent_jusqu_au_bout(visiteur, tmp_path):
    rangee = f"    Obtenu    tas 1 (18 cartes) : {'10♠ ' * 6}… {'10♥ ' * 5}10♦"
    pose = Pose(1, ((1, AS), (2, SEPT)), True)
    ouvrir(visiteur, tmp_path, ((AS,), (SEPT,)), [pose], [rangee] * 4)
    visiteur.taper("End")
    for largeur in (360, 800, 1280):
        visiteur.page.set_viewport_size({"width": largeur, "height": 720})
        coupe = "e => e.scrollWidth > e.clientWidth || e.getBoundingClientRect().right > innerWidth"
        assert not visiteur.page.eval_on_selector("#explication pre", coupe)
