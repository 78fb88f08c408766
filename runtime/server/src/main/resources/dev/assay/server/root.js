"use strict";
const $ = (id) => document.getElementById(id);
const setup = JSON.parse($("setup").textContent);
const chosenAtFirst = ["bleu", "rouge1", "rougeL"];
const tooRareForATick = /^rouge[3-9]$/;
const referenceBoxes = () => [...$("references").children];
let pending = new AbortController();

function addChoice({ spec, summary }) {
  const box = Object.assign(document.createElement("input"), {
    type: "checkbox", value: spec, checked: chosenAtFirst.includes(spec),
  });
  const chip = Object.assign(document.createElement("label"), { className: "chip", title: summary });
  chip.append(box, spec);
  $("choices").append(chip);
}

function addReference() {
  const box = Object.assign($("reference").cloneNode(), { value: "", rows: 2 });
  box.removeAttribute("id");
  box.setAttribute("aria-label", `Reference ${referenceBoxes().length + 1}`);
  $("references").append(box);
  box.focus();
}

function request() {
  const ticked = [...$("choices").querySelectorAll(":checked")].map((box) => box.value);
  return {
    metrics: [...ticked, $("specs").value.trim()].filter(Boolean),
    rows: [{ prediction: $("prediction").value, references: referenceBoxes().map((box) => box.value) }],
  };
}

async function ask(signal) {
  const headers = { "Content-Type": "application/json" };
  const token = $("token").value.trim();
  if (setup.token) {
    if (!/^[ -~]+$/.test(token)) throw new Error("Enter this server's token.");
    headers.Authorization = `Bearer ${token}`;
  }
  const reply = await fetch("explain", { method: "POST", headers, body: JSON.stringify(request()), signal })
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
function show(markup, error) {
  $("result").innerHTML = markup;
  $("scores").replaceChildren(...[...$("result").querySelectorAll("h2")].map(card));
  $("answer").className = $("status").textContent = "";
  $("error").textContent = error;
  $("error").hidden = !error;
  $(error ? "error" : "scores").scrollIntoView({ block: "nearest" });
}

async function explain() {
  pending.abort();
  pending = new AbortController();
  const { signal } = pending;
  $("status").textContent = "Scoring…";
  try {
    const markup = await ask(signal);
    if (!signal.aborted) show(markup, "");
  } catch (error) {
    if (!signal.aborted) show("", error.message);
  }
}

// An answer must never pass for that of a text which has changed since.
function markStale() {
  pending.abort();
  $("answer").className = "stale";
  $("status").textContent = $("result").hasChildNodes() ? "Changed since the last answer." : "";
}

function fillExample() {
  referenceBoxes().slice(1).forEach((box) => box.remove());
  $("prediction").value = "The ferry leaves the north pier at nine every morning.";
  $("reference").value = "The ferry leaves from the north pier at nine each morning.";
  explain();
}

setup.choices.filter(({ spec }) => !tooRareForATick.test(spec)).forEach(addChoice);
$("access").hidden = !setup.token;
$("add").addEventListener("click", addReference);
$("example").addEventListener("click", fillExample);
$("form").addEventListener("input", markStale);
$("form").addEventListener("submit", (event) => {
  event.preventDefault();
  explain();
});
$("form").addEventListener("keydown", (event) => {
  if (event.key === "Enter" && (event.ctrlKey || event.metaKey)) explain();
});
