// Lists the rows that the page embeds. Users' text only ever becomes text nodes, never markup.
"use strict";
const $ = (id) => document.getElementById(id);
const { run, rows: embedded } = JSON.parse($("row-data").textContent);
const rows = embedded.map(([number, row]) => ({ number, id: "", groups: [], warnings: [], fields: {}, ...row }));
const byNumber = new Map(rows.map((row) => [row.number, row]));
const compares = run.systems.length > 1;
const PAGE_SIZE = 20;

// A system's figures are each metric's score, and then that metric's values.
const figures = run.metrics
  .flatMap((metric) => [metric, ...metric.values.map((value) => ({ key: `${metric.key}.${value}` }))])
  .map((figure, column) => Object.assign(figure, { column }));

let listed = [];
let first = 0;

function make(tag, properties, ...children) {
  const element = Object.assign(document.createElement(tag), properties);
  for (const child of children.flat()) if (child) element.append(child);
  return element;
}

// ---- Figures

const system = () => Number($("system").value);
const baseline = () => Number($("baseline").value);
const score = (row, figure, of = system()) => Number(row.systems[of].figures[figure.column]);
const change = (row, metric, of = system(), from = baseline()) => score(row, metric, of) - score(row, metric, from);
const count = (number) => number.toLocaleString("en");

function format(value, { decimals }) {
  if (!Number.isFinite(value)) return Number.isNaN(value) ? "n/a" : value > 0 ? "inf" : "-inf";
  if (Math.abs(value) >= 1e12) return value.toExponential(3);
  return value.toFixed(Math.abs(value) >= 10 && (decimals || value % 1) ? 2 : decimals ?? (value % 1 ? 4 : 0));
}

function scoreOf(row, figure, of) {
  const difference = of !== baseline() && figure.sign ? change(row, figure, of) : 0;
  return make("span", {}, make("small", {}, figure.key), " ", make("b", {}, format(score(row, figure, of), figure)),
    difference && make("span", { className: difference * figure.sign > 0 ? "good" : "bad" },
      (difference > 0 ? " +" : " ") + format(difference, figure)));
}

// ---- Searching, narrowing and sorting

const fold = (text) => text.normalize("NFC").toLowerCase();
const textsOf = (part) => [part.fields, part.reasons].flatMap((texts) => Object.values(texts ?? {})).flat();

function contains(row, words) {
  row.text ??= fold([row.id, ...row.groups, ...[row, ...row.systems].flatMap(textsOf)].join("\n"));
  return words.every((word) => row.text.includes(word));
}

const groups = [...new Set(rows.flatMap((row) => row.groups))].sort();
const sorts = [
  ...(compares ? run.metrics : []).map((metric) => ({ name: `${metric.key}, difference`, figure: metric, of: change })),
  ...[...run.metrics, ...figures.filter((figure) => !figure.sign)].map((figure) => ({ name: figure.key, figure, of: score })),
  { name: "row number", figure: {}, of: (row) => row.number },
];
const changes = [["Worse", -1], ["Better", 1]].flatMap(([word, direction]) => [
  ...run.metrics.length > 1 ? [{ name: `${word} on any metric`, direction, metrics: run.metrics }] : [],
  ...run.metrics.map((metric) => ({ name: `${word} on ${metric.key}`, direction, metrics: [metric] })),
]);

function list() {
  const query = fold($("search").value.trim());
  const words = query.split(/\s+/);
  const [group, warning, moved] = [groups[$("group").value], run.warnings[$("warning").value], changes[$("change").value]];
  const sort = sorts[$("sort").value];
  const [order, of, from] = [Number($("order").value), system(), baseline()];
  const isNamed = (row) => query !== "" && [fold(row.id), `${row.number}`, `row ${row.number}`].includes(query);
  // A row that the search names comes first, and one without a score last.
  listed = rows
    .filter((row) => group === undefined || row.groups.includes(group))
    .filter((row) => !warning || row.warnings.includes(warning.code))
    .filter((row) => !moved || moved.metrics.some((each) => change(row, each, of, from) * each.sign * moved.direction > 0))
    .filter((row) => !query || isNamed(row) || contains(row, words))
    .map((row) => ({ row, named: isNamed(row), key: order * sort.of(row, sort.figure, of, from) }))
    .sort((a, b) => b.named - a.named || Number.isNaN(a.key) - Number.isNaN(b.key) || a.key - b.key || 0)
    .map(({ row }) => row);
  showFrom(0);
}

function putWorstFirst() {
  $("order").value = sorts[$("sort").value].figure.sign ?? 1;
}

