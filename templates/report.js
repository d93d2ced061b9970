const controls = document.getElementById("controls");
const search = document.getElementById("search");
const boxes = [...controls.querySelectorAll("[type=checkbox]")];
const rows = [...document.querySelectorAll("li[data-kind]")].map((row) => [row, row.dataset.op.toLowerCase()]);
const holders = [...document.querySelectorAll("article, section, article details")];
const openAtFirst = new Set(holders.filter((holder) => holder.open));

function filter() {
  const query = search.value.trim().toLowerCase();
  const kinds = new Set(boxes.filter((box) => box.checked).map((box) => box.value));
  const narrowed = query !== "" || kinds.size < boxes.length;
  const inUse = new Set();
  let count = 0;
  for (const [row, op] of rows) {
    row.hidden = !(kinds.has(row.dataset.kind) && op.includes(query));
    if (row.hidden) continue;
    count += 1;
    for (let up = row.parentElement; up && !inUse.has(up); up = up.parentElement) inUse.add(up);
  }
  for (const holder of holders) {
    holder.hidden = narrowed && !inUse.has(holder);
    // Laying out thousands of rows for a query of one letter would make typing lag.
    if (holder.tagName === "DETAILS") holder.open = (narrowed && count <= 500) || openAtFirst.has(holder);
  }
  document.getElementById("matches").value = narrowed ? `${count} of ${rows.length} shown` : "";
}

function openLinkedSection() {
  const target = document.getElementById(location.hash.slice(1));
  if (target?.tagName === "DETAILS") target.open = true;
}

controls.hidden = false;
controls.addEventListener("input", filter);
controls.addEventListener("submit", (event) => event.preventDefault());
addEventListener("hashchange", openLinkedSection);
openLinkedSection();
