// Follows the server's status: shows problems and options, and tells the view what has changed.
import { morphChildren, parse } from "./morph.js";

const byId = (id) => document.getElementById(id);
const count = (number, noun) => `${number} ${noun}${number === 1 ? "" : "s"}`;
const pause = (ms) => new Promise((done) => setTimeout(done, ms));
let status = null;
// What only this view has run into, such as a character that the PDF's fonts lack.
let viewProblems = "";
let shown = "";

function showProblems() {
  const html = status.errors ? status.problems : viewProblems + status.problems;
  const errors = status.errors || (viewProblems ? 1 : 0);
  const health = byId("health");
  health.className = errors ? "failing" : status.warnings ? "warned" : "sound";
  health.textContent = errors
    ? count(errors, "error")
    : status.warnings ? count(status.warnings, "warning") : "Up to date";
  health.disabled = !html;
  if (html === shown) return;
  shown = html;
  byId("problems").replaceChildren(...parse(html).body.childNodes);
  reveal(errors > 0);
}

function reveal(open) {
  byId("problems").hidden = !open;
  byId("health").ariaExpanded = open;
}

/** The response, or null if it is a page of problems, which are then shown. */
export async function fetchOrShow(address) {
  const response = await fetch(address);
  const list = response.ok ? null : parse(await response.text()).querySelector(".problem-list");
  viewProblems = list?.outerHTML ?? "";
  showProblems();
  return response.ok ? response : null;
}

/** Wraps work so that calls made while it runs lead to just one more run. */
export function oneAtATime(work) {
  let running = false;
  let due = false;
  return async () => {
    due = true;
    if (running) return;
    running = true;
    try {
      while (due) {
        due = false;
        await work();
      }
    } catch (failure) {
      if (!(failure instanceof TypeError)) throw failure; // The toolbar tells of a lost server.
    } finally {
      running = false;
    }
  };
}

function take(news, changed) {
  const before = status;
  status = news;
  showProblems();
  if (byId("options")) {
    byId("options-button").hidden = !news.options;
    morphChildren(byId("options"), parse(news.options).body);
  }
  if (before && before.looks !== news.looks) byId("looks").href = `/looks/site.css?${news.looks}`;
  changed(news, before);
}

/** Calls `changed(status, before)` at once, with `before` null, and then after every save. */
export async function follow(changed) {
  let asking;
  // A browser opens only six connections to a server, so hidden tabs give theirs up.
  document.addEventListener("visibilitychange", () => document.hidden && asking?.abort());
  for (let lost = false; ; ) {
    if (document.hidden && status) {
      await new Promise((done) => document.addEventListener("visibilitychange", done, { once: true }));
    }
    asking = new AbortController();
    let news;
    try {
      const seen = lost ? "" : (status?.seen ?? "");
      news = await (await fetch(`/status?seen=${seen}`, { signal: asking.signal })).json();
    } catch {
      if (asking.signal.aborted) continue;
      lost = true;
      Object.assign(byId("health"), { className: "failing", textContent: "Server stopped" });
      await pause(1000);
      continue;
    }
    lost = false;
    take(news, changed);
  }
}

// Going to the book and back returns to the same odds, or the same game.
for (const link of document.querySelectorAll('.toolbar a:is([href="/odds"], [href="/play"])')) {
  const key = `rulepress${link.pathname}`;
  const here = () => sessionStorage.setItem(key, location.pathname + location.search);
  if (link.ariaCurrent) addEventListener("pagehide", here);
  else link.href = sessionStorage.getItem(key) ?? link.href;
}
byId("health").addEventListener("click", () => reveal(byId("problems").hidden));
byId("options")?.addEventListener("change", ({ target }) => {
  fetch("/options", { method: "POST", body: new URLSearchParams({ [target.name]: target.value }) });
});
