import { setUpBatch } from "./batch.js";
import { setUpDocuments } from "./documents.js";
import { setUpOutputs } from "./outputs.js";
import { setUpRedline } from "./redline.js";
import { setUpTasks } from "./tasks.js";
import { setUpToken } from "./token.js";

/** Shows the view that the address names. */
function showView() {
  const views = [...document.querySelectorAll("[data-view]")];
  const current = views.find((view) => `#${view.getAttribute("data-view")}` === location.hash) ?? views[0];
  for (const view of views) {
    view.toggleAttribute("hidden", view !== current);
    const link = document.querySelector(`.masthead a[href="#${view.getAttribute("data-view")}"]`);
    if (link) link.ariaCurrent = view === current ? "page" : null;
  }
}

// A file dropped beside its target would otherwise replace the page.
for (const type of ["dragover", "drop"]) {
  addEventListener(type, (event) => {
    if (event instanceof DragEvent && event.dataTransfer?.types.includes("Files")) event.preventDefault();
  });
}
addEventListener("hashchange", showView);
showView();

setUpToken();
setUpTasks();
setUpRedline();
setUpDocuments();
setUpOutputs();
setUpBatch();
