// Runs a Python script under WebAssembly: node pyodide.mjs PYODIDE_FOLDER SCRIPT
import { basename, dirname, join } from "node:path";
import { pathToFileURL } from "node:url";

const [folder, script] = process.argv.slice(2);
const { loadPyodide } = await import(pathToFileURL(join(folder, "pyodide.mjs")));
const pyodide = await loadPyodide();
pyodide.mountNodeFS("/stage", dirname(script));
pyodide.pyimport("sys").path.insert(0, "/stage");
try {
  pyodide.pyimport("runpy").run_path(`/stage/${basename(script)}`, undefined, "__main__");
} catch (error) {
  console.error(error.message);
  process.exitCode = 1;
}
