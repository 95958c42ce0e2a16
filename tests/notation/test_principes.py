"""Une donne n'en devient jamais une autre en silence. Ici, « ~ » est une fin de ligne."""

import re

import pytest
from lanceur import lancer

from bataille import ErreurBataille, ecrire_donne
from bataille.notation.demande import composer
from bataille.notation.lecture import lire


def lecture(texte):
    return lire(texte.replace("~", "\n"))


TITRES = """\
Donne 3~R D V~7 8 9
Donne n°3 :~R D V~7 8 9
Chapitre 2~R D V / 7 8 9
Jeu de 32 cartes~========~R D V~7 8 9
Le roi perd toujours~R D V~7 8 9
Une donne, une autre~Zoé,Léo~R,7~D,8~V,9
Trèfle~R D V~7 8 9
Cœur ♥;;~R;D;V~7;8;9
La revanche du roi~R D V~7 8 9
Le roi et la dame~Zoé : R D V~Léo : 7 8 9
Titre : La revanche du roi~Zoé : R D V~Léo : 7 8 9
Exercice 3 : le roi et la dame~Zoé : R D V~Léo : 7 8 9
But : finir en 3 plis~Zoé : R D V~Léo : 7 8 9
MA DONNE~R D V~7 8 9
Jeu : 32~Joueurs : 2~Zoé : R D V~Léo : 7 8 9
Auteur : Zoé~Date : 25/12/2026~Zoé : R D V~Léo : 7 8 9"""
NOMS = """\
Zoé :~K~Q~J~~Léo :~7~8~9
Zoé : K Q~  J~Léo : 7~  8 9
Zoé :~K Q J / Léo :~7 8 9
Zoé : K Q~Léo : 7 8~Zoé : J~Léo : 9
Ma donne~Zoé~K Q~J~Léo~7 8 9
Groupe 1~K Q J~Groupe 2~7 8 9
Joueur 1 K Q J~Joueur 2 7 8 9
Zoé K Q J~Léo 7 8 9
Zoé;;~K;Q;J~Léo;;~7;8;9
Zoé;K;Q~;J~Léo;7;8;9
Zoé,K~Zoé,Q~Zoé,J~Léo,7~Léo,8~Léo,9
Carte;Joueur~K;Zoé~Q;ZOE~J;zoé~7;Léo~8;Léo~9;Léo
Pique;Carreau~K;7~Q;8~J;9
Pique;K;Q;J~Carreau;7;8;9
Joueur;Cartes~Pique;K Q~Pique;J~Carreau;7 8 9
Zoé;K;Q~;J~Zoé;7;8;9
Jack;Bob~K;7~Q;8~J;9
Donne 1;Donne 2~K;7~Q;8~J;9
Joueur;Ordinateur~K;7~Q;8~J;9
nord sud~K 7~Q 8~J 9
* Zoé : K Q J~* Léo : 7 8 9
Zoé :~- K~- Q~- J~Léo :~- 7~- 8~- 9
| Zoé | Léo |~|---|---|~| K | 7 |~| Q | 8 |~| J | 9 |"""
UNE_LIGNE = """\
Nord : R D V, Sud : 7 8 9
Nord:R,D,V,Sud:7,8,9
Zoé : R D V ; Léo : 7 8 9.
Zoé : R D V\tLéo : 7 8 9
Zoé : R D V   Léo : 7 8 9
Zoé : R D V et Léo : 7 8 9
Zoé : R D V - Léo : 7 8 9
Zoé : R, D, V, et Anne et Léo : 7, 8, 9
Nord : R D V Sud : 7 8 9
Joueur 1 : R D V Joueur 2 : 7 8 9
Groupe 1 : R D V, Groupe 2 : 7 8 9
1 : R D V, 2 : 7 8 9
tas1 = [R, D, V] tas2 = [7, 8, 9]
Ma donne~Nord : R D, Sud : 7 8~Nord : V, Sud : 9
Auteur : Zoé, Classe : NSI~Nord : R D V, Sud :~7 8 9"""
BLOCS = """\
K~Q~J~~7~8~9
K~Q~J~---~7~8~9
K~Q~J /~7~8~9
K Q~J~/~7~8 9
K Q~J~~7 8~9
K Q J / 7 8~9
K Q J | 7 8 9
K|Q|J~7|8|9"""
COMPTEURS = """\
1) K Q J~2) 7 8 9
(1) K Q J~(2) 7 8 9
1 - K Q J~2 - 7 8 9
1/ K Q J~2/ 7 8 9
1.\tK Q J~2.\t7 8 9
1.~K Q J~2.~7 8 9
1. K Q~   J~2. 7 8~   9
1. K Q J / 2. 7 8 9
1. Zoé : K Q J~2. Léo : 7 8 9
Zoé :~1. K~2. Q~3. J~Léo :~1. 7~2. 8~3. 9
1;K;Q;J~2;7;8;9
1;Zoé;K;Q;J~2;Léo;7;8;9
Tour,Zoé,Léo~1,K,7~2,Q,8~3,J,9
Moment,Zoé,Léo~1,K,7~2,Q,8~3,J,9
Zoé;Léo;N° de pli~K;7;1~Q;8;2~J;9;3
#;Zoé;Léo~1;K;7~2;Q;8~3;J;9
Pli;1;2~1;K;7~2;Q;8~3;J;9
Pli Zoé Léo~1 K 7~2 Q 8~3 J 9
;Zoé;Léo~Carte 1;K;7~Carte 2;Q;8~Carte 3;J;9
;1;2;3~Zoé;K;Q;J~Léo;7;8;9
Joueur;1;2;3~1;K;Q;J~2;7;8;9
Pli : 1 2 3~Zoé : K Q J~Léo : 7 8 9
Joueur;Rang;Carte~Zoé;1;K~Léo;1;7~Zoé;2;Q~Léo;2;8~Zoé;3;J~Léo;3;9"""


