// Le devoir de cette page (voir devoir_de_la_page.py), et la copie d'elle-même qui en porte un autre.

// Prise avant qu'aucun script n'ait rien affiché : ni élève ni note ne peut s'y trouver.
const PAGE_VIERGE = document.documentElement.cloneNode(true);
const DEVOIR = JSON.parse(parId("devoir-de-la-page").textContent);

// Aucun de ces préfixes ne commence un autre : effacer un travail laisse celui des autres devoirs.
const PREFIXE = DEVOIR.cle ? `bataille-${DEVOIR.cle}:` : "bataille:";
const preferencesDuDevoir = memoire("sessionStorage", PREFIXE);

/** Le HTML d'une page qui porte ce devoir. Les `annexes` sont les balises qui finissent celle-ci. */
function copierLaPage(devoirEnJson, annexes) {
  const copie = PAGE_VIERGE.cloneNode(true);
  copie.querySelector("#devoir-de-la-page").textContent = devoirEnJson;
  copie.querySelector("body").append(...annexes.map((balise) => balise.cloneNode(true)));
  return `<!doctype html>\n${copie.outerHTML}\n`;
}
