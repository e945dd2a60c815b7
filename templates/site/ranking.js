// Finding and ranking passages. Nothing here touches the page.
(() => {
  const PLAIN = {
    ß: "ss", æ: "ae", œ: "oe", ø: "o", ł: "l", đ: "d", ð: "d", þ: "th", ı: "i", ς: "σ",
    "’": "'", "−": "-", "–": "-",
  };
  const UNUSUAL = new RegExp(`[${Object.keys(PLAIN).join("")}]`, "g");
  const WORDS = /[\p{L}\p{N}]+/gu;
  const LETTER = /[\p{L}\p{N}]/u;
  // Scripts that put no spaces between words.
  const UNSPACED = /[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Thai}\p{sc=Lao}\p{sc=Khmer}]/u;
  // A rule outranks a mention of it, and the glossary's copy of it.
  const WEIGHTS = { card: 1.25, chapter: 1.15, table: 1.05, example: 0.8, definition: 0.85 };
  const MOST_RESULTS = 30;
  const SNIPPET = 170;

  const isLetter = (one = " ") => one !== " " && ((one >= "a" && one <= "z") || LETTER.test(one));

  /** Without case or accents. */
  const fold = (text) =>
    text.normalize("NFKD").toLowerCase().replace(/[\p{M}\u00ad]/gu, "").replace(UNUSUAL, (one) => PLAIN[one]);

  /** The places of a term in folded text. A whole word is worth most, its middle least. */
  function* matches(text, term) {
    const anywhere = UNSPACED.test(term) || !LETTER.test(term);
    for (let at = text.indexOf(term); at >= 0; at = text.indexOf(term, at + term.length)) {
      const end = at + term.length;
      const starts = !isLetter(text[at - 1]);
      const whole = anywhere || (starts && !isLetter(text[end]));
      if (whole || starts || term.length > 3) yield { at, end, worth: whole ? 1 : starts ? 0.6 : 0.15 };
    }
  }

  /** From 0 to 1. Repeats add less and less. */
  function strength(text, term, damping) {
    if (!text.includes(term)) return 0;
    let sum = 0;
    let best = 0;
    for (const { worth } of matches(text, term)) {
      sum += worth;
      best = Math.max(best, worth);
      if (sum > 8) break;
    }
    return sum && (best * sum) / (sum + damping);
  }

  /** Whether one letter added, dropped, changed or swapped makes them the same. */
  function oneSlipApart(a, b) {
    if (Math.abs(a.length - b.length) > 1) return false;
    let at = 0;
    while (at < a.length && a[at] === b[at]) at++;
    const same = (x, y) => a.slice(at + x) === b.slice(at + y);
    return same(1, 1) || same(1, 0) || same(0, 1) || (a[at] === b[at + 1] && a[at + 1] === b[at] && same(2, 2));
  }

  /** Text as [piece, whether it matches] pairs; with `length`, only so much, around the best match. */
  function marked(text, terms, length = Infinity) {
    const origins = [];
    let folded = "";
    let offset = 0;
    for (const character of text) {
      folded += character < "\x80" ? character.toLowerCase() : fold(character);
      while (origins.length < folded.length) origins.push(offset);
      offset += character.length;
    }
    origins.push(offset);
    const found = terms
      .flatMap((term) => [...matches(folded, term)])
      .map(({ at, end, worth }) => ({ at: origins[at], end: origins[end], worth: worth * (end - at) }))
      .sort((a, b) => a.at - b.at);
    const best = found.reduce((a, b) => (b.worth > a.worth ? b : a), found[0]);
    const atSpace = (place, latest) => {
      const space = text.indexOf(" ", place);
      if (space >= 0 && space < latest) return space + 1;
      return text.codePointAt(place - 1) > 0xffff ? place + 1 : place;
    };
    let from = text.length > length && best?.end > length * 0.6 ? atSpace(Math.max(0, best.at - 45), best.at) : 0;
    const to = from + length < text.length ? atSpace(from + length, from + length + 20) : text.length;
    const pieces = from ? [["… ", false]] : [];
    for (const { at, end } of found) {
      if (at < from || end > to) continue;
      pieces.push([text.slice(from, at), false], [text.slice(at, end), true]);
      from = end;
    }
    return [...pieces, [text.slice(from, to) + (to < text.length ? "…" : ""), false]];
  }

  /** `pages` gives each page's passages, the first of which is the top of the page. */
  rulepress.finder = (pages) => {
    const passages = Object.entries(pages).flatMap(([page, found]) =>
      found.map(([anchor, title, kind, section, text], at) => ({
        href: at ? `${page}#${anchor}` : page,
        place: at ? [...new Set([found[0][1], section])].filter(Boolean).join(" › ") : "",
        weight: WEIGHTS[kind] ?? 1,
        title,
        text,
        name: fold(title),
        body: fold(text),
        around: fold(`${found[0][1]} ${section}`),
      })),
    );
    const usualLength = passages.reduce((sum, { body }) => sum + body.length, 1) / passages.length;
    const occurs = (term) => passages.some(({ name, body }) => name.includes(term) || body.includes(term));
    let vocabulary;

    /** What a word may stand for: itself, itself with another ending, or what was mistyped. */
    function readings(word) {
      const forms = [[word, 1]];
      if (word.length < 4 || /\P{L}/u.test(word)) return forms;
      if (word.length > 4) forms.push([word.slice(0, -1), 0.45]);
      if (word.length > 6) forms.push([word.slice(0, -2), 0.25]);
      if (occurs(word)) return forms;
      vocabulary ??= [...new Set(passages.flatMap(({ name, body }) => `${name} ${body}`.match(WORDS) ?? []))];
      const near = vocabulary.filter((other) => oneSlipApart(word, other)).slice(0, 5);
      return [...forms, ...near.map((other) => [other, 0.8])];
    }

    function scores(forms) {
      const each = passages.map(({ name, body, around }) => {
        const damping = 0.4 + (0.8 * body.length) / usualLength;
        const score = ([term, share]) =>
          share * (3 * strength(name, term, 0) + strength(body, term, damping) + 0.1 * strength(around, term, 0));
        return Math.max(...forms.map(score));
      });
      const rarity = Math.log(1 + passages.length / (1 + each.filter(Boolean).length));
      return each.map((score) => score * rarity);
    }

    // While one word is typed, those before it stay the same.
    let lastScores = new Map();

    return (query) => {
      const phrase = fold(query).trim().replace(/\s+/g, " ");
      const words = [...new Set(phrase.match(WORDS) ?? (phrase ? [phrase] : []))].slice(0, 12).map(readings);
      lastScores = new Map(words.map((forms) => [`${forms}`, lastScores.get(`${forms}`) ?? scores(forms)]));
      const columns = [...lastScores.values()];
      const terms = words.flat();
      const ranked = passages.flatMap((passage, at) => {
        if (!columns.some((column) => column[at])) return [];
        const { name, body, weight } = passage;
        const own = columns.map((column) => column[at]);
        const named = name === phrase || (words.length === 1 && words[0].some(([term]) => term === name));
        const exact = named ? 2.5 : name.includes(phrase) ? 1.3 + phrase.length / name.length / 2 : 1;
        const together = words.length > 1 && body.includes(phrase) ? 1.6 : 1;
        const score = own.reduce((a, b) => a + b, 0) * weight * exact * together;
        // The headings above a passage may supply some of the words, but not all.
        const inside = terms.some(([term]) => name.includes(term) || body.includes(term));
        return { passage, score, met: inside ? own.filter(Boolean).length : 0 };
      });
      // Passages with every word, or else those with the most of them.
      const most = ranked.reduce((count, { met }) => Math.max(count, met), 1);
      return ranked
        .filter(({ met }) => met === most)
        .sort((a, b) => b.score - a.score)
        .slice(0, MOST_RESULTS)
        .map(({ passage: { href, place, title, text, name, body } }) => {
          const termsIn = (folded) => words.flatMap((forms) => forms.find(([term]) => folded.includes(term))?.[0] ?? []);
          return { href, place, title: marked(title, termsIn(name)), text: marked(text, termsIn(body), SNIPPET) };
        });
    };
  };
})();
