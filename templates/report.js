// Search and filters. The address holds their state, so a link, a reload and Back all give the same view.
const controls = document.getElementById("controls");
const search = document.getElementById("search");
const exact = document.getElementById("exact");
const breakingOnly = document.getElementById("breaking"); // absent if nothing breaks
const releaseChoice = document.getElementById("release"); // absent if there is only one
const kindBoxes = [...controls.querySelectorAll("[name=kind]")];
const matches = document.getElementById("matches");
const filtered = document.getElementById("filtered");
const holders = [...document.querySelectorAll("article, section, .list, .bundle, .form")];
const bundles = [...document.querySelectorAll(".bundle")].map(indexBundle);
const rowCount = bundles.reduce((sum, bundle) => sum + bundle.rows.length, 0);
const MOST_ROWS_TO_UNFOLD = 500; // laying out thousands for a query of one letter would make typing lag
const LONG_NAME = 24;
const unfoldedBySearch = new Set();
let unfoldedForPrint = [];

// What a search looks at: an element's whole text, or for an exact match each name in it.
function wordsOf(element) {
  const names = [...element.querySelectorAll(":scope > code, :scope > a > code")].map((code) =>
    code.textContent.toLowerCase(),
  );
  return { text: element.textContent.toLowerCase(), names };
}

function indexBundle(element) {
  const headings = [element, element.parentElement].flatMap((holder) => [
    ...holder.querySelectorAll(":scope > summary > .words"),
  ]);
  return {
    element,
    release: element.closest("article").dataset.release,
    headings: headings.map(wordsOf),
    rows: [...element.querySelectorAll("li")].map((row) => ({
      element: row,
      words: wordsOf(row),
      place: row.title.toLowerCase(),
    })),
  };
}

// The names stay whole in the file, so that they can be found in it.
function allowBreaksInLongNames() {
  const texts = document.createTreeWalker(document.querySelector("main"), NodeFilter.SHOW_TEXT);
  const long = [];
  while (texts.nextNode()) {
    if (texts.currentNode.length > LONG_NAME && texts.currentNode.parentElement.closest("code")) {
      long.push(texts.currentNode);
    }
  }
  for (const text of long) {
    const pieces = text.data.replace(/[^_\s](?:_+|::|\/)(?=\w)/g, "$&\0").split("\0");
    text.replaceWith(...pieces.flatMap((piece) => [document.createElement("wbr"), piece]).slice(1));
  }
}

function readControls() {
  return {
    query: search.value.trim(),
    release: releaseChoice?.value ?? "",
    exact: exact.checked,
    breaking: Boolean(breakingOnly?.checked),
    hidden: kindBoxes.filter((box) => !box.checked).map((box) => box.value),
  };
}

