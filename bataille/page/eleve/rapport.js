// L'aperçu du rapport, et son impression. Les pages sont coupées ici, une fois : ce sont les mêmes
// qui s'affichent et qui s'impriment, si bien que le PDF a le nombre de pages annoncé.

const INSECABLES = "h1, h2, h3, h4, h5, h6, figcaption, figure, table, tr, pre, dl";
const COLLES_A_LA_SUITE = "h2, h3, h4, h5, h6, figcaption, .repere, .puce, .numero";

/** Le premier mot de ce texte qui descend sous `bas`, comme un début de Range ; sinon null. */
function premierMotSous(texte, bas) {
  const mot = new Range();
  for (const { index, 0: lettres } of texte.data.matchAll(/[^ ]{1,60}/gu)) {
    mot.setStart(texte, index);
    mot.setEnd(texte, index + lettres.length);
    if (mot.getBoundingClientRect().bottom > bas) return [texte, index];
  }
  return null;
}

/** Le premier nœud qui descend sous `bas`, et le rang où le couper ; sinon null. */
function premierNoeudSous(parent, bas, hauteurMax) {
  for (const noeud of parent.childNodes) {
    if (noeud instanceof Text) {
      const mot = premierMotSous(noeud, bas);
      if (mot) return mot;
      continue;
    }
    const { bottom, height } = noeud.getBoundingClientRect();
    if (bottom <= bas) continue;
    const court = noeud.matches(INSECABLES) && height < hauteurMax;
    if (court || noeud.matches("img, math, br, hr, .image")) return [noeud, 0];
    const dedans = premierNoeudSous(noeud, bas, hauteurMax);
    if (dedans) return dedans;
  }
  return null;
}

/** Vide cette plage et rend son contenu. La suite d'un rang coupé reste dans ses colonnes. */
function detacher(plage) {
  const { startContainer: debut, startOffset: rang } = plage;
  const cellule = (debut instanceof Text ? debut.parentNode : debut).closest("td, th");
  const sautees = debut instanceof HTMLTableRowElement ? rang : (cellule?.cellIndex ?? 0);
  const contenu = plage.extractContents();
  for (let k = 0; k < sautees; k++) contenu.querySelector("tr")?.insertCell(0);
  return contenu;
}

/** Retire de `corps` ce qui descend sous `bas`, et le rend ; null si tout y tient. */
function couper(corps, bas) {
  const coupure = premierNoeudSous(corps, bas, corps.clientHeight / 3);
  if (!coupure) return null;
  const suite = new Range();
  suite.selectNodeContents(corps);
  let [noeud] = coupure;
  if (coupure[1]) {
    suite.setStart(...coupure);
    return detacher(suite);
  }
  // Ni bloc vide ni titre seul ne restent en bas de page.
  while (noeud !== corps) {
    const precedent = noeud.previousSibling;
    if (precedent && !precedent.matches?.(COLLES_A_LA_SUITE)) break;
    noeud = precedent ?? noeud.parentNode;
  }
  if (noeud !== corps) suite.setStartBefore(noeud);
  else {
    // Plus haut qu'une page, il reste sur celle-ci.
    [noeud] = coupure;
    while (noeud !== corps && !noeud.nextSibling) noeud = noeud.parentNode;
    if (noeud === corps) return null;
    suite.setStartAfter(noeud);
  }
  return detacher(suite);
}

/** Remplit une page, et ses notes ; rend ce qui n'y tient pas. */
function remplirUnePage(racine, contenu) {
  const [page, corps, notes] = ["page", "corps", "notes"].map((classe) => creer("div", classe));
  corps.append(contenu);
  page.append(corps, notes);
  racine.append(page);
  for (const tableau of corps.querySelectorAll("table")) {
    if (tableau.offsetWidth > corps.clientWidth) tableau.classList.add("trop-large");
  }
  for (const formule of corps.querySelectorAll("math")) {
    const part = corps.clientWidth / formule.firstChild?.getBoundingClientRect().width;
    if (part < 1) styler(formule, { part });
  }
  const basDe = (element) => element.getBoundingClientRect().bottom;
  const appels = () => [...corps.querySelectorAll("[data-note]")];
  const note = (appel) => creer("p", "", appel.dataset.note);
  let bas = basDe(corps);
  for (const appel of appels()) {
    notes.append(note(appel));
    if (basDe(appel) > basDe(corps)) {
      bas = Math.min(bas, basDe(appel) - 1);
      break;
    }
    bas = basDe(corps);
  }
  const suite = couper(corps, bas);
  notes.replaceChildren(...appels().map(note));
  return suite;
}

/** Met en pages ; rend la page et la position de chaque partie, puis de la fin. */
function paginer(racine, contenu, auteur) {
  racine.replaceChildren();
  for (let suite = contenu; suite; ) suite = remplirUnePage(racine, suite);
  const pages = [...racine.children];
  return pages.flatMap((page, rang) => {
    const pied = page.appendChild(creer("footer"));
    pied.append(creer("span", "", auteur), creer("span", "", `${rang + 1} / ${pages.length}`));
    const { top, height } = page.firstChild.getBoundingClientRect();
    const reperes = [...page.querySelectorAll(".repere")];
    if (page === pages.at(-1)) reperes.push(page.firstChild.appendChild(creer("div")));
    return reperes.map((r) => [rang + 1, rang + (r.getBoundingClientRect().top - top) / height]);
  });
}

