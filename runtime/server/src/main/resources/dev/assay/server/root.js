"use strict";
const $ = (id) => document.getElementById(id);
const setup = JSON.parse($("setup").textContent);
const chosenAtFirst = ["bleu", "rouge1", "rougeL"];
const tooRareForATick = /^rouge[3-9]$/;
const example = {
  prediction: "The ferry leaves the north pier at nine every morning.",
  references: ["The ferry leaves from the north pier at nine each morning."],
};
const referenceBoxes = () => [...$("references").querySelectorAll("textarea")];
const ticks = () => [...$("choices").querySelectorAll(":checked")];
const idOf = (spec) => spec.split(":")[0].trim().toLowerCase();
let pending = new AbortController();

function addChoice({ spec, summary }) {
  const box = Object.assign(document.createElement("input"), {
    type: "checkbox", value: spec, checked: chosenAtFirst.includes(spec),
  });
  const chip = Object.assign(document.createElement("label"), { className: "chip", title: summary });
  chip.append(box, spec);
  $("choices").append(chip);
}

function addReference(text = "") {
  const added = $("added").content.firstElementChild.cloneNode(true);
  added.querySelector("button").addEventListener("click", () => {
    added.remove();
    referencesChanged();
    $("add").focus();
  });
  $("references").append(added);
  referencesChanged();
  return Object.assign(added.querySelector("textarea"), { value: text });
}

function referencesChanged() {
  referenceBoxes().slice(1).forEach((box, i) => {
    box.setAttribute("aria-label", `Reference ${i + 2}`);
    box.nextElementSibling.setAttribute("aria-label", `Remove reference ${i + 2}`);
  });
  markStale();
}

// Returns what stands between the commas that are not in quotes. A comma with nothing beside it is a slip.
function typedItems() {
  return ($("specs").value.match(/(?:"[^"]*"?|[^,"])+/g) ?? []).filter((item) => item.trim());
}

// Returns, in lower case, the names under which the typed specs will be reported. The server judges their syntax.
function typedNames() {
  const specs = [];
  for (const item of typedItems()) {
    const startsASpec = /^[^=]*(:|$)/.test(item);
    if (startsASpec) specs.push({ id: idOf(item) });
    const alias = item.match(/^(?:[^=]*:)?\s*as\s*=(.*)/)?.[1].replaceAll('"', "").trim().toLowerCase();
    if (alias && specs.length) specs.at(-1).alias = alias;
  }
  const shorthands = new Map(Object.entries(setup.shorthands).map(([id, members]) => [idOf(id), members.map(idOf)]));
  return specs.flatMap(({ id, alias }) => alias ?? shorthands.get(id) ?? id);
}

const isReplaced = (box) => box.checked && typedNames().includes(idOf(box.value));

function markReplaced() {
  for (const chip of $("choices").querySelectorAll(".chip")) chip.classList.toggle("replaced", isReplaced(chip.control));
}

// Two models may serve one metric, and then the later needs a name of its own.
function metrics() {
  const ticked = ticks().filter((box) => !isReplaced(box)).map((box) => box.value);
  const named = ticked.map((spec, i) => {
    const earlier = ticked.slice(0, i).filter((other) => idOf(other) === idOf(spec)).length;
    return earlier ? `${spec},as=${idOf(spec)}_${earlier + 1}` : spec;
  });
  return [...named, typedItems().join(",").trim()].filter(Boolean);
}

function typedRow() {
  return { prediction: $("prediction").value, references: referenceBoxes().map((box) => box.value) };
}

async function ask(row, signal) {
  const headers = { "Content-Type": "application/json" };
  const token = $("token").value.trim();
  if (setup.token) {
    if (!/^[ -~]+$/.test(token)) throw new Error("Enter this server's token.");
    headers.Authorization = `Bearer ${token}`;
  }
  const request = JSON.stringify({ metrics: metrics(), rows: [row] });
  const reply = await fetch("explain", { method: "POST", headers, body: request, signal })
    .catch(() => { throw new Error("The server cannot be reached. Is it still running?"); });
  if (reply.ok) return reply.text();
  if (reply.status === 401) throw new Error("That is not this server's token.");
  const body = await reply.json().catch(() => null);
  throw new Error(body?.error?.message ?? `The server answered ${reply.status}. Try again shortly.`);
}

