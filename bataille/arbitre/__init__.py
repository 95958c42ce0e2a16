"""L'arbitre : juger un programme de bataille d'après ce qu'il affiche, sans jamais l'exécuter.

`lecture` tire du texte des observations. `styles` énumère les façons de les comprendre, et un
`juge` suit la partie pour chacune. `arbitrage` les réunit ; `causes` et `verdicts` expliquent.
Ce paquet est interne : l'interface stable est la commande `bataille arbitrer`.
"""
