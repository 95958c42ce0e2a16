"""Un professeur, sa commande `corriger` et son tableur. Aucun programme d'élève n'est exécuté."""

import csv
import io
import json
from html import escape
from pathlib import Path
from zipfile import ZipFile

from bataille.classe.verifications import SAUTE
from bataille.cli import main
from bataille.cli.correction import execution
from bataille.verification.serialisation import sans_verdict

FEUILLE = Path("correction/correction.csv")


class Professeur:
    def __init__(self, tmp_path, monkeypatch, capsys):
        monkeypatch.chdir(tmp_path)
        monkeypatch.setattr(execution, "tout_verifier", _tout_sauter)
        self.capsys, self.eleves, self.groupes = capsys, [], []

    def corriger(self, *arguments):
        """Le code de sortie et les messages."""
        code = main(["corriger", *map(str, arguments), "--oui", "--format", "json"])
        sortie, messages = self.capsys.readouterr()
        if sortie:
            self.eleves, self.groupes = json.loads(sortie)["eleves"], json.loads(sortie)["groupes"]
        return code, messages

    def reussir(self, *arguments):
        """Les messages d'une commande qui doit aboutir."""
        code, messages = self.corriger(*arguments)
        assert code == 0, messages
        return messages

    def echouer(self, *arguments):
        """Les messages d'une commande qui doit s'arrêter sans rien changer."""
        avant = _contenus()
        code, messages = self.corriger(*arguments)
        assert (code, _contenus() == avant) == (2, True), messages
        return messages


def _tout_sauter(verifications, *_autres):
    for cle in verifications.a_verifier():
        verifications.classe.resultats[cle] = sans_verdict(SAUTE)


def _contenus():
    return {chemin: chemin.read_bytes() for chemin in Path().rglob("*") if chemin.is_file()}


def deposer(fichiers):
    for nom, texte in fichiers.items():
        Path(nom).parent.mkdir(parents=True, exist_ok=True)
        Path(nom).write_bytes(texte if isinstance(texte, bytes) else texte.encode())


def rendre(dossier, *noms):
    """Chacun de ces élèves y dépose un rapport, sans programme."""
    deposer({f"{dossier}/{nom}/r.odt": f"{dossier} {nom}" for nom in noms})


def lire_un_csv(chemin, separateur=";"):
    with open(chemin, encoding="utf-8-sig", newline="") as flux:
        return list(csv.reader(flux, delimiter=separateur))


def feuille():
    """Les lignes de correction.csv, par élève."""
    titres, *lignes = lire_un_csv(FEUILLE)
    return {ligne[0]: dict(zip(titres, ligne)) for ligne in lignes}


def colonne(titre):
    return {nom: ligne[titre] for nom, ligne in feuille().items()}


def notes():
    """Celles de notes.csv, dans son ordre."""
    return [note for _nom, note in lire_un_csv("correction/notes.csv")[1:]]


def retour(nom):
    return Path(f"correction/retours/{nom}.html").read_text("utf-8")


def remplir(cases, lignes=None):
    """La feuille, titres compris, avec ces cases par élève, et triée à l'envers."""
    lignes = lignes or feuille()
    assert cases.keys() <= lignes.keys()
    remplies = [{**ligne, **cases.get(nom, {})} for nom, ligne in lignes.items()]
    titres = list(max(remplies, key=len))
    return [titres, *([ligne.get(titre, "") for titre in titres] for ligne in reversed(remplies))]


def en_csv(tableau, encodage="utf-8", separateur=";"):
    texte = io.StringIO()
    csv.writer(texte, delimiter=separateur).writerows(tableau)
    return texte.getvalue().encode(encodage, "replace")


def taper(cases, lignes=None):
    """`lignes` : celles d'une feuille plus ancienne, restée ouverte dans le tableur."""
    FEUILLE.write_bytes(en_csv(remplir(cases, lignes)))


def en_xlsx(tableau):
    def case(valeur):
        if isinstance(valeur, str):
            return f'<c t="inlineStr"><is><t xml:space="preserve">{escape(valeur)}</t></is></c>'
        return f"<c><v>{valeur}</v></c>"

    lignes = "".join(f"<row>{''.join(map(case, ligne))}</row>" for ligne in tableau)
    liens = "http://schemas.openxmlformats.org/officeDocument/2006/relationships"
    return _zipper(
        {
            "_rels/.rels": f'<Relationships><Relationship Id="c" Type="{liens}/officeDocument" '
            'Target="xl/workbook.xml"/></Relationships>',
            "xl/workbook.xml": f'<workbook xmlns:r="{liens}"><sheets>'
            '<sheet name="Notes" sheetId="1" r:id="f"/></sheets></workbook>',
            "xl/_rels/workbook.xml.rels": f'<Relationships><Relationship Id="f" Type="{liens}/'
            'worksheet" Target="worksheets/sheet1.xml"/></Relationships>',
            "xl/worksheets/sheet1.xml": f"<worksheet><sheetData>{lignes}</sheetData></worksheet>",
        }
    )


def en_ods(*tableaux):
    def case(valeur):
        if not isinstance(valeur, str):
            return f'<table:table-cell office:value-type="float" office:value="{valeur}"/>'
        texte = "".join(f"<text:p>{escape(ligne)}</text:p>" for ligne in valeur.split("\n"))
        return f'<table:table-cell office:value-type="string">{texte}</table:table-cell>'

    def onglet(rang, tableau):
        lignes = (f"<table:table-row>{''.join(map(case, li))}</table:table-row>" for li in tableau)
        return f'<table:table table:name="Feuille{rang}">{"".join(lignes)}</table:table>'

    onglets = "".join(onglet(rang, tableau) for rang, tableau in enumerate(tableaux))
    return _zipper(
        {
            "mimetype": "application/vnd.oasis.opendocument.spreadsheet",
            "META-INF/manifest.xml": "<manifest:manifest/>",
            "content.xml": "<office:document-content><office:body><office:spreadsheet>"
            f"{onglets}</office:spreadsheet></office:body></office:document-content>",
        }
    )


def _zipper(fichiers):
    contenu = io.BytesIO()
    with ZipFile(contenu, "w") as archive:
        for nom, texte in fichiers.items():
            archive.writestr(nom, texte)
    return contenu.getvalue()
