// La mise en page du rapport. Le texte arrive en JSON (voir arbre.py) et n'est jamais évalué.
#import "formule.typ": formule
#let rapport = json(bytes(sys.inputs.donnees))

#let rouge = rgb("#9b1c2e")
#let gris = luma(95)
#let trait = 0.5pt + luma(200)
#let fond = rgb("#f7f6f3")
#let marge = (x: 2.3cm, y: 2.2cm)
#let hauteur-utile = 29.7cm - 2 * marge.y

// Sans date, le même texte donne le même fichier, à l'octet près.
#set document(title: rapport.proprietes.titre, author: rapport.proprietes.auteur, date: none)
#set text(font: "Libertinus Serif", size: 11pt, lang: "fr")
#set par(justify: true, leading: 0.62em, spacing: 1.1em)
#set page(paper: "a4", margin: marge, footer: context {
  set text(9pt, gris)
  if rapport.proprietes.auteur.len() < 90 { rapport.proprietes.auteur }
  h(1fr)
  counter(page).display("1 / 1", both: true)
})
#set list(indent: 0.6em, marker: (text(rouge)[•], text(rouge)[–]))
#set enum(indent: 0.6em, numbering: n => text(rouge)[#n.])
#show raw: set text(font: "DejaVu Sans Mono")
#show heading: set par(justify: false)
#show heading: set text(11pt, hyphenate: false)
#show heading: set block(above: 1.4em, below: 0.75em)
#show heading.where(level: 2): set text(12.5pt)
#show heading.where(level: 1): set text(15.5pt, rouge)

// Un mot plus large que sa ligne sortirait de la page : on permet de le couper.
#let secable(longueur, contenu) = {
  show regex("\S{" + str(longueur) + ",}"): mot => mot.text.clusters().map(box).join()
  contenu
}

// De quoi mesurer chaque partie, quand le rapport est trop long.
#let repere = context {
  let (page, y) = here().position()
  [#metadata((page: page, position: page - 1 + (y - marge.y) / hauteur-utile)) <repere>]
}

// Un bloc court reste d'un seul tenant ; un long passe d'une page à l'autre.
#let ensemble(place, contenu) = block(
  width: 100%,
  breakable: measure(contenu, width: place.width).height > hauteur-utile / 2,
  contenu,
)

#let legende(contenu) = text(9.5pt, gris, style: "italic", contenu)

// On ne coupe un bout de code qu'à ses espaces, jamais au milieu de « --jeu » ni de « a[0] ».
#let code-en-ligne(texte) = {
  show raw: set text(top-edge: 0.82em)  // la hauteur des capitales voisines
  texte.split(" ").map(mot => box(raw(mot))).join(raw(" "))
}

#let bloc-de-code(noeud, contenu) = layout(place => {
  let lignes = noeud.texte.split("\n")
  let numerote = noeud.langage == "python" and (lignes.len() > 1 or noeud.depart > 1)
  // Le corps se réduit jusqu'à loger 100 colonnes, ou 160 pour un dessin ; puis on replie.
  let plancher = if not numerote and noeud.texte.contains(regex("─|---")) { 4.5pt } else { 6.9pt }
  let chasse = 0.603  // la largeur d'un caractère, pour un corps de 1
  let colonnes = calc.max(1, ..lignes.map(ligne => ligne.clusters().len()))
  let gouttiere = if numerote { str(noeud.depart - 1 + lignes.len()).len() + 2 } else { 0 }
  let largeur = place.width - 16pt
  let corps = calc.max(plancher, calc.min(8.6pt, largeur / chasse / (colonnes + gouttiere)))
  show raw: set text(corps, top-edge: "ascender", bottom-edge: "descender")
  show raw: code => {
    // Sans numéros, c'est peut-être un dessin : ses traits verticaux doivent se rejoindre.
    let interligne = if numerote { 0.3em } else { 0.16em }
    set par(justify: false, leading: interligne)
    grid(
      columns: (gouttiere * chasse * corps, 1fr),
      row-gutter: interligne,
      ..code.lines.map(ligne => (
        if numerote { align(right, text(luma(135), str(noeud.depart - 1 + ligne.number) + "  ")) },
        if ligne.text == "" { hide[0] }
        else if (ligne.text.clusters().len() + gouttiere) * chasse * corps <= largeur + 0.1pt {
          ligne.body
        } else {
          let retrait = calc.min(ligne.text.len() - ligne.text.trim(at: start).len(), 24) + 4
          show regex("\S{1,16}"): box
          par(hanging-indent: retrait * chasse * corps, ligne.body)
        },
      )).flatten(),
    )
  }
  set align(left)
  ensemble(place, block(width: 100%, fill: fond, radius: 3pt, inset: 8pt, {
    if noeud.origine != "" or contenu != none {
      block(sticky: true, below: 7pt, width: 100%, stroke: (bottom: trait), inset: (bottom: 6pt), {
        set par(justify: false)
        legende(contenu) + [ ] + h(1fr)
        box(text(7.5pt, gris, font: "DejaVu Sans Mono", noeud.origine))
      })
    }
    raw(noeud.texte, lang: noeud.langage, block: true)
  }))
})

