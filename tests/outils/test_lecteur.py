import pytest

from bataille import ErreurBataille
from bataille.outils.lecteur import lire_le_debut, lire_texte

LIGNES = ["Zoé : «\u00a0été\u00a0»", "", "dame de cœur"]


@pytest.mark.parametrize("fin", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize(
    "encodage", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252"]
)
def test_tout_encodage_et_toute_fin_de_ligne(tmp_path, encodage, fin):
    fichier = tmp_path / "été 2026.txt"
    fichier.write_bytes(fin.join(LIGNES).encode(encodage))
    assert lire_texte(str(fichier)).split("\n") == LIGNES
    assert lire_le_debut(str(fichier), 1000) == ("\n".join(LIGNES), False)


@pytest.mark.parametrize("encodage", ["utf-8", "utf-16"])
@pytest.mark.parametrize("limite", range(40, 46))
def test_le_debut_d_un_long_texte_n_a_que_des_lignes_entieres(tmp_path, encodage, limite):
    fichier = tmp_path / "long.txt"
    fichier.write_text("♠♥\n" * 100, encodage)
    debut = lire_le_debut(str(fichier), limite)
    assert debut.coupe and set(debut.texte.split("\n")) == {"♠♥"}


def test_refus_de_lecture(tmp_path):
    (tmp_path / "gros").write_bytes(b"1" * (2**20 + 1))
    (tmp_path / "donne.xlsx").write_bytes(b"PK\x03\x04\0\0")
    causes = {"gros": "1 Mo", "donne.xlsx": "pas un fichier texte", "absent": "n'existe pas"}
    for nom, cause in causes.items():
        with pytest.raises(ErreurBataille, match=cause):
            lire_texte(str(tmp_path / nom))
