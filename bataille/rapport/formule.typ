// Une formule, assemblée à partir des nœuds de formules.py : rien n'en est évalué.
#let accents = (
  "^": "\u{302}", "~": "\u{303}", "¯": "\u{304}", "˙": "\u{307}", "¨": "\u{308}", "→": "\u{20d7}",
)
#let traits = ("―": (math.overline, math.underline), "⏞": (math.overbrace,), "⏟": (math.underbrace,))
#let styles = (
  "bold": signe => math.bold(math.upright(signe)),
  "bold-italic": math.bold,
  "normal": math.upright,
  "double-struck": math.bb,
  "script": math.cal,
)

#let signe(texte) = {
  if texte == "&" { $&$.body }
  else if texte == "" { [] }
  else if texte.clusters().len() == 1 { [#symbol(texte)] }
  else { math.op(texte, limits: texte in ("lim", "max", "min")) }
}

#let formule(noeud) = {
  if noeud == none { return none }
  if type(noeud) == array { return noeud.map(formule).sum(default: []) }
  let genre = noeud.genre
  if "texte" in noeud {
    let contenu = if genre == "signe" { signe(noeud.texte) } else { text(noeud.texte) }
    return styles.at(noeud.style, default: tel-quel => tel-quel)(contenu)
  }
  let (base, haut, bas) = ("base", "haut", "bas").map(role => formule(noeud.at(role, default: none)))
  if genre == "saut" { linebreak() }
  else if genre == "espace" { h(noeud.largeur * 1em) }
  else if genre == "fraction" { math.frac(haut, bas) }
  else if genre == "binome" { math.vec(delim: none, haut, bas) }
  else if genre == "racine" { math.root(formule(noeud.at("indice", default: none)), base) }
  else if genre == "indices" { math.attach(base, t: haut, b: bas) }
  else if genre == "cadre" { box(stroke: 0.5pt, inset: (x: 3pt), outset: (y: 4pt), $#base$) }
  else if genre == "delimite" { math.lr(formule(noeud.contenu)) }
  else if genre == "matrice" {
    math.mat(delim: none, align: left, column-gap: 1em, ..noeud.contenu.map(rang => rang.map(formule)))
  } else if genre == "bornes" {
    let marque = noeud.at("haut", default: noeud.at("bas", default: ()))
    let marque = if type(marque) == dictionary { marque.at("texte", default: "") } else { "" }
    if marque in accents and bas == none { math.accent(base, accents.at(marque)) }
    else if marque in traits { traits.at(marque).at(if bas == none { 0 } else { -1 })(base) }
    else { math.attach(math.limits(base), t: haut, b: bas) }
  } else { panic(genre) }
}
