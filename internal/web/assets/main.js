import { setUpBatch } from "./batch.js";
import { setUpDocuments } from "./documents.js";
import { currentView } from "./dom.js";
import { setUpDrops } from "./files.js";
import { setUpOutputs } from "./outputs.js";
import { setUpRedline } from "./redline.js";
import { setUpTasks } from "./tasks.js";
import { setUpToken } from "./token.js";

function showView() {
  const current = currentView();
  for (const view of document.querySelectorAll("[data-view]")) {
    view.toggleAttribute("hidden", view !== current);
    const link = document.querySelector(`.masthead a[href="#${view.getAttribute("data-view")}"]`);
    if (link) link.ariaCurrent = view === current ? "page" : null;
  }
}

addEventListener("hashchange", showView);
showView();

setUpToken();
setUpTasks();
setUpDrops();
setUpRedline();
setUpDocuments();
setUpOutputs();
setUpBatch();
