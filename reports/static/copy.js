// Each Copy button takes the last listing beside it.
"use strict";

for (const box of document.querySelectorAll(".copyable")) {
  const button = box.querySelector("button");
  const listing = [...box.querySelectorAll("pre")].at(-1);
  button.addEventListener("click", async () => {
    try {
      await navigator.clipboard.writeText(listing.textContent);
      button.textContent = "Copied";
    } catch {
      // A page that came over plain HTTP has no clipboard.
      listing.closest("details")?.setAttribute("open", "");
      getSelection().selectAllChildren(listing);
      button.textContent = "Selected";
    }
  });
  button.addEventListener("blur", () => (button.textContent = "Copy"));
}