@pytest.mark.parametrize(
    "texte", "\n".join([TITRES, NOMS, UNE_LIGNE, BLOCS, COMPTEURS]).split("\n")
)
def test_la_donne_voulue_est_lue_et_montree(texte):
    assert ecrire_donne(lecture(texte).donne) == lecture(texte).lue == "K Q J / 7 8 9"


@pytest.mark.parametrize(
    ("texte", "attendu"),
    [
        ("1 2 3~4 5 6~7 8 9", "1 2 3 / 4 5 6 / 7 8 9"),
        ("2001 2002~2003 4~5 6", "2001 2002 / 2003 4 / 5 6"),
        ("Zoé : 2026~Léo : 3~Eva : 4", "2026 / 3 / 4"),
        ("Un essai~7/5/10", "7 / 5 / 10"),
        ("Le : 25/12/26~Classe de Zoé, 2026~7 / 5", "7 / 5"),
        ("1 5 6~2 4 3", "1 5 6 / 2 4 3"),
        ("1 R D~2 8 9", "A K Q / 2 8 9"),
        ("1. 5. 3.~2. 4. 6.", "1 5 3 / 2 4 6"),
        ("Zoé;Léo;Eva~1;4;7~2;5;8", "1 2 / 4 5 / 7 8"),
        ("Nord;Sud;Est~1;K;Q~2;7;8", "A 2 / K 7 / Q 8"),
        ("Pli;Zoé;Léo~1;1;4~2;2;3", "1 2 / 4 3"),
        ("main = [1, 2]~main = [3, 4]~main = [5]", "1 2 / 3 4 / 5"),
        ("Joueur,1,2~joueur,9,4~Joueur,3,8", "1 2 / 9 4 / 3 8"),
        ("Joueur : 1 2~Ordi : 9 4~Eva : 3 8", "1 2 / 9 4 / 3 8"),
        ("Joueur;1;2~Ordi;9;4", "1 2 / 9 4"),
        ("Joueur;1;2~Joueur;9;4~Ordi;3;8", "9 4 / 3 8"),
        ("Joueur;1;2;3;4;5;6;7;8;9~Zoé" + ";4" * 9 + "~Léo;3", "4 " * 9 + "/ 3"),
        ("V D pique / valet, d carreau / 7♣ d coeur", "J Q♠ / J Q♦ / 7♣ Q♥"),
        ("K Q / 7 8~9 10", "K Q / 7 8 / 9 10"),
        ("Ma donne :~K Q~7 8", "K Q / 7 8"),
        ("roi deux as / sept huit", "K 2 A / 7 8"),
        ("".join(f"{k}. 3 4~" for k in range(1, 10)), "3 " * 9 + "/" + " 4" * 9),
    ],
)
def test_ce_qui_ressemble_a_un_compteur_ou_a_un_bloc_sans_en_etre(texte, attendu):
    assert ecrire_donne(lecture(texte).donne) == attendu


