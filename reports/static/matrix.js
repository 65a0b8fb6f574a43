// Filters the matrix. The filters live in the URL's fragment, so that a view can be linked to.
"use strict";

const form = document.getElementById("filters");
const rows = [...document.querySelectorAll("#matrix tbody tr")];

function matches(row, filters) {
  const failing = row.dataset.failing.split(" ").filter(Boolean);
  const text = row.cells[0].textContent.toLowerCase();
  const words = filters.q.toLowerCase().split(/\s+/);
  return (
    words.every((word) => text.includes(word)) &&
    (!filters.topic || row.dataset.topic === filters.topic) &&
    (!filters.level || row.dataset.level === filters.level) &&
    (!filters.differing || "differing" in row.dataset) &&
    (!filters.failing || (filters.run ? failing.includes(filters.run) : failing.length > 0))
  );
}

function apply() {
  form.elements.run.disabled = !form.elements.failing.checked;
  const filters = Object.fromEntries(new FormData(form));
  for (const row of rows) row.hidden = !matches(row, filters);
  const shown = rows.filter((row) => !row.hidden).length;
  document.getElementById("shown").value = `${shown} of ${rows.length} cases`;
  return filters;
}

function readUrl() {
  const wanted = new URLSearchParams(location.hash.slice(1));
  for (const field of form.querySelectorAll("[name]")) {
    if (field.type === "checkbox") field.checked = wanted.has(field.name);
    else field.value = wanted.get(field.name) ?? "";
  }
  apply();
}

form.addEventListener("input", () => {
  const chosen = Object.entries(apply()).filter(([, value]) => value);
  history.replaceState(null, "", `#${new URLSearchParams(chosen)}`);
});
form.addEventListener("submit", (event) => event.preventDefault());
addEventListener("hashchange", readUrl);
readUrl();
