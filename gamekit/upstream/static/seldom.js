// Voila starts by loading JupyterLab's editor, notebook and console, which a page hardly ever
// uses. These stand in for them, and fetch the real ones if a notebook's own widget needs one.
(() => {
  const QUEUE = "webpackChunk_JUPYTERLAB_CORE_OUTPUT";
  const address = new URL("rest.js", document.currentScript.src);
  const token = (name) => ({ name });
  const languages = token("languages");
  const plainCode = { findBest() {}, highlight: async (code, _, node) => node.append(code) };

  // By module number: all that Voila and the widget manager read from each as they start.
  const startsWith = {
    17770: { INotebookTracker: token("notebooks") },
    79081: { IConsoleTracker: token("consoles") },
    83249: { IMainMenu: token("menu") },
    34653: { ILoggerRegistry: token("logs") },
    54972: { ISettingRegistry: token("settings") },
    74173: {
      IEditorLanguageRegistry: languages,
      get jupyterHighlightStyle() { return window.jupyterapp ? real(74173).jupyterHighlightStyle : {}; },
    },
    25767: {
      default: [{ id: "@jupyterlab/codemirror-extension:languages", provides: languages, activate: () => plainCode }],
    },
    38862: {}, // The data grid
    43144: { createRoot: (...given) => real(43144).createRoot(...given), hydrateRoot: null }, // React
  };

  let rest;
  const realModules = () => {
    if (rest) return rest;
    const request = new XMLHttpRequest();
    request.open("GET", address, false); // The module that asks cannot wait.
    request.send();
    const queue = self[QUEUE], pieces = (self[QUEUE] = []);
    try { (0, eval)(request.responseText); } finally { self[QUEUE] = queue; }
    return (rest = Object.assign({}, ...pieces.map(([, modules]) => modules)));
  };

  let require;
  const loaded = {};
  const real = (id) => {
    if (!loaded[id]) realModules()[id].call({}, (loaded[id] = { exports: {} }), loaded[id].exports, require);
    return loaded[id].exports;
  };

  const standIn = (id) => (module) => {
    const known = Object.assign(startsWith[id], { __esModule: true, then: undefined });
    module.exports = new Proxy(known, { get: (_, name) => (name in known ? known : real(id))[name] });
  };

  const install = (loader) => {
    require = loader;
    Object.setPrototypeOf(require.m, new Proxy({}, { get: (_, id) => realModules()[id] }));
  };
  (self[QUEUE] ??= []).push([PIECES, Object.fromEntries(Object.keys(startsWith).map((id) => [id, standIn(id)])), install]);
})();
