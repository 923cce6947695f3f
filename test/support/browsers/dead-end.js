import { once } from 'node:events';
import { createServer } from 'node:net';

/** A proxy that passes nothing on, which takes a browser off the network. `asked` fills with what it was asked for. */
export async function deadEnd() {
  const asked = [];
  const server = createServer((socket) => {
    socket.on('error', () => {});
    socket.once('data', (bytes) => {
      asked.push(`request: ${String(bytes).split(' ')[1]}`);
      socket.destroy();
    });
  });
  await once(server.listen(0, '127.0.0.1').unref(), 'listening');
  return { port: server.address().port, asked, close: () => server.close() };
}

/** Notes what a page of Playwright or Puppeteer prints, throws, or asks for besides itself. */
export function complaintsOf(page, url) {
  const complaints = [];
  page.on('console', (message) => complaints.push(`${message.type()}: ${message.text()}`));
  page.on('pageerror', (error) => complaints.push(error.message));
  page.on('request', (request) => {
    if (request.url() !== url && !/^(blob|data):/.test(request.url())) complaints.push(`request: ${request.url()}`);
  });
  return complaints;
}
