// Lists what the header's search box finds. The query is in the URL, as ?q=.
"use strict";

const LIMIT = 100;
const box = document.querySelector("#search input");

function element(tag, properties, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

function withCode(text) {
  return text.split("`").map((part, index) => (index % 2 ? element("code", {}, part) : part));
}

// The sentence that has the most of the query's words.
function excerpt(text, query) {
  const words = wordsOf(query).map((word) => spaced(word).trimEnd());
  const hits = (sentence) => words.filter((word) => spaced(sentence).includes(word)).length;
  const best = text.split(/(?<=\.) (?=[A-Z`])/).reduce((a, b) => (hits(b) > hits(a) ? b : a));
  return best.length > 300 ? `${best.slice(0, 300)}…` : best;
}

function item({ kind, id, url, title, text }, query) {
  const name = id ? [element("span", { className: "id" }, id), " "] : [];
  const link = element("a", { href: url }, ...name, ...(kind === "case" ? [] : withCode(title)));
  return element("li", {}, link, element("small", {}, ...withCode(excerpt(text, query))));
}

function show() {
  const query = box.value;
  const found = search(query);
  const lists = [
    ["in-spec", "in the spec", found.filter((each) => each.kind !== "case")],
    ["in-cases", "in the cases", found.filter((each) => each.kind === "case")],
  ];
  const counts = lists.map(([id, where, list]) => {
    const items = list.slice(0, LIMIT).map((each) => item(each, query));
    if (list.length > LIMIT) items.push(element("li", {}, `And ${list.length - LIMIT} more: add a word.`));
    document.querySelector(`#${id} ol`).replaceChildren(...items);
    return element("a", { href: `#${id}` }, `${list.length} ${where}`);
  });
  const nothing = query.trim() ? ["Nothing has all of these words."] : [];
  document.getElementById("found").replaceChildren(...(found.length ? [counts[0], ", ", counts[1]] : nothing));
  document.getElementById("results").hidden = !found.length;
}

box.addEventListener("input", () => {
  history.replaceState(null, "", `?${new URLSearchParams({ q: box.value })}`);
  show();
});
box.value = new URLSearchParams(location.search).get("q") ?? "";
show();
