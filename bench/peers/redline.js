// Keeps docxodus warm in one process. It answers with its redline of two files.
import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import { docxDiffCompare, initialize } from "docxodus/core";

const { HOST = "127.0.0.1", PORT } = process.env;

await initialize();
createServer(async (request, response) => {
  const [base, candidate] = new URL(request.url ?? "/", "http://localhost").searchParams.getAll("file");
  response.end(base && candidate ? await docxDiffCompare(await readFile(base), await readFile(candidate)) : undefined);
}).listen(Number(PORT), HOST);
