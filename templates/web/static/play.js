// Sends the player's actions and shows the table that comes back. No rule runs here.
import { follow } from "./live.js";
import { morph, parse } from "./morph.js";

const view = document.getElementById("view");
const one = (selector) => view.querySelector(selector);
const all = (selector) => [...view.querySelectorAll(selector)];
const calm = matchMedia("(prefers-reduced-motion: reduce)");
let queue = Promise.resolve();
let answering = false;

const facts = () =>
  new Map([
    ...all(".track [id^=value-]").map((field) => [field.id, field.getAttribute("value") + field.checked]),
    ...all(".record").map((record) => [record.id, record.textContent]),
  ]);

function show(html) {
  const fresh = parse(html).getElementById("view");
  if (!fresh) return;
  const before = facts();
  const faces = new Set(all("#story .face"));
  morph(view, fresh);
  if (calm.matches) return;
  for (const [id, fact] of facts()) {
    const changed = before.get(id) !== fact && document.getElementById(id).closest(".track, .record");
    if (changed) changed.animate([{ background: "color-mix(in srgb, var(--accent) 35%, transparent)" }, {}], 1800);
  }
  for (const face of all("#story .face").filter((face) => !faces.has(face))) {
    face.animate({ rotate: ["-160deg", "0deg"], scale: [0.4, 1] }, { duration: 380, easing: "ease-out" });
  }
}

function attend() {
  const first = one(".ask [data-first]");
  first?.focus({ preventScroll: true });
  first?.select?.();
  // What has just happened matters more than the last of the moves; a question, more still.
  if (one("#story")) scrollTo(0, 0);
  one("#story")?.scrollIntoView({ block: "nearest" });
  if (one("#prompt")) one("#prompt + *").scrollIntoView({ block: "nearest" });
}

function send(fields, then) {
  queue = queue.then(async () => {
    try {
      const options = fields && { method: "POST", body: new URLSearchParams(fields) };
      show(await (await fetch(location.pathname, options)).text());
      then?.(!one("#refusal .problem"));
    } catch (failure) {
      if (!(failure instanceof TypeError)) throw failure;
      one("#refusal")?.replaceChildren("The server does not answer, so that step was not taken.");
    }
  });
  return queue;
}

function adjust(form, step) {
  const fields = new FormData(form);
  if (step) fields.set("step", step);
  send(fields, () => {
    const field = form.querySelector("[role=spinbutton]");
    if (field) field.value = field.defaultValue;
  });
}

view.addEventListener("submit", async (event) => {
  const form = event.target;
  if (!one(".play-table")) return;
  event.preventDefault();
  if (form.matches(".track")) return; // Its change has been sent.
  // A second click would answer a question that the player has not yet seen.
  if (answering) return;
  answering = true;
  await send(new FormData(form, event.submitter), (done) => {
    if (done && form.id === "note-form") {
      form.reset();
      document.activeElement.blur();
    }
    attend();
  });
  answering = false;
});
view.addEventListener("change", ({ target }) => target.form?.matches(".track") && adjust(target.form));
view.addEventListener("click", (event) => {
  const step = event.target.dataset.step;
  if (step) adjust(event.target.form, step);
  if (event.detail > 1 && event.target.closest(".ask .pick")) event.preventDefault();
});

document.addEventListener("keydown", (event) => {
  const { key, target } = event;
  if (event.ctrlKey || event.metaKey || event.altKey || event.isComposing) return;
  if (document.querySelector(":popover-open")) return;
  const step = { ArrowUp: 1, ArrowRight: 1, ArrowDown: -1, ArrowLeft: -1 }[key];
  if (target.matches("input:not([type=checkbox]), textarea, select")) {
    if (target.matches("[role=spinbutton]") && /Up|Down/.test(key) && step) adjust(target.form, step);
    else if (key === "Enter" && target.id === "note" && !event.shiftKey) target.form.requestSubmit();
    else if (key === "Escape") target.blur();
    else return;
  } else if (step && target.matches(".ask .pick")) {
    const picks = all(".ask .pick");
    picks.at((picks.indexOf(target) + (/Right|Down/.test(key) ? 1 : -1)) % picks.length).focus();
  } else {
    const named = (name) => (thing) => thing.dataset[name].toLowerCase() === key.toLowerCase();
    const keyed = all("[data-letter]").find(named("letter")) ?? all("[data-key]").find(named("key"));
    if (!keyed || event.repeat) return;
    if (keyed.matches("button")) keyed.click();
    else keyed.focus();
  }
  event.preventDefault();
});

// The same save may have been played on elsewhere.
const renew = () => !one(".lobby") && send();
document.addEventListener("visibilitychange", () => !document.hidden && renew());
follow((status, before) => before && status.rules !== before.rules && renew());
attend();