#let illustration(noeud, contenu) = layout(place => {
  let naturelle = measure(image(noeud.fichier))
  let proportion = naturelle.width / naturelle.height
  let voulue = if noeud.largeur != none { place.width * noeud.largeur / 100 }
    else if noeud.x != none { noeud.x * 1pt }
    else if noeud.y != none { noeud.y * 1pt * proportion }
    else { calc.min(naturelle.width, 9cm * proportion) }
  let largeur = calc.min(voulue, place.width, 20cm * proportion)
  set par(justify: false)
  set align(center)
  block(width: 100%, sticky: contenu != none, image(noeud.fichier, width: largeur))
  if contenu != none { block(width: 100%, above: 0.7em, legende(contenu)) }
})

// Une image <img> se range dans sa ligne, à la taille demandée si la place le permet.
#let vignette(noeud) = box(layout(place => {
  let naturelle = measure(image(noeud.fichier))
  let proportion = naturelle.width / naturelle.height
  let voulues = (
    if noeud.largeur != none { calc.min(place.width, 16.4cm) * (noeud.largeur - 1) / 100 },
    if noeud.x != none { noeud.x * 1pt },
    if noeud.y != none { noeud.y * 1pt * proportion },
    naturelle.width,
  ).filter(largeur => largeur != none)
  let plafond = if noeud.serree { 4cm } else { 9cm }
  image(noeud.fichier, width: calc.min(voulues.first(), place.width, plafond * proportion))
}))

// Trop large pour sa ligne, une formule isolée est réduite.
#let formule-isolee(contenu) = layout(place => {
  let equation = math.equation(block: true, contenu)
  let taille = calc.min(1, place.width / calc.max(1pt, measure(equation).width))
  block(width: 100%, text(taille * 1em, equation))
})

#let styles = (
  gras: strong,
  italique: emph,
  barre: strike,
  souligne: underline,
  surligne: highlight,
  indice: sub,
  exposant: super,
)

#let tableau(noeud, rangs) = layout(place => {
  let colonnes = noeud.colonnes.len()
  let cotes = (left: left, center: center, right: right)
  set par(justify: false)
  set text(if colonnes > 8 { 8pt } else { 10pt }, hyphenate: colonnes > 4)
  show table.cell.where(y: 0): case => if noeud.titre { strong(case) } else { case }
  // Un en-tête se répète à chaque page, mais ne peut pas lui-même en changer.
  let en-tete-court = noeud.titre and rangs.first().all(case => measure(case).width < place.width)
  let grille = table(
    columns: colonnes,
    align: noeud.colonnes.map(cote => cotes.at(cote)),
    inset: (x: if colonnes > 8 { 3pt } else { 7pt }, y: 5pt),
    stroke: (_, y) => (top: if noeud.titre and y == 1 { 0.8pt + rouge }, bottom: trait),
    fill: (_, y) => if noeud.titre and y == 0 { fond },
    ..if en-tete-court { (table.header(..rangs.first()),) } else { rangs.first() },
    ..rangs.slice(1).flatten(),
  )
  if measure(grille).width > place.width {
    grille = secable(calc.max(3, calc.floor(90 / colonnes)), grille)
  }
  let long = rangs.len() > 25  // inutile de le mesurer, ce qui est lent
  if long { align(center, grille) } else { ensemble(place, align(center, grille)) }
})

