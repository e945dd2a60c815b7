// The site in a frame. After a save its text is swapped where it stands.
import { fetchOrShow, follow, oneAtATime } from "./live.js";
import { morph, parse } from "./morph.js";

const frame = document.getElementById("site");
const PAGE = "rulepress-page";
const SCROLL = "rulepress-scroll";
let restyled = false;
// False for a glimpse, which the whole book will follow.
let whole = true;
// The page that the reader chose. While it is gone, the server gives the one in its place.
let chosen = "";
let scrollTo = Number(sessionStorage.getItem(SCROLL));

const place = () => frame.contentWindow.location;

function remember() {
  const page = place().pathname.replace("/site/", "") + place().hash;
  sessionStorage.setItem(PAGE, page);
  history.replaceState(null, "", `#${page}`);
}

const renew = oneAtATime(async () => {
  const inside = frame.contentWindow;
  const path = place().pathname;
  if (!path.startsWith("/site/")) return;
  const response = await fetchOrShow(chosen || path);
  if (!response) return;
  const fresh = parse(await response.text());
  if (path !== place().pathname) return;
  chosen ||= path;
  if (new URL(response.url).pathname !== path) inside.history.replaceState(null, "", response.url);
  const [old, page] = [inside.document, fresh].map((one) => one.getElementById("site_page"));
  // Styles, scripts and the search index, once it has been loaded, need a whole new page.
  const searched = inside.document.querySelector('script[src*="search-index"]');
  if ((whole && (restyled || searched)) || !old || !page) {
    restyled = false;
    scrollTo = inside.scrollY;
    place().reload();
    return;
  }
  morph(old, page);
  inside.document.title = fresh.title;
  inside.document.dispatchEvent(new Event("rulepress:swapped"));
  remember();
});

frame.addEventListener("load", () => {
  const inside = frame.contentWindow;
  if (!place().pathname.startsWith("/site/")) return;
  const top = scrollTo;
  chosen = "";
  scrollTo = 0;
  if (top) inside.document.fonts.ready.then(() => inside.scrollTo({ top, behavior: "instant" }));
  inside.addEventListener("hashchange", remember);
  inside.document.addEventListener("click", ({ target }) => {
    // Other sites and PDFs cannot be shown in this frame.
    const link = target.closest("a[href]");
    if (link && (link.origin !== location.origin || !link.pathname.endsWith(".html"))) {
      link.target = "_blank";
    }
  });
  remember();
  if (document.activeElement === document.body) inside.focus();
});
addEventListener("pagehide", () => sessionStorage.setItem(SCROLL, frame.contentWindow.scrollY));

const last = sessionStorage.getItem(PAGE);
const wanted = location.hash.slice(1) || last || "";
if (wanted !== last) scrollTo = 0;

follow((status, before) => {
  // The page comes after the status, so that no save falls between them.
  if (!before) place().replace(`/site/${/^[\w-]+\.html(#[\w-]*)?$/.test(wanted) ? wanted : "index.html"}`);
  if (!before || status.site === before.site) return;
  whole = status.book !== before.book;
  restyled ||= status.looks !== before.looks;
  renew();
});
