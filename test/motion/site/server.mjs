// Serves the pages that the motion tests and the benchmark drive, on loopback.
import { execFileSync } from "node:child_process";
import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import { fileURLToPath } from "node:url";
import { lookup } from "mrmime";

const here = (path) => fileURLToPath(new URL(path, import.meta.url));

let bundle;
async function reactApp() {
  const { build } = await import("esbuild");
  const define = { "process.env.NODE_ENV": '"production"' };
  bundle ??= build({ entryPoints: [here("react-app.mjs")], bundle: true, write: false, define });
  return (await bundle).outputFiles[0].contents;
}

async function photo() {
  const { default: sharp } = await import("sharp");
  const discs = [90, 240, 390].map((x) => `<circle cx="${x}" cy="130" r="${x / 5}" fill="#f4d35e"/>`);
  const svg = `<svg width="480" height="260"><rect width="480" height="260" fill="#0d3b66"/>${discs.join("")}</svg>`;
  return sharp(Buffer.from(svg)).png().toBuffer();
}

const MADE = {
  "/react-app.js": reactApp,
  "/photo.png": photo,
  "/late.ttf": () => readFile(execFileSync("fc-match", ["-f", "%{file}", "DejaVu Serif:bold"]).toString()),
  "/fixture.html": () => readFile(here("../../../dist/assets/motion-fixture.html")),
  "/birds.json": () => JSON.stringify(["Heron", "Dipper", "Kingfisher", "Wagtail"]),
};

function builtIn(path) {
  if (MADE[path]) return MADE[path]();
  if (path.startsWith("/lib/")) return readFile(here(`../../../node_modules/${path.slice(5)}`));
  return readFile(here(`.${path.replace(/^\/app\b.*/, "/react.html")}`));
}

/** `pages` maps further paths to their text, or to a handler of the request. */
export async function startSite(pages = {}) {
  const asked = [];
  const server = createServer(async (request, response) => {
    const { pathname } = new URL(request.url, "http://site");
    asked.push(pathname);
    const page = pages[pathname];
    if (typeof page === "function") return page(request, response);
    const body = page ?? (await Promise.resolve(builtIn(pathname)).catch(() => undefined));
    const type = lookup(pathname) ?? "text/html; charset=utf-8";
    response.writeHead(body === undefined ? 404 : 200, { "content-type": type }).end(body ?? "Not found");
  });
  await new Promise((resolve) => server.listen(0, "127.0.0.1", resolve));
  return {
    url: `http://127.0.0.1:${server.address().port}/`,
    asked,
    close: () => server.close().closeAllConnections(),
  };
}
