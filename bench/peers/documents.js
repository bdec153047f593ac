// Keeps compare-cli warm in one process, and times it from inside, so that it pays for no transport.
import { createServer } from "node:http";
import { main } from "compare-cli";

const { HOST = "127.0.0.1", PORT } = process.env;

createServer(async (request, response) => {
  const files = new URL(request.url ?? "/", "http://localhost").searchParams.getAll("file");
  if (files.length === 0) {
    response.end();
    return;
  }
  const began = performance.now();
  const exitCode = await main([...files, "--json"], { out: { write: () => true } });
  response.end(JSON.stringify({ exitCode, milliseconds: performance.now() - began }));
}).listen(Number(PORT), HOST);
