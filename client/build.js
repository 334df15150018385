// Bundles the client into the Python package, so that an installed wheel needs no Node.
import { mkdir, readdir, readFile, rm, writeFile } from "node:fs/promises";
import { createRequire } from "node:module";
import { basename, join } from "node:path";
import { fileURLToPath } from "node:url";
import { build } from "esbuild";

const here = fileURLToPath(new URL(".", import.meta.url));
const outdir = join(here, "..", "src", "wyrmtable", "static");
const { icons } = createRequire(import.meta.url)("@iconify-json/game-icons/icons.json");
const target = ["es2022", "safari16.2", "chrome111", "firefox121"];
const common = { bundle: true, minify: true, write: false, target };

function outline(name) {
  if (!icons[name]) throw new Error(`game-icons has no icon called "${name}".`);
  const path = [...icons[name].body.matchAll(/ d="([^"]+)"/g)].map((match) => match[1]).join("");
  // On a grid of 512, one decimal place looks the same and weighs far less. A tiny step may close an arc, so it stays.
  return path.replace(/\d*\.\d+/g, (number) => (number < 1 ? number : Number(number).toFixed(1)));
}

/** `import flame from "icon:flame"` gives that icon's outline, so only those in use are bundled. */
const iconImports = {
  name: "icons",
  setup(plugin) {
    plugin.onResolve({ filter: /^icon:/ }, ({ path }) => ({ path: path.slice(5), namespace: "icon" }));
    plugin.onLoad({ filter: /./, namespace: "icon" }, ({ path }) => ({
      contents: outline(path),
      loader: "text",
    }));
  },
};

/** `import sheet from "./style.css?url"` gives a file's address. A plain import would load with the shell. */
const lazySheets = {
  name: "sheets",
  setup(plugin) {
    plugin.onLoad({ filter: /\.css$/ }, async ({ path, suffix }) => {
      if (suffix !== "?url") {
        if (!path.startsWith(join(here, "src", "games"))) return undefined;
        return { errors: [{ text: "This would style every game. Import it from the game's style.css." }] };
      }
      const { outputFiles } = await build({ ...common, entryPoints: [path] });
      return { contents: outputFiles[0].contents, loader: "file" };
    });
  },
};

/** A file for each emblem that a ready-made pack names, since the whole set is too large to ship. */
async function emblemFiles() {
  const games = join(outdir, "..", "games");
  const packs = (await readdir(games, { recursive: true })).filter((path) =>
    /content[\\/].+\.toml$/.test(path),
  );
  const texts = await Promise.all(packs.map((path) => readFile(join(games, path), "utf8")));
  const named = [...texts.join("\n").matchAll(/\bemblem = "([^"]+)"/g)].map((match) => match[1]);
  const names = [...new Set(named)].sort();
  return [
    ["emblems.json", JSON.stringify(names)],
    ...names.map((name) => [`emblem.${name}.txt`, outline(name)]),
  ];
}

const { outputFiles } = await build({
  ...common,
  entryPoints: [join(here, "src", "main.tsx")],
  outdir,
  format: "esm",
  splitting: true,
  jsx: "automatic",
  jsxImportSource: "preact",
  entryNames: "[name]-[hash]",
  loader: { ".woff2": "file" },
  plugins: [iconImports, lazySheets],
});

const floor = await build({
  ...common,
  entryPoints: [join(here, "src", "floor.ts")],
  outdir,
  target: "es2015",
  entryNames: "[name]-[hash]",
});

const files = new Map(
  [...outputFiles, ...floor.outputFiles].map((file) => [basename(file.path), file.contents]),
);
const hashed = (stem, ending) =>
  [...files.keys()].find((name) => name.startsWith(`${stem}-`) && name.endsWith(ending));
const page = await readFile(join(here, "index.html"), "utf8");
files.set(
  "icon.svg",
  `<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 512 512"><path fill="#d9622b" d="${outline("dragon-spiral")}"/></svg>`,
);
files.set(
  "index.html",
  page.replace(/static\/(main|floor)(\.\w+)/g, (_, stem, ending) => `static/${hashed(stem, ending)}`),
);

for (const [name, contents] of await emblemFiles()) files.set(name, contents);

// Old files go last, so that a running server always has a whole page to serve.
await mkdir(outdir, { recursive: true });
for (const [name, contents] of files) await writeFile(join(outdir, name), contents);
for (const name of await readdir(outdir)) {
  if (!files.has(name)) await rm(join(outdir, name), { recursive: true });
}
