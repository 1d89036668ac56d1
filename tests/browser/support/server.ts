import { once } from "node:events";
import { createServer } from "node:http";
import sirv from "sirv";

/**
 * Serves a folder on loopback under a sub-path, with CORS, as GitHub Pages does.
 * `add` puts a page or file of the test's own beside it, and returns its address.
 */
export async function serve(folder = "dist", prefix = "/some/path/", cors = true) {
  const files = sirv(folder, { dev: true });
  const extra = new Map();
  const server = createServer((request, response) => {
    if (cors) response.setHeader("Access-Control-Allow-Origin", "*");
    const own = extra.get(request.url);
    if (own) return void response.writeHead(200, own.headers).end(own.body);
    if (!request.url.startsWith(prefix))
      return void response.writeHead(request.url === "/favicon.ico" ? 204 : 404).end();
    request.url = request.url.slice(prefix.length - 1);
    files(request, response);
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  const origin = `http://127.0.0.1:${server.address().port}`;
  return {
    home: origin + prefix,
    add(body, headers = {}) {
      const path = `/host-${extra.size}`;
      extra.set(path, { body, headers: { "Content-Type": "text/html; charset=utf-8", ...headers } });
      return origin + path;
    },
    close() {
      server.closeAllConnections();
      server.close();
    },
  };
}
