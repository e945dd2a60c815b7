// Light and dark, rolled tables and the menu. Listeners sit on the document and look elements up
// when they need them, so the content of #site_page can be replaced at any time.
"use strict";
window.rulepress = {};
(() => {
  const root = document.documentElement;
  const all = (selector, within = document) => [...within.querySelectorAll(selector)];
  const systemDark = matchMedia("(prefers-color-scheme: dark)");
  const THEME = "rulepress-theme";

  function stored(use) {
    try {
      return use(localStorage);
    } catch {
      return null; // A browser may forbid storage. The choice then lasts for this page.
    }
  }

  const isDark = () => (root.dataset.theme ? root.dataset.theme === "dark" : systemDark.matches);

  function showTheme(theme = root.dataset.theme) {
    if (theme) root.dataset.theme = theme;
    else delete root.dataset.theme;
    for (const button of all(".theme-switch")) button.setAttribute("aria-pressed", isDark());
  }

  function switchTheme() {
    // Going back to what the system has means following the system again.
    const theme = isDark() !== systemDark.matches ? "" : isDark() ? "light" : "dark";
    stored((storage) => storage.setItem(THEME, theme));
    showTheme(theme);
  }

  function roll(table) {
    const rows = all("tr[data-chance]", table).filter((row) => row.dataset.chance > 0);
    let left = Math.random() * rows.reduce((sum, row) => sum + Number(row.dataset.chance), 0);
    const picked = rows.find((row) => (left -= row.dataset.chance) < 0) ?? rows.at(-1);
    for (const row of rows) row.classList.toggle("picked", row === picked);
    // The row may be out of sight, so it is repeated by the button.
    const result = table.querySelector(".rolled");
    const cells = [...picked.cells].filter((cell) => cell.hasChildNodes());
    const copies = cells.map((cell) => [...cell.cloneNode(true).childNodes]);
    result.replaceChildren(...copies.flatMap((nodes, at) => (at ? [" · ", ...nodes] : nodes)));
    for (const copy of all("[id]", result)) copy.removeAttribute("id");
    for (const copy of all(".long", result)) copy.className = "";
    result.animate({ opacity: [0.2, 1] }, 250);
  }

  function markSection() {
    const links = all("#site_menu .sections a");
    const top = (link) => document.getElementById(link.hash.slice(1))?.getBoundingClientRect().top;
    const atEnd = scrollY > 0 && scrollY + innerHeight >= root.scrollHeight - 2;
    const chosen = links.find((link) => link.hash === location.hash && top(link) >= 0);
    const current = (atEnd && (chosen ?? links.at(-1))) || links.findLast((link) => top(link) < 120);
    for (const link of links) link.ariaCurrent = link === current ? "location" : null;
  }

  function showChapterInMenu() {
    const menu = document.getElementById("site_menu");
    const link = menu?.querySelector('[aria-current="page"]');
    if (link?.offsetTop > menu?.clientHeight / 2) menu.scrollTop = link.offsetTop - menu.clientHeight / 3;
  }

  function refresh() {
    showTheme();
    markSection();
    showChapterInMenu();
  }

  document.addEventListener("click", ({ target }) => {
    if (target.closest(".theme-switch")) switchTheme();
    else if (target.closest(".table .roll")) roll(target.closest(".table"));
    else if (target.closest("#site_menu a")) target.closest("#site_menu").togglePopover?.(false);
  });
  // Not every browser lets the keyboard reach a table that scrolls.
  document.addEventListener("keydown", ({ key }) => {
    if (key !== "Tab") return;
    for (const box of all(".scroll")) box.tabIndex = box.scrollWidth > box.clientWidth ? 0 : -1;
  });
  document.addEventListener("toggle", ({ target }) => target.id === "site_menu" && showChapterInMenu(), true);
  document.addEventListener("scroll", markSection, { passive: true });
  document.addEventListener("DOMContentLoaded", refresh);
  document.addEventListener("rulepress:swapped", refresh);
  systemDark.addEventListener("change", () => showTheme());

  const recallTheme = () => showTheme(stored((storage) => storage.getItem(THEME)) ?? undefined);
  addEventListener("pageshow", recallTheme);
  addEventListener("storage", recallTheme);
  root.classList.add("scripted");
  recallTheme();
})();
