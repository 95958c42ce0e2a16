"""L'arbitre : trouver où se trompe un programme de bataille.

Deux entrées. `arbitrage` lit ce qu'il affiche : `transcription` en tire des `observations`.
`verification` le fait tourner : `execution` en tire des `cliches`. Puis `preuve` cherche la
première contradiction, et `diagnostic` sa cause.
"""