@pytest.mark.parametrize(
    "main",
    [
        *("KQJ", "kqj", "K-Q-J", "7-8-9", "K♠Q♠", "♠K ♥Q", "RoiDame", "1O 1O", "TH TS", "🂡 🂮"),
        *("Roy Damme", "Rois Dames", "Vallet 7", "Az Rwa Dame", "King,Jack", "King of hearts"),
        *("ass de pic, roy de keur", "Zoé a le roi et la dame", "Zoé : Roi-Dame", "Nord : ?"),
        *("Pique 7", "pique-roi coeur-as", "v d pique", "une dame et un valet"),
    ],
)
def test_une_premiere_main_mal_ecrite_n_est_pas_un_titre(main):
    with pytest.raises(ErreurBataille, match="ligne 1 : "):
        lecture(f"{main}~7,8~9,10")


@pytest.mark.parametrize(
    ("texte", "message"),
    [
        ("roi de pique, valet de trefl / 7", "« valet de trefl » n'est pas une carte"),
        ("valet d pique / 7", "« valet d pique » n'est pas une carte : écrivez « de »"),
        ("7 / 10 D CARREAU", "« 10 D CARREAU »"),
        ("7 / Dame à Trèfle", "« Dame à Trèfle »"),
        ("7 / 9 d ♥", "« 9 d ♥ »"),
        ("Zoé : le valet puis le 9~Léo : 7 8~Eva : 9 10", "ligne 1 : « le »"),
        ("Zoé : cavalier 7~Léo : 7 8~Eva : 9 10", "ligne 1 : « cavalier »"),
        ("Groupe 1 : un as et un fou~Groupe 2 : 7 8", "ligne 1 : « un »"),
        ("pique~K Q~carreau~7 8", "ligne 3 : « carreau »"),
        ("pique;K~carreau;7~pique;8", "« pique »"),
        ("Joueur;1;2~Joueur;9;4~Total;10;6", "« Total » ne donne pas des cartes"),
        ("trois as / deux as", "une par une"),
        ("Joueur 7 8 9~Ordi 5 4 3", "ligne 1 : « Joueur 7 »"),
        ("tas 7 8~tas 9 10", "ligne 1 : « tas 7 »"),
        ("K Q~bof~7 8", "ligne 2 : « bof »"),
        ("Zoé :~K~roa~Q~Léo :~7", "ligne 3 : « roa »"),
        ("Nord :~Sud : 7~Est : 8", "main vide"),
        ("Zoé : K Q~Léo : 7 8~Graine : 7", "« Graine » ne donne pas des cartes"),
        ("Zoé;Léo;Gagnant~K;7;1~Q;8;1", "« Gagnant » ne donne pas des cartes"),
        ("Joueur;Nombre;Cartes~Zoé;2;K Q~Léo;2;7 8", "« Nombre »"),
        ("Joueur;Rang;Carte~Zoé;2;Q~Zoé;1;K~Léo;1;7", "« Rang »"),
        ("Pli;Zoé;Léo~rien;à;lire~1;5;7~2;4;3", "ligne 2 : « rien » n'a aucune carte"),
        ("Zoé :~1 K~2 Q~Léo :~1 7~2 8", "numérote les cartes de Zoé"),
        ("Pli 1 : K 7~Pli 2 : Q 8", "« Pli 2 » n'est pas un joueur"),
        ("Donne 1~K Q~7 8~Donne 2~A J~9 10", "« Donne 2 » n'est pas un joueur"),
        ("1;2~K;7~Q;8~J;9", "un numéro ou un as"),
        ("1;2~" + "K;7~" * 9, "un numéro ou un as"),
        ("3~KS~QS~JS~1~7H", "bataille codingame"),
        ("2~[K, Q]~[7, 8]", "« 2 » est hors des crochets"),
        ("ZOE LEO~K 7~Q 8~J 9", "« ZOE LEO » est ambigu"),
        ("[4, 1] [2, 3] 5", "« 5 » est hors des crochets"),
        ("Zoé : R, D, V Léo : 7", "devrait commencer une main"),
        ("Zoé : R, D, V : 7", "devrait commencer une main"),
        ("Zoé : 7 8 Roi Arthur : 9", "devrait commencer une main"),
        ("1. Nord : R D 2. Sud : 7", "devrait commencer une main"),
        ("Nord : R Vallet, Sud : 7", "« Vallet » n'est pas une carte"),
        ("Nord : , Sud : 7, Est : 8", "main vide"),
        ("Nord : R, Sud : 7, Graine : 3", "« Graine » ne donne pas des cartes"),
        ("K~" * 9, "commence par un nom"),
    ],
)
def test_le_doute_est_refuse(texte, message):
    with pytest.raises(ErreurBataille, match=re.escape(message)):
        lecture(texte)


