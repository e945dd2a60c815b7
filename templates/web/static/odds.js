// Puts what was moved into the address, and shows the server's answer for it.
import { follow, oneAtATime } from "./live.js";
import { morph, parse } from "./morph.js";

const view = document.getElementById("view");
const query = new URLSearchParams(location.search);
let typing;

const renew = oneAtATime(async () => {
  const asked = `/odds?${query}`;
  view.ariaBusy = true;
  const fresh = parse(await (await fetch(asked)).text()).getElementById("view");
  if (!fresh) return;
  // An answer that is already behind must not move the controls back.
  if (asked !== `/odds?${query}`) return morph(document.getElementById("answer"), fresh.querySelector("#answer"));
  morph(view, fresh);
  if (asked !== location.pathname + location.search) history.replaceState(null, "", asked);
});

function forget(kept) {
  for (const name of [...query.keys()]) if (!kept(name)) query.delete(name);
}

view.addEventListener("input", ({ target }) => {
  if (target.name === ":roll") forget((name) => name.startsWith("option:"));
  query.set(target.name, target.value);
  // A slider and its number show one value; a list and its text box are two ways to give one.
  for (const twin of target.closest(".control").querySelectorAll("input")) {
    if (twin !== target) twin.value = twin.type === "text" ? "" : target.value;
  }
  clearTimeout(typing);
  if (target.type === "text") typing = setTimeout(renew, 200);
  else renew();
});
view.addEventListener("reset", (event) => {
  event.preventDefault();
  forget((name) => [":roll", ":by"].includes(name));
  renew();
});
view.addEventListener("submit", (event) => event.preventDefault());

follow((status, before) => before && status.rules !== before.rules && renew());
