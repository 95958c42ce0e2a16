// Les cartes à l'écran. Le style les met en place ; on anime ensuite le chemin parcouru.

const MOUVEMENT_REDUIT = matchMedia("(prefers-reduced-motion: reduce)");

function elementDe(carte) {
  if (!carte.element) {
    carte.element = creer("div", "carte");
    carte.element.dataset.carte = carte.face.nom;
    const face = Object.assign(creer("img"), { alt: "", draggable: false, decoding: "sync" });
    carte.element.append(face, creer("div", "dos"));
  }
  return carte.element;
}

function habiller(carte, rang, etats) {
  const element = elementDe(carte);
  const classes = Object.keys(etats).filter((etat) => etats[etat]);
  element.className = ["carte", ...classes].join(" ");
  styler(element, { rang });
  // Une face enfouie dans un tas n'est chargée qu'en arrivant sur le dessus.
  if (!etats.cachee || etats.tete) element.firstChild.src ||= enImage(carte.face.dessin);
  return element;
}

function relever(element) {
  const { x, y, width, height } = element.getBoundingClientRect();
  return {
    x: x + width / 2,
    y: y + height / 2,
    largeur: element.offsetWidth,
    angle: getComputedStyle(element).rotate,
    cachee: element.classList.contains("cachee"),
  };
}

/**
 * Applique `changement`, puis fait glisser chaque carte de son ancienne place à la nouvelle.
 * Celles de `cortege` partent l'une après l'autre : on voit dans quel ordre elles s'enfilent.
 */
function animerLesCartes(racine, { duree, cortege, parLaQueue }, changement) {
  const cartes = () => [...racine.querySelectorAll(".carte")];
  const anime = duree > 0 && !MOUVEMENT_REDUIT.matches;
  const departs = new Map(anime ? cartes().map((element) => [element, relever(element)]) : []);
  for (const animation of racine.getAnimations({ subtree: true })) {
    if (animation.id === "trajet") animation.cancel();
  }
  changement();

  // Tout mesurer avant d'animer : le navigateur ne refait ainsi la mise en page qu'une fois.
  const trajets = cartes()
    .filter((element) => departs.has(element))
    .map((element) => [element, departs.get(element), relever(element)]);
  const ecart = duree * Math.min(0.3, 0.8 / cortege.length);
  for (const [element, depart, arrivee] of trajets) {
    const rang = cortege.findIndex((carte) => carte.element === element);
    const delay = Math.max(rang, 0) * ecart;
    const rythme = { id: "trajet", duration: duree, delay, fill: "backwards" };
    if (rang >= 0 && parLaQueue) contourner(element, depart, arrivee, rythme);
    else glisser(element, depart, arrivee, rythme);
    if (depart.cachee !== arrivee.cachee) retourner(element, depart.cachee, rythme);
  }
}

function glisser(element, depart, arrivee, rythme) {
  const [dx, dy] = [depart.x - arrivee.x, depart.y - arrivee.y];
  if (Math.hypot(dx, dy) < 1) return;
  element.animate(
    {
      translate: [`${dx}px ${dy}px`, "0 0"],
      scale: [depart.largeur / arrivee.largeur, 1],
      rotate: [depart.angle, arrivee.angle],
    },
    { ...rythme, easing: "cubic-bezier(.4, 0, .2, 1)" },
  );
}

/** La carte survole la file jusqu'au-delà de sa queue, puis s'y glisse. */
function contourner(element, depart, { x, y, largeur }, rythme) {
  const [dx, dy] = [depart.x - x, depart.y - y];
  element.animate(
    [
      { translate: `${dx}px ${dy}px`, rotate: depart.angle, zIndex: 200, easing: "ease-in" },
      { translate: `${dx / 2}px ${dy / 2 + 0.6 * largeur}px`, easing: "ease-out" },
      { translate: `${-0.8 * largeur}px 0`, rotate: "0deg", zIndex: 200, offset: 0.75 },
      { zIndex: getComputedStyle(element).zIndex, offset: 0.75 },
    ],
    { ...rythme, duration: 1.4 * rythme.duration },
  );
}

/** La carte pivote jusqu'à la tranche ; c'est à cet instant que son dos paraît ou disparaît. */
function retourner(element, etaitCachee, rythme) {
  const pivot = (angle) => `perspective(50rem) rotateY(${angle}deg)`;
  const [avant, apres] = etaitCachee ? [1, 0] : [0, 1];
  const offset = [0, 0.45, 0.45, 1];
  element.animate({ transform: [0, 90, -90, 0].map(pivot), offset }, rythme);
  element.lastChild.animate({ opacity: [avant, avant, apres, apres], offset }, rythme);
}
