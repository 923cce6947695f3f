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

/** Notes what a page of Playwright or Puppeteer prints, throws, or asks for besides itself, until asked for the list. */
export function complaintsOf(page, url) {
  const complaints = [];
  const listeners = Object.entries({
    console: (message) => complaints.push(`${message.type()}: ${message.text()}`),
    pageerror: (error) => complaints.push(error.message),
    request(request) {
      if (request.url() !== url && !/^(about|blob|data):/.test(request.url()))
        complaints.push(`request: ${request.url()}`);
    },
  });
  for (const [event, listener] of listeners) page.on(event, listener);
  return () => {
    for (const [event, listener] of listeners) page.off(event, listener);
    return complaints;
  };
}