class Rapport {
  /** `inserer(texte)` écrit dans rapport.md, là où est le curseur. */
  constructor(python, { inserer, nomDuPdf }) {
    this.python = python;
    this.style = new CSSStyleSheet();
    // Chacune dans son arbre fantôme, les pages ne reçoivent aucun style de l'écran.
    [this.papier, this.feuilles] = ["papier", "feuilles"].map((classe) => {
      const racine = creer("div", classe).attachShadow({ mode: "open" });
      racine.adoptedStyleSheets = [this.style];
      return racine;
    });
    document.body.append(this.papier.host);
    const { host } = this.feuilles;
    const adapter = () => styler(host, { echelle: host.clientWidth / ((210 / 25.4) * 96) });
    new ResizeObserver(() => requestAnimationFrame(adapter)).observe(host);

    this.extraits = creer("select");
    this.extraits.setAttribute("aria-label", "Insérer du code ou une image");
    this.extraits.addEventListener("change", () => {
      const texte = this.extraits.value;
      this.extraits.selectedIndex = 0;
      inserer(texte);
    });
    this.imprimer = creer("button", "principal", "Imprimer en PDF");
    this.imprimer.addEventListener("click", async () => {
      await this.travail;
      if (!this.papier.firstChild) return;
      const { title } = document;
      addEventListener("afterprint", () => (document.title = title), { once: true });
      document.title = nomDuPdf(); // le navigateur en fait le nom du PDF
      print();
    });
    addEventListener("beforeprint", () => {
      document.documentElement.classList.toggle("sur-papier", host.clientHeight > 0);
    });
    this.bilan = creer("p", "bilan", "Le rapport se met en page…");
    this.bilan.setAttribute("role", "status");
    this.avertissements = creer("ul", "avertissements");
    const outils = creer("div", "outils");
    outils.append(this.extraits, this.imprimer);
    this.vue = creer("div", "vue-du-rapport");
    this.vue.append(outils, this.bilan, this.avertissements, host);
    this.proposer([]);
  }

  /** Peut être appelée à chaque frappe : seule la dernière promesse de fichiers est servie. */
  montrer(demande, conteneur) {
    if (this.vue.parentNode !== conteneur) conteneur.replaceChildren(this.vue);
    this.demande = demande;
    this.vue.setAttribute("aria-busy", true);
    this.travail = Promise.resolve(this.travail).then(async () => {
      if (demande !== this.demande) return;
      await this.mettreEnPages(await demande, []).catch(({ message }) => {
        this.papier.replaceChildren();
        this.afficher(message, true, []);
      });
      this.vue.setAttribute("aria-busy", demande !== this.demande);
    });
    return this.travail;
  }

  async mettreEnPages(fichiers, illisibles) {
    const demander = (question, ...valeurs) => this.python.table.demander(question, { valeurs });
    const rapport = await demander("rapport", fichiers, illisibles, DEVOIR.reglages);
    this.proposer(rapport.extraits);
    if (rapport.erreur) throw new Error(rapport.erreur);
    const contenu = new Range().createContextualFragment(rapport.html);
    const essais = [...contenu.querySelectorAll("img")].map(
      (image) => image.decode().catch(() => image.getAttribute("src")), // sa taille compte aussi
    );
    const echecs = (await Promise.all(essais)).filter(Boolean);
    if (echecs.length) return this.mettreEnPages(fichiers, [...illisibles, ...echecs]);
    for (const bloc of contenu.querySelectorAll("[data-colonnes]")) styler(bloc, bloc.dataset);
    this.style.replaceSync(rapport.style);
    const reperes = paginer(this.papier, contenu, rapport.auteur);
    const { bilan, excessif } = await demander("longueur", rapport.titres, reperes, DEVOIR.reglages);
    this.afficher(bilan, excessif, rapport.avertissements);
  }

  proposer(extraits) {
    const liste = JSON.stringify(extraits);
    if (liste === this.proposes) return; // le menu est peut-être ouvert
    this.proposes = liste;
    const choix = extraits.map(({ libelle, texte }) => new Option(libelle, texte));
    this.extraits.replaceChildren(new Option("Insérer…", ""), ...choix);
    this.extraits.disabled = !choix.length;
  }

  afficher(bilan, grave, avertissements) {
    this.bilan.textContent = insecable(majuscule(bilan));
    this.bilan.classList.toggle("panne", grave);
    this.avertissements.replaceChildren(...avertissements.map((a) => creer("li", "", phrase(a))));
    this.feuilles.replaceChildren(...[...this.papier.children].map((p) => p.cloneNode(true)));
    this.imprimer.setAttribute("aria-disabled", !this.papier.firstChild);
  }
}
