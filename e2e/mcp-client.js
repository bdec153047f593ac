// Lists and calls every tool through the official client, which holds each result to the tool's output schema.
//
//   node mcp-client.js http URL TOKEN
//   node mcp-client.js stdio PROGRAM FOLDER
//
// The server must find the example contracts by their bare names.
import assert from "node:assert/strict";
import { Client } from "@modelcontextprotocol/sdk/client/index.js";
import { StdioClientTransport } from "@modelcontextprotocol/sdk/client/stdio.js";
import { StreamableHTTPClientTransport } from "@modelcontextprotocol/sdk/client/streamableHttp.js";

const [kind, target, detail] = process.argv.slice(2);
const client = new Client({ name: "test", version: "1" });
const transportErrors = [];
client.onerror = (error) => transportErrors.push(error);
await client.connect(
  kind === "http"
    ? new StreamableHTTPClientTransport(new URL(target), { requestInit: { headers: { Authorization: `Bearer ${detail}` } } })
    : new StdioClientTransport({ command: target, args: ["stdio"], cwd: detail }),
);

const succeeded = new Set();
const failed = new Set();

async function call(name, args) {
  const result = await client.callTool({ name, arguments: args });
  assert.ok(!result.isError, result.content[0].text);
  assert.deepEqual(JSON.parse(result.content[0].text), result.structuredContent);
  succeeded.add(name);
  return result;
}

async function fails(name, args, code, details = {}) {
  const result = await client.callTool({ name, arguments: args });
  assert.deepEqual([result.isError, result.structuredContent], [true, { code, ...details }]);
  assert.ok(result.content[0].text.startsWith(`${code}: `));
  failed.add(name);
}

try {
  const { tools } = await client.listTools();
  const verdict = (result) => result.structuredContent.exit_class;

  const files = await call("compare_files", { base: { path: "agreed.docx" }, candidate: { path: "final.pdf" }, include_human_report: true });
  assert.deepEqual([verdict(files), files.content.length], ["substantive", 2]);
  await fails("compare_files", { base: { path: "absent.docx" }, candidate: { path: "final.pdf" } }, "INPUT_NOT_FOUND", { side: "base", path: "absent.docx" });

  const candidate = { content_text: "## 1. Term\n\nTwo years.", format: "md" };
  const negotiation = (agreed) => ({ content_json: { rounds: [{ text: candidate.content_text, agreed }] } });
  assert.equal(verdict(await call("compare_with_negotiation", { negotiation: negotiation(true), candidate })), "clean");
  await fails("compare_with_negotiation", { negotiation: negotiation(false), candidate }, "NO_AGREED_ROUND", { side: "negotiation", source: "content_json" });

  assert.equal(verdict(await call("compare_demo")), "substantive");
  await fails("compare_demo", { strict: true }, "INVALID_ARGS");

  const page = await call("view_page", { source: "final.pdf", page: 1 });
  assert.equal(page.content[1].mimeType, "image/png");
  await fails("view_page", { source: "final.pdf" }, "INVALID_ARGS");

  const redline = await call("write_redline", { base: "agreed.docx", candidate: "final.pdf", format: "docx" });
  assert.ok(atob(redline.content[1].resource.blob).startsWith("PK"));
  await fails("write_redline", { base: "agreed.docx", candidate: "final.pdf", format: "rtf" }, "INVALID_ARGS");

  const outputs = await call("compare_outputs", { oldOutput: { a: null, t: 1 }, controlOutput: { a: null, t: 2 }, newOutput: { t: 3 } });
  assert.deepEqual(outputs.structuredContent, { match: false, diffCount: 1, diffs: [{ path: "$.a", oldValue: null }], noise: ["$.t"] });
  const digits = await call("compare_outputs", { oldOutput: "9007199254740993", newOutput: "9007199254740992", inputMode: "text" });
  assert.match(digits.content[0].text, /"oldValue":9007199254740993/);
  const large = "x".repeat(10_000_000);
  assert.ok((await call("compare_outputs", { oldOutput: large, newOutput: large })).structuredContent.match);
  await fails("compare_outputs", { oldOutput: 1, newOutput: 1, options: { ignore: ["$["] } }, "INVALID_ARGS");

  const pair = JSON.stringify({ id: 1, oldOutput: { n: 1, t: "a" }, controlOutput: { n: 1, t: "b" }, newOutput: { n: 2, t: "c" } });
  const { structuredContent: summary } = await call("compare_outputs_batch", { pairs: { content_text: `${pair}\n{broken` } });
  assert.deepEqual([summary.mismatched, summary.invalid, summary.paths[0].path], [1, 1, "$.n"]);
  await fails("compare_outputs_batch", { pairs: {} }, "INVALID_ARGS");

  await assert.rejects(client.callTool({ name: "compare_nothing" }), { code: -32602 });
  await client.ping();

  const listed = new Set(tools.map((tool) => tool.name));
  assert.deepEqual([succeeded, failed, transportErrors], [listed, listed, []]);
} finally {
  await client.close();
}
