from main import TAILLE


def creer():
    return list(range(TAILLE))