@pytest.mark.parametrize(
    ("texte", "message"),
    [
        ("2~K Q~7 8", "« 2 » est lu comme une main"),
        ("K~Q~7~8", "une main d'une seule carte"),
        ("K Q~J A~~7 8~9 10", "lue en 4 mains"),
        ("Zoé : bof~Léo : 7~Eva : 8", "« Zoé : bof » est lu comme un titre"),
        ("1 K Q~2 7 8", "lu comme un numéro"),
    ],
)
def test_une_lecture_incertaine_est_signalee(texte, message):
    (avertissement,) = lecture(texte).avertissements
    assert message in avertissement


@pytest.mark.parametrize(
    ("texte", "attendu", "sens"),
    [
        ("Léa : 5 3~Tom : 2 8~Léa : 4 6", "5 3 / 2 8 / 4 6", "un autre joueur"),
        ("Léa;5;3;9~Léa;2;8;7~Tom;4;6", "5 3 9 / 2 8 7 / 4 6", "un autre joueur"),
        ("Léa;Léa;Tom~5;2;4~3;8;6", "5 3 / 2 8 / 4 6", "un autre joueur"),
        ("Léa : 5 3~Léa : 2~Tom : 4 6 8", "5 3 2 / 4 6 8", "la suite"),
        ("Léa : 5 3~Tom : 2 8~Léa : 4", "5 3 4 / 2 8", "la suite"),
        ("Léa,5~Léa,3~Léa,2~Tom,4", "5 3 2 / 4", "la suite"),
    ],
)
def test_un_nom_qui_revient_seul_est_signale(texte, attendu, sens):
    assert ecrire_donne(lecture(texte).donne) == attendu
    (avertissement,) = lecture(texte).avertissements
    assert f"« Léa » revient, et est lu comme {sens}" in avertissement


def test_seule_une_donne_ecrite_autrement_est_repetee():
    for simple in (None, "K♠ Q / 7 8", "# un commentaire\nK♠  Q\n7 8\n"):
        assert composer({}, 0, simple).lue == ""
    assert composer({}, 0, "R D / 7 8").lue == "K Q / 7 8"
    assert lancer("--donne", "R D / 7 8", "--format", "json").stderr == "Donne lue : K Q / 7 8\n"


def test_un_jeu_que_la_donne_rend_inutile_est_signale():
    sortie = lancer("--jeu", 52, "--donne", "K Q / 7 8", "--format", "json")
    assert sortie.stderr == "Attention : --jeu ne change pas la donne, qui a 4 cartes\n"
    assert lancer("--jeu", "2x2", "--donne", "1 2 / 2 1", "--format", "json").stderr == ""
