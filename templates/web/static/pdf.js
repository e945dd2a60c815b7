// The PDF as pictures of its pages. Only those in sight are drawn.
import { fetchOrShow, follow, oneAtATime } from "./live.js";

const byId = (id) => document.getElementById(id);
const pages = byId("pages");
const PAGE = "rulepress-pdf-page";
const inSight = new Set();
let mark = "";

function draw(picture) {
  const address = `/pdf/${picture.dataset.number}.png?${mark}`;
  if (inSight.has(picture) && picture.getAttribute("src") !== address) picture.src = address;
}

const watcher = new IntersectionObserver(
  (changes) => {
    for (const { target, isIntersecting } of changes) {
      const picture = target.firstChild;
      inSight[isIntersecting ? "add" : "delete"](picture);
      setTimeout(draw, 60, picture); // Not while the reader is scrolling past.
    }
  },
  { rootMargin: "40% 0px" },
);

function addPage() {
  const sheet = pages.appendChild(document.createElement("div"));
  const picture = sheet.appendChild(document.createElement("img"));
  picture.dataset.number = pages.children.length;
  picture.alt = `Page ${pages.children.length}`;
  watcher.observe(sheet);
}

const goTo = (number) => pages.children[number - 1]?.scrollIntoView();

const renew = oneAtATime(async () => {
  byId("setting").hidden = false;
  const response = await fetchOrShow("/pdf/pages");
  byId("setting").hidden = true;
  if (!response) return;
  const first = !mark;
  const book = await response.json();
  mark = book.mark;
  while (pages.children.length < book.sizes.length) addPage();
  while (pages.children.length > book.sizes.length) {
    inSight.delete(pages.lastChild.firstChild);
    watcher.unobserve(pages.lastChild);
    pages.lastChild.remove();
  }
  book.sizes.forEach(([width, height], at) => (pages.children[at].style.aspectRatio = width / height));
  byId("page-count").textContent = byId("page").max = book.sizes.length;
  if (first) goTo(Number(sessionStorage.getItem(PAGE)));
  inSight.forEach(draw);
});

addEventListener("scroll", () => {
  const reached = (sheet) => sheet.getBoundingClientRect().bottom > innerHeight / 2;
  const number = [...pages.children].findIndex(reached) + 1;
  if (!number) return;
  sessionStorage.setItem(PAGE, number);
  if (document.activeElement !== byId("page")) byId("page").value = number;
});
byId("page").addEventListener("input", ({ target }) => goTo(target.valueAsNumber));
byId("page").form.addEventListener("submit", (event) => event.preventDefault());

follow((status, before) => status.book !== before?.book && renew());