function clearFilters() {
  for (const id of ["search", "group", "warning", "change"]) $(id).value = "";
}

function showFrom(index) {
  first = index;
  const end = Math.min(first + PAGE_SIZE, listed.length);
  const among = listed.length < rows.length ? ` that match, among ${count(rows.length)}` : "";
  $("count").textContent = listed.length ? `${count(first + 1)}–${count(end)} of ${count(listed.length)}${among}` : "No row matches.";
  $("list").replaceChildren(...listed.slice(first, end).map(item));
  $("previous").hidden = first === 0;
  $("next").hidden = end === listed.length;
}

function turnPage(step) {
  showFrom(first + step * PAGE_SIZE);
  $("rows").scrollIntoView();
  $("list").querySelector("summary").focus();
}

// ---- One row

const fieldsOf = (row, of) => ({ ...row.fields, ...row.systems[of].fields });

function item(row) {
  const sorted = sorts[$("sort").value].figure;
  const shown = [...run.metrics, ...sorted.key && !sorted.sign ? [sorted] : []];
  const { prompt, source, prediction } = fieldsOf(row, system());
  const excerpt = [prompt ?? source, prediction === "" ? "(blank)" : prediction].filter(Boolean).map(String);
  const summary = make("summary", {},
    row.id && make("bdi", { className: "strong" }, row.id), make("span", { className: "faint" }, `row ${row.number}`),
    row.groups.slice(0, 3).map((group) => make("bdi", { className: "tag" }, group || "(blank)")),
    make("span", { className: "figures" }, shown.map((figure) => scoreOf(row, figure, system()))),
    excerpt.map((text) => make("bdi", { className: "excerpt" }, text.slice(0, 200))));
  const element = make("details", { className: "row" }, summary);
  element.dataset.row = row.number;
  element.addEventListener("toggle", () => element.append(content(row)), { once: true });
  return element;
}

function content(row) {
  const order = new Set([baseline(), system(), ...row.systems.keys()]);
  const warnings = run.warnings.filter(({ code }) => row.warnings.includes(code));
  return make("div", {},
    make("p", {}, make("a", { href: `#row-${row.number}` }, "Link to this row")),
    row.groups.length > 3 && quote(run.by, row.groups.join(", ")),
    warnings.map(({ code, message }) => make("p", { className: "warning", title: message }, `Warning: ${code}`)),
    otherFields(row.fields),
    make("div", { className: "versions" }, [...order].map((of) => version(row, of))));
}

function version(row, of) {
  const values = figures.filter((figure) => !figure.sign).map((figure) => scoreOf(row, figure, of));
  return make("div", {},
    compares && make("h4", {}, make("bdi", {}, run.systems[of]), of === baseline() && make("small", {}, " baseline")),
    compares && make("p", { className: "figures" }, run.metrics.map((metric) => scoreOf(row, metric, of))),
    answer(fieldsOf(row, of)),
    Object.entries(row.systems[of].reasons ?? {}).map(([name, text]) => quote(name, text)),
    otherFields(row.systems[of].fields ?? {}),
    values.length && folded("More figures", make("p", { className: "figures" }, values)));
}

function otherFields(fields) {
  return Object.entries(fields).filter(([name]) => !/^(prediction|references)(, as scored)?$/.test(name)).map(([name, value]) => {
    const texts = [value].flat();
    const areIds = texts.every((text) => text.length < 40);
    const part = quote(name === "prompt" ? "Question" : name, ...areIds ? [texts.join(", ")] : texts);
    return name !== "prompt" && part.textContent.length > 600 ? folded(`${name} (long)`, part) : part;
  });
}

function quote(title, ...texts) {
  return make("div", {}, make("h5", {}, title), texts.map((text) => make("p", { className: "tokens", dir: "auto" },
    text.length ? text : make("span", { className: "faint" }, "(blank)"))));
}

const folded = (title, ...parts) => make("details", { className: "fold" }, make("summary", {}, title), ...parts);

// ---- Marking the words that two texts share

const segmenter = new Intl.Segmenter(undefined, { granularity: "word" });
const cut = (text) => Array.from(segmenter.segment(text), (each) => ({ text: each.segment, word: each.isWordLike && fold(each.segment) }));

// Returns, for each piece, whether the other text has that word. Each of the other's words matches only once.
function shared(pieces, other) {
  const left = new Map();
  for (const { word } of other) if (word) left.set(word, (left.get(word) ?? 0) + 1);
  return pieces.map(({ word }) => left.get(word) > 0 && Boolean(left.set(word, left.get(word) - 1)));
}