function card(heading) {
  const button = Object.assign(document.createElement("button"), { className: "card" });
  button.append(...heading.cloneNode(true).childNodes);
  button.addEventListener("click", () => heading.scrollIntoView());
  return button;
}

// The markup is the server's, in which all of a user's text is escaped.
function show({ markup = "", notice = "", error = "" }) {
  $("result").innerHTML = markup;
  for (const warning of $("result").querySelectorAll(".warning")) {
    if (/ --[a-z]/.test(warning.textContent)) warning.append(' That flag is for "assay explain"; this page has no field for it.');
  }
  $("scores").replaceChildren(...[...$("result").querySelectorAll("h2")].map(card));
  $("answer").className = $("status").textContent = "";
  Object.assign($("notice"), { textContent: notice, hidden: !notice });
  Object.assign($("error"), { textContent: error, hidden: !error });
  $(error ? "error" : "scores").scrollIntoView({ block: "nearest" });
}

async function explain(row = typedRow(), notice = "") {
  pending.abort();
  pending = new AbortController();
  const { signal } = pending;
  Object.assign($("error"), { textContent: "", hidden: true });
  $("status").textContent = "Scoring…";
  try {
    const markup = await ask(row, signal);
    if (!signal.aborted) show({ markup, notice });
  } catch (error) {
    if (!signal.aborted) show({ error: error.message });
  }
}

// An answer must never pass for that of a text which has changed since.
function markStale() {
  pending.abort();
  $("answer").className = "stale";
  $("status").textContent = $("result").hasChildNodes() ? "Changed since the last answer." : "";
}

// The example fills only a form that holds no text of the user's.
function tryExample() {
  const { prediction, references } = typedRow();
  const own = [example.prediction, ...example.references];
  if ([prediction, ...references].some((text) => text.trim() && !own.includes(text))) {
    explain(example, `Your text stays as it is. This answer is for the example: “${own[0]}” against “${own[1]}”`);
    return;
  }
  $("references").querySelectorAll(".added").forEach((added) => added.remove());
  [$("prediction").value, $("reference").value] = own;
  explain();
}

// On Back, a browser refills only the fields that the page came with, so the page keeps its own form. Never the token.
function keepForm() {
  const form = { ...typedRow(), specs: $("specs").value, ticked: ticks().map((box) => box.value) };
  sessionStorage.setItem("form", JSON.stringify(form));
}

function restoreForm() {
  const cameBack = performance.getEntriesByType("navigation")[0]?.type === "back_forward";
  const form = cameBack && JSON.parse(sessionStorage.getItem("form"));
  if (!form) return;
  [$("prediction").value, $("reference").value, $("specs").value] = [form.prediction, form.references[0], form.specs];
  form.references.slice(1).forEach((text) => addReference(text));
  for (const box of $("choices").querySelectorAll("input")) box.checked = form.ticked.includes(box.value);
  markReplaced();
}

setup.choices.filter(({ spec }) => !tooRareForATick.test(spec)).forEach(addChoice);
$("access").hidden = !setup.token;
$("add").addEventListener("click", () => addReference().focus());
$("example").addEventListener("click", tryExample);
$("form").addEventListener("input", markStale);
$("form").addEventListener("input", markReplaced);
$("form").addEventListener("submit", (event) => {
  event.preventDefault();
  explain();
});
$("form").addEventListener("keydown", (event) => {
  if (event.key === "Enter" && (event.ctrlKey || event.metaKey)) explain();
});
addEventListener("pagehide", keepForm);
restoreForm();
