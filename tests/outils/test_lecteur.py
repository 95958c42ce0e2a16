import pytest

from bataille import ErreurBataille
from bataille.outils.lecteur import lire_lignes, lire_texte

LIGNES = ["Zoé : «\u00a0été\u00a0»", "", "dame de cœur"]


@pytest.mark.parametrize("fin", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize(
    "encodage", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252"]
)
def test_tout_encodage_et_toute_fin_de_ligne(tmp_path, encodage, fin):
    fichier = tmp_path / "été 2026.txt"
    fichier.write_bytes(fin.join(LIGNES).encode(encodage))
    assert lire_texte(str(fichier)).split("\n") == list(lire_lignes(str(fichier))) == LIGNES


def test_une_ligne_trop_longue_est_coupee(tmp_path):
    fichier = tmp_path / "long.txt"
    fichier.write_text("♠" * 10**6 + "\nsuite", encoding="utf-8")
    assert list(lire_lignes(str(fichier), largeur=10)) == ["♠" * 10, "suite"]


def test_une_ligne_sans_fin_est_refusee(tmp_path, monkeypatch):
    monkeypatch.setattr("bataille.outils.lecteur._LIGNE_MAX", 100)
    (tmp_path / "long.txt").write_text("x" * 5000)
    with pytest.raises(ErreurBataille, match="une ligne de plus de"):
        list(lire_lignes(str(tmp_path / "long.txt")))


def test_refus_de_lecture(tmp_path):
    (tmp_path / "gros").write_bytes(b"1" * (2**20 + 1))
    (tmp_path / "donne.xlsx").write_bytes(b"PK\x03\x04\0\0")
    causes = {"gros": "1 Mo", "donne.xlsx": "pas un fichier texte", "absent": "n'existe pas"}
    for nom, cause in causes.items():
        with pytest.raises(ErreurBataille, match=cause):
            lire_texte(str(tmp_path / nom))