function marked(pieces, closest, others = []) {
  const [here, ...elsewhere] = [closest, ...others].map((other) => shared(pieces, other));
  return pieces.map(({ text }, i) => here[i] ? make("mark", {}, text)
    : elsewhere.some((marks) => marks[i]) ? make("mark", { className: "elsewhere", title: "in another reference" }, text) : text);
}

// The marks go on what was scored, which extraction may have taken from a longer text.
function answer(fields) {
  if (Array.isArray(fields.prediction)) return samples(fields);
  const [scored, scoredReferences] = [fields["prediction, as scored"], fields["references, as scored"]];
  const written = [fields.references ?? []].flat();
  const text = scored ?? fields.prediction;
  const prediction = cut(text ?? "");
  const references = (scoredReferences ?? written).map(cut);
  const overlaps = references.map((reference) => shared(prediction, reference).filter(Boolean).length);
  const best = overlaps.indexOf(Math.max(...overlaps));
  const quoted = references.map((reference, i) => quote(
    `Reference${references.length > 1 ? ` ${i + 1}` : ""}${scoredReferences ? ", as scored" : ""}`, marked(reference, prediction)));
  const others = quoted.filter((_, i) => i !== best);
  return [
    scored !== undefined && quote("Prediction, as written", fields.prediction ?? ""),
    text !== undefined && quote(scored === undefined ? "Prediction" : "Prediction, as scored", marked(prediction, references[best] ?? [], references)),
    quoted[best],
    others.length && folded(others.length > 1 ? `The other ${others.length} references` : "The other reference", others),
    scoredReferences && quote("References, as written", ...written),
  ];
}

function samples({ prediction: texts, references = [] }) {
  const [closest = [], ...others] = [references].flat().map(cut);
  return [
    ...texts.map((text, i) => quote(`Sample ${i + 1}`, marked(cut(text), closest, others))),
    references.length && quote("References", ...[references].flat()),
  ];
}

// ---- Links and controls

function followLink() {
  const number = Number(location.hash.match(/^#row-(\d+)$/)?.[1]);
  const row = byNumber.get(number);
  if (!row) {
    if (!number) return;
    $("count").textContent = `Row ${count(number)} is not on this page.`;
    $("rows").scrollIntoView();
    return;
  }
  if (!listed.includes(row)) {
    clearFilters();
    list();
  }
  const place = listed.indexOf(row);
  showFrom(place - place % PAGE_SIZE);
  const element = $("list").children[place % PAGE_SIZE];
  // Scroll once it has its content, or the page may be too short to bring it to the top.
  element.addEventListener("toggle", () => element.scrollIntoView(), { once: true });
  element.open = true;
  element.firstChild.focus();
}

// An option's value is its place in the list. A choice with nothing to choose from stays hidden.
function offer(id, names, chosen) {
  names.forEach((name, i) => name === null || $(id).add(new Option(name.slice(0, 100) || "(blank)", i)));
  if (chosen !== undefined) $(id).value = chosen;
  $(id).parentElement.hidden = $(id).length < 2;
}

function offerWarnings() {
  const counts = run.warnings.map(({ code, rows: named }) => {
    for (const number of named) {
      const row = byNumber.get(number);
      if (row) row.warnings = [...row.warnings, code];
    }
    return rows.filter((row) => row.warnings.includes(code)).length;
  });
  offer("warning", run.warnings.map(({ code }, i) => counts[i] ? `${code} (${count(counts[i])})` : null));
  document.querySelectorAll("main > .warning:not(.passed, .failed)").forEach((warning, i) => {
    const narrow = () => {
      clearFilters();
      $("warning").value = i;
      list();
    };
    if (counts[i]) warning.append(" ", make("a", { href: "#rows", onclick: narrow }, "Show the rows"));
  });
}

offer("group", groups);
offer("change", compares ? changes.map(({ name }) => name) : []);
offer("system", run.systems, run.system);
offer("baseline", run.systems, run.baseline);
offer("sort", sorts.map(({ name }) => name));
offerWarnings();
$("sort").addEventListener("input", putWorstFirst);
$("controls").addEventListener("input", list);
$("previous").addEventListener("click", () => turnPage(-1));
$("next").addEventListener("click", () => turnPage(1));
addEventListener("hashchange", followLink);
document.querySelector("header .faint").append(" · ", make("a", { href: "#rows" }, "Find a row"));
$("finder").hidden = false;
putWorstFirst();
list();
followLink();