#let est-une-tache(element) = {
  let debut = element.at(0, default: (:)).at("contenu", default: ()).at(0, default: "")
  type(debut) == dictionary and debut.genre == "case"
}

#let rendre(noeud) = {
  if type(noeud) == str { return text(noeud) }
  if type(noeud) == array { return noeud.map(rendre).join() }
  let genre = noeud.genre
  if genre == "tableau" {
    let rangs = noeud.contenu.map(rang => rang.map(case => {
      let simple = case.len() == 1 and case.first().genre in ("paragraphe", "consigne")
      [#rendre(if simple { case.first().contenu } else { case })]
    }))
    return block(above: 1.2em, below: 1.3em, tableau(noeud, rangs))
  }
  if genre == "liste" {
    let elements = noeud.contenu.map(element => {
      set par(spacing: 0.75em)
      rendre(element) + []
    })
    let puce = if noeud.contenu.all(est-une-tache) { (marker: [], body-indent: 0pt) } else { (:) }
    return if noeud.numeros == () { list(spacing: 0.75em, ..puce, ..elements) } else {
      enum(spacing: 0.75em, ..noeud.numeros.zip(elements).map(paire => enum.item(..paire)))
    }
  }
  let contenu = rendre(noeud.at("contenu", default: ()))
  if genre == "paragraphe" and noeud.cote != "left" {
    set par(justify: false)
    align(if noeud.cote == "center" { center } else { right }, parbreak() + contenu + parbreak())
  }
  else if genre == "paragraphe" { parbreak() + contenu + parbreak() }
  else if genre == "titre" { heading(level: noeud.niveau, [#contenu]) }
  else if genre in styles { styles.at(genre)([#contenu]) }
  else if genre == "case" { text(rouge, font: "DejaVu Sans Mono", if noeud.cochee [☑] else [☐]) }
  else if genre == "vignette" { vignette(noeud) }
  else if genre == "absente" {
    box(fill: fond, stroke: trait, inset: (x: 4pt), outset: (y: 3pt), text(0.9em, gris, [#contenu]))
  }
  else if genre == "formule" {
    (if noeud.seule { formule-isolee } else { math.equation })(formule(noeud.formule))
  }
  else if genre == "saut" { linebreak() }
  else if genre == "filet" { line(length: 100%, stroke: trait) }
  else if genre == "code_en_ligne" { code-en-ligne(noeud.texte) }
  else if genre == "code" { block(above: 1.1em, below: 1.2em, bloc-de-code(noeud, contenu)) }
  else if genre == "image" { block(above: 1.2em, below: 1.3em, illustration(noeud, contenu)) }
  else if genre == "consigne" { parbreak() + highlight(fill: rgb("#fff1b8"), contenu) + parbreak() }
  else if genre == "citation" {
    block(stroke: (left: 1.5pt + rouge), inset: (left: 11pt, y: 3pt), text(gris, [#contenu]))
  } else if genre == "lien" {
    if noeud.vers == "" { contenu } else { link(noeud.vers, text(rouge, [#contenu])) }
    if noeud.note != "" { footnote(noeud.note) }  // sur papier, on ne clique pas
  } else { panic(genre) }
}

#show: secable.with(45)

#if rapport.titre != () or rapport.champs != () {
  set par(justify: false)
  set text(hyphenate: false)
  block(below: 14pt, text(25pt, weight: "bold", secable(30, [#rendre(rapport.titre)])))
  grid(
    columns: (1fr, auto),
    column-gutter: 8pt,
    align: horizon,
    line(length: 100%, stroke: 0.8pt + rouge),
    text(11pt, font: "DejaVu Sans Mono")[♠#text(rouge)[♥♦]♣],
  )
  block(above: 10pt, below: 22pt, grid(
    columns: (auto, 1fr),
    column-gutter: 14pt,
    row-gutter: 7pt,
    ..rapport.champs.map(champ => (
      text(gris, smallcaps(all: true, champ.nom)),
      [#rendre(champ.contenu)],
    )).flatten(),
  ))
}

#for bloc in rapport.corps {
  if bloc.at("niveau", default: 0) == 1 {
    show heading: titre => block(sticky: true, repere + titre.body)
    rendre(bloc)
  } else { rendre(bloc) }
}
#place(repere)
