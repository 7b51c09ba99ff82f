"""The presenters' host in a web worker, on Pyodide. page/worker.js starts it."""
