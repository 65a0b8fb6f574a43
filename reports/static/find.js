// Searches INDEX, which search-index.js defines. The search page and the tables' filters share it.
"use strict";

const REQUIREMENT_ID = /^[a-z]+-\d+$/i;
const FILLERS = new Set(
  "a an and are be by can do does how i if in is it my not of on the this to what when where which who why".split(" "),
);

// withTimeout, with_timeout and with-timeout all become " with timeout ".
function spaced(text) {
  return ` ${text.replace(/([a-z\d])([A-Z])/g, "$1 $2").toLowerCase().replace(/[^\p{L}\d]+/gu, " ").trim()} `;
}

let documents;

function readIndex() {
  return INDEX.map(([kind, id, url, title, text, more]) => {
    const all = `${title} ${text} ${more}`;
    const ids = new Set([id, ...(all.match(/\b[A-Z]+-\d+\b/g) ?? [])]);
    const names = new Set(all.toLowerCase().match(/\w+/g));
    const [heading, prose] = [spaced(title), spaced(text)];
    return { kind, id, url, title, text, ids, names, heading, prose, body: spaced(`${id} ${all}`) };
  });
}

// A function that says how well a document has the word: 0 if it has not.
function scorer(word) {
  if (REQUIREMENT_ID.test(word) && documents.some((each) => each.id === word.toUpperCase())) {
    const id = word.toUpperCase();
    return (each) => (each.id === id ? 100 : Number(each.ids.has(id)));
  }
  const name = word.toLowerCase();
  const whole = spaced(word.replace(/^(kont|k)_/, ""));
  const start = whole.trimEnd().replace(/(?<=\w{3})(ing|ed|s)$/, "");
  return (each) => {
    const exact = each.names.has(name);
    if (!exact && !each.body.includes(start)) return 0;
    return 1 + 3 * exact + each.body.includes(whole) + each.prose.includes(start) + 3 * each.heading.includes(start);
  };
}

function wordsOf(query) {
  const words = query.split(/[^\p{L}\d_/-]+/u).filter((word) => /[\p{L}\d]/u.test(word));
  const telling = words.filter((word) => !FILLERS.has(word.toLowerCase()));
  return telling.length ? telling : words;
}

// The documents that have every word of the query, best first.
function search(query) {
  documents ??= readIndex();
  const scorers = wordsOf(query).map(scorer);
  const phrase = spaced(query).trimEnd();
  const scored = documents.map((each) => {
    const scores = scorers.map((score) => score(each));
    if (!scores.length || scores.includes(0)) return [each, 0];
    return [each, scores.reduce((a, b) => a + b) + 2 * each.body.includes(phrase)];
  });
  return scored.filter(([, score]) => score).sort((a, b) => b[1] - a[1]).map(([each]) => each);
}
