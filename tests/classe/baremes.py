"""Un professeur qui note avec un barème. Les verdicts sont écrits d'avance."""

from dataclasses import replace

from professeur import Professeur, deposer

from bataille.cli.correction import execution
from bataille.verification.resultat import Verification
from bataille.verification.serialisation import emballer, sans_verdict

STRUCTURES, JEU, ORAL = "Les structures", "Le jeu", "Oral"
BAREME = {
    STRUCTURES: "4 équipe étapes 1 2",
    JEU: "9,5 équipe étapes 3 4 5",
    ORAL: "6,5 élève",
}
ELEVES = ["Ana Roy", "Tom Petit", "Zoé Blanc", "Luc Noir"]
ANA, TOM, ZOE, LUC = ELEVES  # les deux premiers font équipe, et le dernier n'a rien rendu
_ETATS = {"f": "faite", "x": "fausse", "a": "a_faire", "?": None}
_VIDE = Verification("incomplete", "En cours.", 0, "main.py", None, [], [], {})


def code(etapes, variante=0):
    """Un programme dont le verdict aura ces étapes, à raison d'une lettre chacune."""
    return f"etapes = '{etapes}'\nx = {variante}\n"


def verdict(texte):
    etapes = texte.split("'")[1]
    if not etapes:
        return sans_verdict("trop long")
    return emballer(replace(_VIDE, etapes=[_ETATS[lettre] for lettre in etapes]))


def regler(bareme=BAREME, debut=""):
    lignes = [debut, "[bareme]", *(f"{nom} = {valeur}" for nom, valeur in bareme.items())]
    deposer({"devoir.ini": "\n".join(lignes)})
    return "--devoir", "devoir.ini"


class Noteur(Professeur):
    def __init__(self, tmp_path, monkeypatch, capsys):
        super().__init__(tmp_path, monkeypatch, capsys)
        self.verifies = 0
        monkeypatch.setattr(execution, "tout_verifier", self._verifier)

    def _verifier(self, verifications, _memoire):
        for cle, programme in verifications.a_verifier().items():
            verifications.classe.resultats[cle] = verdict(programme.sources["main.py"])
            self.verifies += 1

    def commencer(self, bareme=BAREME):
        rendus = {f"r/{ANA} et {TOM}/main.py": code("ffffxa"), f"r/{ZOE}/main.py": code("faf???")}
        deposer({**rendus, "liste.txt": "\n".join(ELEVES)})
        return self.reussir("r", "--eleves", "liste.txt", *regler(bareme))

    def valeurs(self, cle):
        """Celle de chaque élève, dans le JSON."""
        return [eleve[cle] for eleve in self.eleves]

    def points(self, critere):
        return [points[critere] for points in self.valeurs("points")]
