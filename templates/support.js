"use strict";
{
  const form = document.getElementById("controls");
  const controls = ["search", "backend", "status"].map((id) => document.getElementById(id));
  const [search, backend, status] = controls;
  const headings = [...document.querySelectorAll("th[data-backend]")];
  const rows = [...document.querySelectorAll("tbody tr")].map((row) => ({
    row,
    name: row.cells[0].textContent.toLowerCase(),
  }));
  // One rule hides a column, where an attribute on each of its cells would take far longer.
  const hiddenColumns = document.head.appendChild(document.createElement("style"));

  function filter() {
    const words = search.value.toLowerCase().split(/\s+/);
    const isShown = (heading) => !backend.value || [backend.value, ""].includes(heading.dataset.backend);
    const shown = headings.filter(isShown).map((heading) => heading.cellIndex);
    const rules = headings
      .filter((heading) => !isShown(heading))
      .map((heading) => `tr > :nth-child(${heading.cellIndex + 1}) { display: none; }`)
      .join("\n");
    if (hiddenColumns.textContent !== rules) {
      hiddenColumns.textContent = rules;
    }
    let count = 0;
    for (const { row, name } of rows) {
      const hasStatus = !status.value || shown.some((place) => row.cells[place].className === status.value);
      row.hidden = !(hasStatus && words.every((word) => name.includes(word)));
      count += !row.hidden;
    }
    const total = `${rows.length.toLocaleString("en")} ${rows.length === 1 ? "op" : "ops"}`;
    const part = count < rows.length ? `${count.toLocaleString("en")} of ` : "";
    document.getElementById("matches").textContent = part + total;
  }

  // The address holds the filters, so that a view can be passed on.
  function remember() {
    const chosen = controls.filter((control) => control.value).map((control) => [control.id, control.value]);
    history.replaceState(null, "", `#${new URLSearchParams(chosen)}`);
  }

  function recall() {
    const chosen = new URLSearchParams(location.hash.slice(1));
    for (const control of controls) {
      control.value = chosen.get(control.id) ?? "";
    }
    filter();
  }

  form.addEventListener("input", () => {
    filter();
    remember();
  });
  form.addEventListener("submit", (event) => event.preventDefault());
  addEventListener("hashchange", recall);
  form.hidden = false;
  recall();
}
