import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { scratch, until } from '../sim.js';
import { deadEnd } from './dead-end.js';
import { savedFile } from './saved-file.js';

/** WebDriver has no events, so the page keeps its own list of faults, from the time it has loaded. */
function noteFaults() {
  window.faults = [];
  addEventListener('error', ({ message }) => window.faults.push(message));
  addEventListener('unhandledrejection', ({ reason }) => window.faults.push(String(reason)));
}

/** WebKitGTK needs a display, and has one window: a page that is opened replaces the last. */
export async function launchWebKit(driverPath, xvfbPath) {
  const [proxy, unused, home] = [await deadEnd(), await deadEnd(), scratch()];
  await once(unused.close(), 'close');
  const downloads = join(home, 'saved');
  mkdirSync(downloads);
  writeFileSync(join(home, 'user-dirs.dirs'), `XDG_DOWNLOAD_DIR="${downloads}"\n`);
  const driver = spawn(xvfbPath, ['-a', '-s', '-screen 0 1400x1200x24', driverPath, `--port=${unused.port}`], {
    detached: true,
    stdio: 'ignore',
    env: { ...process.env, HOME: home, XDG_CONFIG_HOME: home, TMPDIR: home },
  });
  // The display, the driver and the browser are one group of processes.
  const stop = () => driver.exitCode === null && process.kill(-driver.pid);
  process.once('exit', stop);

  async function send(method, path, body) {
    const response = await fetch(`http://127.0.0.1:${unused.port}/${path}`, { method, body: JSON.stringify(body) });
    const { value } = await response.json();
    if (!response.ok) throw new Error(`WebKit, ${path}: ${value.error}: ${value.message}`);
    return value;
  }

  await until(() => send('GET', 'status'));
  const address = `127.0.0.1:${proxy.port}`;
  const alwaysMatch = { proxy: { proxyType: 'manual', httpProxy: address, sslProxy: address } };
  const { sessionId } = await send('POST', 'session', { capabilities: { alwaysMatch } });
  const post = (path, body = {}) => send('POST', `session/${sessionId}/${path}`, body);
  const evaluate = (code, argument = null) =>
    post('execute/sync', { script: `return (${code})(arguments[0])`, args: [argument] });
  const act = async (selector, action, body) => {
    const [id] = Object.values(await post('element', { using: 'css selector', value: selector }));
    await post(`element/${id}/${action}`, body);
  };
  await post('timeouts', { implicit: 60_000, script: 60_000 });

  return {
    async close() {
      await send('DELETE', `session/${sessionId}`).finally(stop).finally(proxy.close);
      process.off('exit', stop);
    },
    async open(url, { viewport }) {
      await post('window/rect', viewport);
      await post('url', { url });
      await evaluate(noteFaults);
      return {
        evaluate,
        click: (selector) => act(selector, 'click'),
        type: (selector, text) => act(selector, 'value', { text }),
        download: (selector) => act(selector, 'click').then(() => savedFile(downloads)),
        screenshot: async () => Buffer.from(await send('GET', `session/${sessionId}/screenshot`), 'base64'),
        close: async () => [...(await evaluate(() => window.faults)), ...proxy.asked.splice(0)],
      };
    },
  };
}
