// Search and filters. The address holds their state, so a link, a reload and Back all give the same view.
const controls = document.getElementById("controls");
const search = document.getElementById("search");
const exact = document.getElementById("exact");
const breakingOnly = document.getElementById("breaking"); // absent if nothing breaks
const kindBoxes = [...controls.querySelectorAll("[name=kind]")];
const matches = document.getElementById("matches");
const holders = [...document.querySelectorAll("article, section, .list, .bundle, .form")];
const bundles = [...document.querySelectorAll(".bundle")].map(indexBundle);
const rowCount = bundles.reduce((sum, bundle) => sum + bundle.rows.length, 0);
const MOST_ROWS_TO_UNFOLD = 500; // laying out thousands for a query of one letter would make typing lag
const unfoldedBySearch = new Set();
let unfoldedForPrint = [];

// What a search looks at: an element's whole text, or for an exact match each name in it.
function wordsOf(element) {
  const names = [...element.querySelectorAll(":scope > code")].map((code) => code.textContent.toLowerCase());
  return { text: element.textContent.toLowerCase(), names };
}

function indexBundle(element) {
  const headings = [element, element.parentElement].map((holder) => holder.querySelector(":scope > summary > .words"));
  return {
    element,
    headings: headings.filter(Boolean).map(wordsOf),
    rows: [...element.querySelectorAll("li")].map((row) => ({ element: row, words: wordsOf(row) })),
  };
}

function readControls() {
  return {
    query: search.value.trim(),
    exact: exact.checked,
    breaking: Boolean(breakingOnly?.checked),
    hidden: kindBoxes.filter((box) => !box.checked).map((box) => box.value),
  };
}

function saveToAddress(filter) {
  const address = new URL(location.href);
  const values = {
    q: filter.query,
    exact: filter.exact ? "1" : "",
    breaking: filter.breaking ? "1" : "",
    hide: filter.hidden.join(","),
  };
  for (const [name, value] of Object.entries(values)) {
    if (value) address.searchParams.set(name, value);
    else address.searchParams.delete(name);
  }
  history.replaceState(null, "", address);
}

function loadFromAddress() {
  const values = new URLSearchParams(location.search);
  const hidden = (values.get("hide") ?? "").split(",");
  search.value = values.get("q") ?? "";
  exact.checked = values.has("exact");
  if (breakingOnly) breakingOnly.checked = values.has("breaking");
  for (const box of kindBoxes) box.checked = !hidden.includes(box.value);
  show(readControls());
}

function counted(number, noun) {
  return `${number.toLocaleString("en")} ${noun}${number === 1 ? "" : "s"}`;
}

// Hides the rows of a bundle that the filter leaves out, and returns how many are left.
function filterBundle(bundle, filter) {
  const query = filter.query.toLowerCase();
  const isFound = (words) => (filter.exact ? words.names.includes(query) : words.text.includes(query));
  const isSevereEnough = !filter.breaking || "breaking" in bundle.element.dataset;
  const allAreFound = query === "" || bundle.headings.some(isFound);
  let shown = 0;
  for (const row of bundle.rows) {
    const isWanted = isSevereEnough && !filter.hidden.includes(row.element.dataset.kind);
    row.element.hidden = !(isWanted && (allAreFound || isFound(row.words)));
    if (!row.element.hidden) shown += 1;
  }
  const total = counted(bundle.rows.length, bundle.element.dataset.noun);
  const share = `${shown.toLocaleString("en")} of ${total}`;
  bundle.element.querySelector(".count").textContent = shown === bundle.rows.length ? total : share;
  return shown;
}

function show(filter) {
  const isNarrowed = filter.query !== "" || filter.breaking || filter.hidden.length > 0;
  const inUse = new Set();
  let shown = 0;
  for (const bundle of bundles) {
    const left = filterBundle(bundle, filter);
    shown += left;
    if (left === 0) continue;
    for (let holder = bundle.element; holder; holder = holder.parentElement) inUse.add(holder);
  }
  // What is looked for may be in a file that was not compared, so that warning always stays.
  for (const warning of document.querySelectorAll(".unreadable")) inUse.add(warning.parentElement);
  for (const holder of holders) holder.hidden = isNarrowed && !inUse.has(holder);
  unfoldMatches(filter.query !== "" && shown <= MOST_ROWS_TO_UNFOLD ? inUse : new Set());
  matches.textContent = isNarrowed ? describeMatches(shown, filter) : "";
}

// Only what a search unfolded is folded again; what the reader opened stays open.
function unfoldMatches(wanted) {
  for (const details of unfoldedBySearch) {
    if (wanted.has(details)) continue;
    details.open = false;
    unfoldedBySearch.delete(details);
  }
  for (const holder of wanted) {
    if (holder.tagName !== "DETAILS" || holder.open) continue;
    holder.open = true;
    unfoldedBySearch.add(holder);
  }
}

function describeMatches(shown, filter) {
  const terms = [];
  if (filter.query) terms.push(`${filter.exact ? "exactly " : ""}“${filter.query}”`);
  if (filter.breaking) terms.push("breaking only");
  if (filter.hidden.length) terms.push(`without ${filter.hidden.join(", ")}`);
  const result = shown ? `${shown.toLocaleString("en")} of ${counted(rowCount, "row")} shown` : "No change matches";
  return `${result}: ${terms.join("; ")}.`;
}

function applyControls() {
  const filter = readControls();
  show(filter);
  saveToAddress(filter);
}

function revealLinkedSection() {
  const target = document.getElementById(location.hash.slice(1));
  for (let holder = target; holder; holder = holder.parentElement) {
    if (holder.tagName === "DETAILS") holder.open = true;
    unfoldedBySearch.delete(holder);
  }
  target?.scrollIntoView();
}

function noteClick(event) {
  unfoldedBySearch.delete(event.target.closest("summary")?.parentElement);
  const link = event.target.closest("a[href^='#']");
  const target = link && document.getElementById(link.getAttribute("href").slice(1));
  if (target?.hidden) {
    // The chart can lead to a release that the filter hides. Back then returns to the filter.
    event.preventDefault();
    history.pushState(null, "", `${location.pathname}#${target.id}`);
    loadFromAddress();
    revealLinkedSection();
  }
}

function keepHeadingsClearOfControls() {
  const height = getComputedStyle(controls).position === "sticky" ? controls.offsetHeight : 0;
  document.documentElement.style.scrollPaddingTop = `${height + 8}px`;
}

function unfoldForPrint() {
  unfoldedForPrint = [...document.querySelectorAll("details:not([open])")];
  for (const details of unfoldedForPrint) details.open = true;
}

function foldAfterPrint() {
  for (const details of unfoldedForPrint) details.open = false;
}

controls.hidden = false;
controls.addEventListener("input", applyControls);
controls.addEventListener("submit", (event) => event.preventDefault());
document.addEventListener("click", noteClick);
addEventListener("popstate", loadFromAddress);
addEventListener("pageshow", loadFromAddress);
addEventListener("hashchange", revealLinkedSection);
addEventListener("resize", keepHeadingsClearOfControls);
addEventListener("beforeprint", unfoldForPrint);
addEventListener("afterprint", foldAfterPrint);
keepHeadingsClearOfControls();
loadFromAddress();
revealLinkedSection();
