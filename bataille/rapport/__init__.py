"""Le rapport : du Markdown de l'élève au PDF. Ces modules sont internes.

`lecture` en fait un arbre, par `markdown_vers_html` puis `html_vers_arbre`. `fabrication` le donne
à Typst, et `vue_html` l'écrit pour le navigateur. `modele` et `exigences` se passent de l'extra
« rapport ».
"""
