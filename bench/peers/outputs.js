// The baseline for outputs: Express and microdiff, with no log, limiter or metrics to pay for.
import express from "express";
import diff from "microdiff";

const { HOST = "127.0.0.1", PORT, API_KEY } = process.env;
const app = express();

app.get("/health", (_request, response) => {
  response.json({ status: "ok" });
});

app.use((request, response, next) => {
  if (request.headers.authorization === `Bearer ${API_KEY}`) next();
  else response.status(401).json({ error: "Unauthorized" });
});

app.post("/mcp/compare", express.json({ limit: "64mb" }), (request, response) => {
  const diffs = diff(request.body.oldOutput, request.body.newOutput, { cyclesFix: false }).map((change) => ({
    path: "$" + change.path.map((step) => (typeof step === "number" ? `[${step}]` : `.${step}`)).join(""),
    oldValue: change.type === "CREATE" ? undefined : change.oldValue,
    newValue: change.type === "REMOVE" ? undefined : change.value,
  }));
  response.json({ match: diffs.length === 0, diffCount: diffs.length, diffs });
});

app.listen(Number(PORT), HOST);
