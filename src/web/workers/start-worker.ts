const addresses = new Map<string, string>();

/** Starts a worker on the text of a script. */
export function startWorker(script: string): Worker {
  const address = addresses.get(script) ?? URL.createObjectURL(new Blob([script], { type: 'text/javascript' }));
  addresses.set(script, address);
  try {
    return new Worker(address);
  } catch {
    // In a page from disk, WebKit lets no worker start another from a blob.
    return new Worker(`data:text/javascript;charset=utf-8,${encodeURIComponent(script)}`);
  }
}
