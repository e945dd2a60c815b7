// The search dialog. The index is loaded when the dialog first opens.
(() => {
  const INDEX = new URL("search-index.js", document.currentScript.src);
  const dialog = () => document.getElementById("site_search");
  const part = (role) => dialog().querySelector(`[role="${role}"]`);
  let find = null;
  let script = null;
  let swaps = 0;
  let selected = 0;

  rulepress.searchIn = (pages) => {
    find = rulepress.finder(pages);
    show();
  };

  function load() {
    if (script) return;
    script = Object.assign(document.createElement("script"), { src: INDEX + (swaps ? `?${swaps}` : "") });
    script.onerror = forget;
    document.head.append(script);
  }

  function forget() {
    script?.remove();
    script = null;
    swaps++;
  }

  function open() {
    load();
    if (!dialog().open) dialog().showModal();
    part("combobox").focus();
    part("combobox").select();
  }

  // A book's words enter the page only as text nodes.
  function element(name, className, ...children) {
    const made = Object.assign(document.createElement(name), { className });
    made.append(...children);
    return made;
  }

  const highlighted = (pieces) => pieces.map(([text, hit]) => (hit ? element("mark", "", text) : text));

  function option({ href, title, place, text }, at) {
    const link = element(
      "a",
      "",
      element("span", "result-title", ...highlighted(title)),
      " ",
      element("span", "result-place", place),
      element("span", "result-text", ...highlighted(text)),
    );
    return Object.assign(link, { href, id: `site_result_${at}`, role: "option", tabIndex: -1 });
  }

  function show() {
    if (!find) return;
    const query = part("combobox").value.trim();
    const results = query ? find(query) : [];
    part("listbox").replaceChildren(...results.map(option));
    part("combobox").ariaExpanded = results.length > 0;
    part("status").textContent = query && !results.length ? part("status").dataset.nothing : "";
    select(0);
  }

  function select(position) {
    const options = [...part("listbox").children];
    selected = (position + options.length) % options.length;
    options.forEach((one, at) => (one.ariaSelected = at === selected));
    options[selected]?.scrollIntoView({ block: "nearest" });
    part("combobox").setAttribute("aria-activedescendant", options[selected]?.id ?? "");
  }

  document.addEventListener("keydown", (event) => {
    const { key, target } = event;
    if (!dialog() || event.isComposing) return;
    // The focus stays in a dialog for a moment after it closes.
    const closed = target.closest("dialog:not([open])");
    const typing = !closed && target.matches("input, textarea, select, [contenteditable]");
    const inSearch = !closed && target === part("combobox");
    if (event.ctrlKey || event.metaKey ? key === "k" : key === "/" && !typing) open();
    else if (inSearch && key === "ArrowDown") select(selected + 1);
    else if (inSearch && key === "ArrowUp") select(selected - 1);
    else if (inSearch && key === "Enter") part("listbox").children[selected]?.click();
    else return;
    event.preventDefault();
  });
  document.addEventListener("click", ({ target }) => {
    if (target.closest(".search-button")) open();
    else if (target === dialog() || target.closest("#site_results a")) dialog().close();
  });
  document.addEventListener("input", ({ target }) => target.closest("#site_search") && show());
  document.addEventListener("rulepress:swapped", () => {
    forget();
    if (dialog()?.open) load();
  });
})();
