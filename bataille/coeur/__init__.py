"""Le cœur : les piles, les files et les règles. Il ne connaît ni écran, ni fichier.

Il dépasse le programme du lycée sur ces points :

    yield, yield from          la fonction rend un événement, puis reprend où elle en était
    : int, -> bool, Generic    des annotations de type, sans effet sur le jeu
    NamedTuple, @dataclass     une classe dont Python écrit le __init__
    class Pile(_Structure)     l'héritage : Pile et File partagent des méthodes
    __iter__, __len__, __eq__  ce qu'appellent for, len et ==
    lambda, sorted(key=...)    une petite fonction, qui dit selon quoi trier
    @usage, verifier_...       ils expliquent un appel incorrect : on peut les sauter
    deque, re, raise           une file toute faite, un motif de texte, une erreur signalée
"""
