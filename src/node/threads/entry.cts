// piscina would require() the worker, and Node 20 aborts the process if a thread is ended while it requires an ES module.
export = import('./worker.js').then((worker) => worker.default);
