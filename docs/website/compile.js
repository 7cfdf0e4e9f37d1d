// Add the browser's bytecode to a folder of Python, which only the browser's own Python can write.
//
// node compile.js FOLDER PLACE [--keep-source]     PLACE is where the folder will be, once unpacked
//
// Where the source goes, so do the docstrings, which would add megabytes.

import { loadPyodide } from "pyodide";

const [folder, place, keep] = process.argv.slice(2);
const pyodide = await loadPyodide();
pyodide.mountNodeFS("/mounted", folder);
pyodide.runPython(
  `
import compileall, pathlib, py_compile

assert compileall.compile_dir(
    "/mounted", ddir=place, quiet=1, legacy=not keep, optimize=-1 if keep else 2,
    invalidation_mode=py_compile.PycInvalidationMode.UNCHECKED_HASH,
)
if not keep:
    for source in list(pathlib.Path("/mounted").rglob("*.py")):
        source.unlink()
`,
  { globals: pyodide.toPy({ place, keep: Boolean(keep) }) },
);
