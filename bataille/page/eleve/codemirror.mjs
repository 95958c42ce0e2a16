// Le champ de l'éditeur. fabrication/codemirror.py le réunit à CodeMirror en un seul script.

import * as commandes from "@codemirror/commands";
import { python } from "@codemirror/lang-python";
import * as langage from "@codemirror/language";
import { EditorState, StateEffect, StateField } from "@codemirror/state";
import { Decoration, EditorView, keymap, lineNumbers } from "@codemirror/view";
import { tags } from "@lezer/highlight";

const couleurs = langage.HighlightStyle.define([
  { tag: tags.keyword, color: "#f4cb6a" },
  { tag: tags.string, color: "#9fdc8c" },
  { tag: [tags.number, tags.bool, tags.null], color: "#f5b0d6" },
  { tag: tags.comment, color: "#a3bdb0", fontStyle: "italic" },
  { tag: [tags.function(tags.definition(tags.variableName)), tags.className], color: "#9fe0ff" },
]);

const theme = EditorView.theme(
  {
    "&": { height: "100%" },
    "&.cm-focused": { outline: "none" },
    ".cm-scroller": { font: "inherit" },
    ".cm-gutters": { border: "none", background: "#07140f", color: "#a3bdb0" },
    ".fautive": { background: "#6b1620", boxShadow: "inset 0.2rem 0 #ff8a7a" },
  },
  { dark: true },
);

// Une marque suit sa ligne, et s'efface quand cette ligne change.
const marquage = StateEffect.define();
const marques = StateField.define({
  create: () => Decoration.none,
  update(avant, { effects, changes, startState: { doc } }) {
    const nouvelles = effects.find((effet) => effet.is(marquage));
    const filter = (debut) => !changes.touchesRange(debut, doc.lineAt(debut).to);
    return nouvelles?.value ?? avant.update({ filter }).map(changes);
  },
  provide: (champ) => EditorView.decorations.from(champ),
});

globalThis.ChampCodeMirror = class {
  constructor(conteneur, aChange) {
    this.aChange = aChange;
    this.etats = new WeakMap();
    // Dans une racine à part, ses styles n'ont pas besoin d'une balise que la page interdirait.
    const root = conteneur.attachShadow({ mode: "open" });
    this.vue = new EditorView({ root, parent: root });
  }

  ouvrir(fichier) {
    if (this.fichier) this.etats.set(this.fichier, this.vue.state);
    const garde = this.etats.get(fichier);
    const etat = garde?.doc.toString() === fichier.texte ? garde : this.creerUnEtat(fichier);
    this.fichier = fichier;
    if (etat === this.vue.state) return;
    this.vue.setState(etat);
    this.vue.dispatch({ effects: EditorView.scrollIntoView(etat.selection.main, { y: "center" }) });
  }

  creerUnEtat({ nom, texte }) {
    const code = [python(), langage.indentOnInput(), langage.bracketMatching()];
    const extensions = [
      /\.(md|txt)$/i.test(nom) ? EditorView.lineWrapping : code,
      [theme, marques, lineNumbers(), commandes.history()],
      [langage.syntaxHighlighting(couleurs), langage.indentUnit.of("    ")],
      keymap.of([{ key: "Mod-Enter", run: () => true }, commandes.indentWithTab]),
      keymap.of([...commandes.defaultKeymap, ...commandes.historyKeymap]),
      // CodeMirror coupe lui-même la correction automatique, et avec elle les guillemets courbes.
      EditorView.contentAttributes.of({ id: "source", "aria-label": nom, tabindex: "0" }),
      EditorView.updateListener.of(({ docChanged, state }) => {
        if (docChanged) this.aChange(state.doc.toString());
      }),
    ];
    return EditorState.create({ doc: texte, extensions });
  }

  marquer(numeros) {
    const { doc } = this.vue.state;
    const lignes = [...new Set(numeros)].map((ligne) => {
      const marque = Decoration.line({ class: "fautive", attributes: { "data-ligne": ligne } });
      return marque.range(doc.line(ligne).from);
    });
    this.vue.dispatch({ effects: marquage.of(Decoration.set(lignes, true)) });
  }

  aller(ligne) {
    const { doc } = this.vue.state;
    const anchor = doc.line(Math.max(1, Math.min(ligne, doc.lines))).from;
    const effects = EditorView.scrollIntoView(anchor, { y: "center" });
    this.vue.dispatch({ selection: { anchor }, effects });
  }

  inserer(texte) {
    const { selection, doc } = this.vue.state;
    if (!selection.main.to) this.vue.dispatch({ selection: { anchor: doc.length } });
    this.vue.dispatch(this.vue.state.replaceSelection(texte), { scrollIntoView: true });
  }

  defaire() {
    commandes.undo(this.vue);
  }

  indenter() {
    commandes.indentMore(this.vue);
  }

  desindenter() {
    commandes.indentLess(this.vue);
  }

  focus() {
    this.vue.focus();
  }
};
