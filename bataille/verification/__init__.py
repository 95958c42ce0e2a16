"""`verifier` : exécuter le programme d'un élève, et dire quoi corriger.

`lancement` confine l'examen dans un autre processus. `examen` y passe le programme par ses
`controles`, qui le lisent avec `source` et le font tourner avec `execution`. De leurs `constats`,
`verdict` tire la décision, et `explication` le `resultat`.

Les mots de ce dossier sont définis dans docs/architecture.md.
"""
