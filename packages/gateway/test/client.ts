import { request } from 'node:http';

/** Not `fetch`, which does not let a caller choose the Host. */
export function send(url, route, body, options = {}) {
  return new Promise((resolve, reject) => {
    const settings = { method: body === undefined ? 'GET' : 'POST', agent: false, ...options };
    const outgoing = request(`${url}/${route}`, settings, async (response) => {
      const text = Buffer.concat(await response.toArray()).toString();
      resolve({ status: response.statusCode, headers: response.headers, text, json: JSON.parse(text) });
    });
    outgoing.on('error', reject).end(typeof body === 'object' && !Buffer.isBuffer(body) ? JSON.stringify(body) : body);
  });
}