function saveToAddress(filter) {
  const address = new URL(location.href);
  address.hash = ""; // the reader has left that section
  const values = {
    q: filter.query,
    release: filter.release,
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
  if (releaseChoice) {
    releaseChoice.value = values.get("release") ?? "";
    if (releaseChoice.selectedIndex < 0) releaseChoice.value = "";
  }
  exact.checked = values.has("exact");
  if (breakingOnly) breakingOnly.checked = values.has("breaking");
  for (const box of kindBoxes) box.checked = !hidden.includes(box.value);
  show(readControls());
}

function counted(number, noun) {
  return `${number.toLocaleString("en")} ${noun}${number === 1 ? "" : "s"}`;
}

// A colon after a word is how a changelog writes a section, as in "mint.ops: arange".
function termsOf(query) {
  return query.toLowerCase().split(/:?(?:\s+|$)/).filter(Boolean);
}

// Many lists leave out the namespace, so "aten::qr" also finds "qr".
function isNameOf(words, term, isExact) {
  const bare = term.split("::").at(-1) || term;
  const fits = (name) => (isExact ? name === bare : bare !== term && name.startsWith(bare));
  return words.names.some((name) => name === term || fits(name));
}

// Each term may be met by the row, a heading above it, its file or its release. An exact search must name something.
function isFound(row, bundle, filter, terms) {
  const places = [row.words, ...bundle.headings];
  const isRelease = (term) => term.replace(/^v/, "") === bundle.release.toLowerCase();
  const isFile = (term) => /[./]/.test(term) && row.place.includes(term);
  const isWritten = (term) => places.some((words) => words.text.includes(term) || isNameOf(words, term, false));
  if (!terms.every((term) => isWritten(term) || isRelease(term) || isFile(term))) return false;
  if (!filter.exact || terms.length === 0) return true;
  const isNamed = (term) => isRelease(term) || places.some((words) => isNameOf(words, term, true));
  return terms.some((term) => isNameOf(row.words, term, true)) || terms.every(isNamed) || isNamed(terms.join(" "));
}

// Hides the rows of a bundle that the filter leaves out, and returns how many are left.
function filterBundle(bundle, filter) {
  const terms = termsOf(filter.query);
  const isInRelease = !filter.release || filter.release === bundle.release;
  const isSevereEnough = !filter.breaking || "breaking" in bundle.element.dataset;
  let shown = 0;
  for (const row of bundle.rows) {
    const isWanted = isInRelease && isSevereEnough && !filter.hidden.includes(row.element.dataset.kind);
    const isShown = isWanted && isFound(row, bundle, filter, terms);
    row.element.toggleAttribute("hidden", !isShown);
    if (isShown) shown += 1;
  }
  const total = counted(bundle.rows.length, bundle.element.dataset.noun);
  const share = `${shown.toLocaleString("en")} of ${total}`;
  bundle.element.querySelector(".count").textContent = shown === bundle.rows.length ? total : share;
  return shown;
}

function show(filter) {
  const isNarrowed = filter.query !== "" || filter.release !== "" || filter.breaking || filter.hidden.length > 0;
  const inUse = new Set();
  let shown = 0;
  for (const bundle of bundles) {
    const left = filterBundle(bundle, filter);
    shown += left;
    if (left === 0) continue;
    for (let holder = bundle.element; holder; holder = holder.parentElement) inUse.add(holder);
  }
  // What is looked for may be in a file that was not compared, so that warning always stays.
  for (const release of document.querySelectorAll("article")) {
    const isChosen = release.dataset.release === filter.release;
    if (isChosen || (!filter.release && release.querySelector(".unreadable"))) inUse.add(release);
  }
  for (const holder of holders) holder.hidden = isNarrowed && !inUse.has(holder);
  unfoldMatches(filter.query !== "" && shown <= MOST_ROWS_TO_UNFOLD ? inUse : new Set());
  document.body.classList.toggle("one-release", filter.release !== "");
  filtered.hidden = !isNarrowed;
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
  if (filter.release) terms.push(`release ${filter.release}`);
  if (filter.breaking) terms.push("breaking only");
  if (filter.hidden.length) terms.push(`without ${filter.hidden.join(", ")}`);
  const result = shown ? `${shown.toLocaleString("en")} of ${counted(rowCount, "row")} shown` : "No change matches";
  return `${result}: ${terms.join("; ")}.`;
}

function applyControls() {
  const filter = readControls();
  show(filter);
  saveToAddress(filter);
  const topOfResults = scrollY + document.querySelector("header").getBoundingClientRect().bottom;
  if (scrollY > topOfResults) scrollTo(0, topOfResults);
}

function clearControls() {
  controls.reset();
  applyControls();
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
document.getElementById("clear").addEventListener("click", clearControls);
document.addEventListener("click", noteClick);
addEventListener("popstate", loadFromAddress);
addEventListener("pageshow", loadFromAddress);
addEventListener("hashchange", revealLinkedSection);
addEventListener("resize", keepHeadingsClearOfControls);
addEventListener("beforeprint", unfoldForPrint);
addEventListener("afterprint", foldAfterPrint);
allowBreaksInLongNames();
keepHeadingsClearOfControls();
loadFromAddress();
revealLinkedSection();
