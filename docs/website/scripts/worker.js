// Python, away from the page: code that never ends blocks only this worker, which can be replaced.

const { files, lock, packages } = RUNTIME; // From runtime.py.
const address = (role) => new URL(`python/${files[role]}`, import.meta.url).href;

/** A pack's content. It is downloaded once, whatever the server says about caching. */
async function unpacked(role, type = "application/zip") {
  const cache = await self.caches?.open(new URL("python/", import.meta.url).href).catch(() => {});
  let response = await cache?.match(address(role));
  if (!response) {
    response = await fetch(address(role));
    if (!response.ok) throw new Error(`${files[role]} is missing`);
    cache?.put(address(role), response.clone()).then(() => forgetOldPacks(cache), () => {});
  }
  const stream = response.body.pipeThrough(new DecompressionStream("gzip"));
  return new Response(stream, { headers: { "Content-Type": type } });
}

async function forgetOldPacks(cache) {
  const current = Object.keys(files).map(address);
  for (const { url } of await cache.keys()) if (!current.includes(url)) cache.delete(url);
}

async function start() {
  const bytes = async (role) => (await unpacked(role)).arrayBuffer();
  const script = async (role) => import(URL.createObjectURL(await (await unpacked(role, "text/javascript")).blob()));
  const archives = Promise.all([bytes("numpy"), bytes("course")]);
  const [{ loadPyodide }, glue, wasm, stdlib] = await Promise.all([
    script("loader"), script("glue"), unpacked("wasm", "application/wasm"), unpacked("stdlib"),
  ]);
  // Pyodide fetches these two itself, and has no setting for where the first comes from.
  const usual = fetch, own = { "pyodide.asm.wasm": wasm, "python_stdlib.zip": stdlib };
  self.fetch = async (url) => own[String(url).split("/").pop()];
  const pyodide = await loadPyodide({
    indexURL: new URL("python/", import.meta.url).href,
    createPyodideModule: glue.default,
    lockFileContents: lock,
  });
  self.fetch = usual;
  for (const archive of await archives) pyodide.unpackArchive(archive, "zip", { extractDir: packages });
  return pyodide.pyimport("browser.kernel").respond;
}

const started = start();
started.then(() => postMessage({ ready: true }), (error) => postMessage({ failed: String(error) }));

onmessage = async ({ data }) => {
  const respond = await started.catch(() => {});
  try {
    if (respond) postMessage({ reply: respond(data, (cell) => postMessage({ cell })) });
  } catch (error) {
    postMessage({ failed: String(error) }); // Such as running out of stack, which Python cannot catch.
  }
};
