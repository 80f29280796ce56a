// Starts main.js. A page in a file may not import another file, so the modules lie in the page as
// text, and an import map gives each of them an address that holds it whole.

{
  const PREFIX = "live-module-";
  const modules = [...document.scripts].filter(({ id }) => id.startsWith(PREFIX));
  const imports = Object.fromEntries(modules.map(({ id, text }) =>
    [`live/${id.slice(PREFIX.length)}.js`, `data:text/javascript;charset=utf-8,${encodeURIComponent(text)}`]));
  const scripts = { importmap: JSON.stringify({ imports }), module: 'import "live/main.js";' };
  for (const [type, text] of Object.entries(scripts)) {
    document.body.append(Object.assign(document.createElement("script"), { type, text }));
  }
}
