// Filters a table of rows against runs. The filters are in the URL's fragment, so that a view can
// be linked to, and each step of the history also holds how far the table was scrolled.
"use strict";

const form = document.getElementById("filters");
const table = document.getElementById("table");
const scroller = table.parentElement;
const { kind, good, bad } = form.dataset;
const runs = [...table.querySelectorAll("[data-run]")].map((head) => head.dataset.run);
// `cells` stays in the order of `runs` while the columns move.
const [head, ...rows] = [...table.rows].map((row) => ({ row, cells: [...row.cells].slice(1) }));
let leading = " "; // The two runs that were last put first.
let typing = false;
// Thousands of rows take seconds to lay out, so those beyond this many wait for a click.
const FIRST_ROWS = 500;
const rest = document.getElementById("rest");
let limit = FIRST_ROWS;

function matches({ row, cells }, filters, found) {
  // Among the cases of one requirement, a sweep fails only if it breaks that one.
  const rule = filters.q.trim().toUpperCase();
  const breaks = (cell) => cell.dataset.breaks?.split(" ").includes(rule);
  const counts = (cell) => !REQUIREMENT_ID.test(rule) || (breaks(cell) ?? true);
  const has = (state, run) =>
    (run ? [cells[runs.indexOf(run)]] : cells).some((cell) => cell.className === state && counts(cell));
  return (
    (!found || found.has(row.dataset.id) || cells.some(breaks)) &&
    (!filters.topic || row.dataset.topic === filters.topic) &&
    (!filters.level || row.dataset.level === filters.level) &&
    (!filters.is || has(filters.is, filters.on)) &&
    (!filters.but || has(good, filters.but)) &&
    (!filters.differing || (has(good) && has(bad)))
  );
}

// The chosen runs come first, and each row says why the first of them is as it is.
function lead(on, but) {
  if (leading === `${on} ${but}`) return;
  leading = `${on} ${but}`;
  const order = [...new Set([on, but, ...runs].filter(Boolean))].map((run) => runs.indexOf(run));
  for (const { row, cells } of [head, ...rows]) row.append(...order.map((index) => cells[index]));
  for (const each of rows) {
    each.why ??= each.row.cells[0].appendChild(document.createElement("small"));
    each.why.className = "why";
    each.why.textContent = on ? each.cells[order[0]].title : "";
  }
}

function apply() {
  const filters = Object.fromEntries(new FormData(form));
  const found = filters.q.trim() && new Set(search(filters.q).map((each) => each.id));
  let count = 0;
  for (const each of rows) each.row.hidden = !matches(each, filters, found) || ++count > limit;
  lead(filters.on, filters.but);
  table.classList.add("filtered");
  rest.hidden = count <= limit;
  rest.textContent = `Show the other ${count - limit}`;
  form.elements.shown.value = `${count} of ${rows.length} ${kind}s`;
  return filters;
}

function restore() {
  typing = false;
  const wanted = new URLSearchParams(location.hash.slice(1));
  const unknown = [];
  for (const field of form.querySelectorAll("[name]")) {
    const value = wanted.get(field.name) ?? "";
    if (field.type === "checkbox") field.checked = Boolean(value);
    else field.value = value;
    if (field.selectedIndex === -1) {
      field.selectedIndex = 0;
      unknown.push(value);
    }
  }
  limit = history.state?.limit ?? FIRST_ROWS;
  apply();
  if (unknown.length) form.elements.shown.value += ` (this site has no “${unknown.join("” or “")}”)`;
  scroller.scrollTo(...(history.state?.scroll ?? [0, 0]));
}

function remember() {
  history.replaceState({ limit, scroll: [scroller.scrollLeft, scroller.scrollTop] }, "");
}

// A word that is typed is one step of the history, and not one for each letter.
function step(isTyping) {
  const continues = typing && isTyping;
  typing = isTyping;
  if (!continues) remember();
  limit = FIRST_ROWS;
  const chosen = Object.entries(apply()).filter(([, value]) => value);
  history[continues ? "replaceState" : "pushState"](null, "", `#${new URLSearchParams(chosen)}`);
  scroller.scrollTo(0, 0);
}

form.elements.q.addEventListener("input", () => step(true));
form.addEventListener("change", (event) => event.target !== form.elements.q && step(false));
form.addEventListener("submit", (event) => event.preventDefault());
rest.addEventListener("click", () => {
  limit = rows.length;
  apply();
});
scroller.addEventListener("scrollend", remember);
addEventListener("click", remember);
addEventListener("popstate", restore);
restore();
