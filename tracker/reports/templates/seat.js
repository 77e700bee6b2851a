// What a phone sends. The server draws every form, so this knows nothing of the game.
"use strict";

const TAP_LOST_AFTER = 8000;
const REFUSAL_SHOWN_FOR = 6000;
const DOUBLE_TAP = 300;

// The secret is the phone's claim to its seats. The server offers one, from a cookie if it finds one.
const secret = (() => {
  const offered = document.body.dataset.secret;
  try { return (localStorage.secret = localStorage.secret || offered); } catch (_) { return offered; }
})();

const DRAFTS = "textarea, [type=text], [type=number]:not([data-choice])";

let refusalTimer = 0;
let isTapOnItsWay = false;
let holds = 0;

// The server draws a half-made kid's counters from these. Their words are drafts, which stay on the phone.
function choices() {
  if (!recall("choices")) remember("choices", `token=${Math.ceil(Math.random() * 1e12)}`);
  return recall("choices");
}

// A field that changes during a draft gets a new id. A reminder below it shows the drafts of its earlier ids.
const remindersIn = (parent) => parent.querySelectorAll(".earlier");
const draftIds = (reminder) => (recall(reminder.id) || "").split(" ").filter(Boolean);

function listDraft(input) {
  const reminder = input.nextElementSibling;
  if (!reminder || !reminder.matches(".earlier")) return;
  const others = draftIds(reminder).filter((id) => id !== input.id);
  remember(reminder.id, others.concat(input.value === input.defaultValue ? [] : input.id).join(" "));
}

const earlierIds = (reminder) => draftIds(reminder).filter((id) => id !== reminder.previousElementSibling.id);

function forgetEarlierDrafts(reminder) {
  for (const id of earlierIds(reminder)) remember(`draft/${id}`, null);
  remember(reminder.id, null);
}

function markAsSent(reminder) {
  const input = reminder.previousElementSibling;
  forgetEarlierDrafts(reminder);
  listDraft(input);
  remember(`sent/${reminder.id}`, input.value);
}

// Accepted words need no reminder, even if the tracker has tidied them.
function showEarlierDrafts(reminder) {
  const accepted = "accepted" in reminder.dataset && recall(`sent/${reminder.id}`);
  const isLost = (words) => words && words !== accepted && words.trim() !== reminder.previousElementSibling.defaultValue;
  const drafts = earlierIds(reminder).map((id) => recall(`draft/${id}`)).filter(isLost);
  reminder.lastElementChild.textContent = drafts.join("\n\n").trim();
  reminder.hidden = !reminder.lastElementChild.textContent;
}

function keep(input) {
  if (input.matches(DRAFTS)) remember(`draft/${input.id}`, input.value);
  listDraft(input);
  if (!("choice" in input.dataset)) return;
  const chosen = new URLSearchParams(choices());
  chosen.set(input.name, input.value);
  remember("choices", `${chosen}`);
}

function fill(form, values, keepsWords) {
  for (const [name, value] of Object.entries(values)) {
    for (const input of form.querySelectorAll(`[name="${name}"]`)) {
      if (keepsWords && input.matches(DRAFTS) && input.value) continue;
      if (input.type === "radio") input.checked = input.value === value;
      else input.value = value;
      if (input.type !== "radio" || input.checked) keep(input);
    }
  }
}

// An idea takes the place of another idea, or of a name. It goes after a player's own sentences.
function takeIdea(input, button) {
  const isAnIdea = [...button.parentNode.children].some((it) => it.textContent === input.value);
  const kept = isAnIdea || input.type === "text" ? "" : input.value;
  fill(button.form, { [input.name]: `${kept} ${button.textContent}`.trim() });
}

function forgetDrafts(form) {
  for (const it of form.querySelectorAll(DRAFTS)) remember(`draft/${it.id}`, null);
  for (const reminder of remindersIn(form)) forgetEarlierDrafts(reminder);
}

function turnToTheNewKid(kid) {
  remember("made", choices());
  if (main.querySelector(".maker")) location.replace(`#kid/${kid}`);
}

function sayRefusal(words) {
  const notice = byId("refusal");
  notice.textContent = words;
  notice.hidden = !words;
  clearTimeout(refusalTimer);
  if (words) refusalTimer = setTimeout(() => sayRefusal(""), REFUSAL_SHOWN_FOR);
}

// Truly disabled buttons would lose the focus, and pass a touch on to their neighbours.
function markHeldButtons() {
  for (const it of main.querySelectorAll("button")) it.setAttribute("aria-disabled", holds > 0);
}

// The second half of a double tap must not press whatever the first has put under the finger.
async function holdButtonsDuring(work) {
  holds += 1;
  markHeldButtons();
  try {
    await work;
    await new Promise((done) => setTimeout(done, DOUBLE_TAP));
  } finally {
    holds -= 1;
    markHeldButtons();
  }
}

// The section stands still from a tap until its result is drawn, so that it is drawn only once.
async function send(button) {
  const fields = new URLSearchParams([...new FormData(button.form)]);
  if (button.name) fields.set(button.name, button.value);
  fields.set("turn", byId("news").dataset.turn);
  const isUnfolded = Boolean(button.closest("#asking, .unfolded") || button.form.querySelector(".unfolded"));
  const { form } = button;
  const isKept = Boolean(form.closest(".maker, [data-patch]"));
  if (form.closest("[data-patch]")) for (const it of form.querySelectorAll(DRAFTS)) if (it.value === it.defaultValue) fields.delete(it.name);
  let isDone = false;
  isTapOnItsWay = true;
  try {
    const answer = await request("POST", `tap?lang=${root.lang}`, {}, TAP_LOST_AFTER, fields);
    isDone = answer.status === 204;
    const isWorded = (answer.getResponseHeader("Content-Type") || "").startsWith("text/plain");
    sayRefusal(isDone ? "" : isWorded ? answer.responseText : byId("refusal").dataset.lost);
    if (isDone && isUnfolded) section.open = "";
    // A kid, or a change to one, stays on the phone in case the GM sends it back.
    if (isDone && !isKept) forgetDrafts(form);
    for (const reminder of remindersIn(form)) if (isDone && fields.has(reminder.previousElementSibling.name)) markAsSent(reminder);
  } catch (_) {
    sayRefusal(byId("refusal").dataset.lost);
  }
  isTapOnItsWay = false;
  const redrawn = ask();
  if (isDone) await redrawn;
}

// Returns what puts back the ticks, the words and the focus, once the page has been drawn again.
function keepInput() {
  const ticks = [...main.querySelectorAll("[type=checkbox], [type=radio]")].map((it) => [it.id, it.checked]);
  const { id, selectionStart, selectionEnd } = document.activeElement || {};
  const hadTheFocus = main.contains(document.activeElement);
  const unfolded = () => main.querySelector(".unfolded, #asking");
  const wasUnfolded = unfolded() && unfolded().id;
  return () => {
    for (const [name, checked] of ticks) if (byId(name)) byId(name).checked = checked;
    for (const it of main.querySelectorAll(DRAFTS)) {
      const draft = recall(`draft/${it.id}`);
      if (draft !== null && draft !== it.value) it.value = draft;
    }
    for (const reminder of remindersIn(main)) showEarlierDrafts(reminder);
    const focused = id && byId(id);
    if (focused && focused !== document.activeElement) {
      focused.focus({ preventScroll: true });
      if (typeof selectionStart === "number") focused.setSelectionRange(selectionStart, selectionEnd);
    }
    markHeldButtons();
    makeRoomForTheDock();
    if (!unfolded()) section.open = "";
    else if (unfolded().id !== wasUnfolded) unfolded().focus();
    if (hadTheFocus && !main.contains(document.activeElement)) (byId("dock") || main).focus({ preventScroll: true });
  };
}

function makeRoomForTheDock() {
  root.style.setProperty("--tabs", `${document.querySelector("body > nav").offsetHeight}px`);
  root.style.setProperty("--dock", `${byId("dock") ? byId("dock").offsetHeight : 0}px`);
}

document.addEventListener("click", (event) => {
  const row = event.target.closest(".own .scores tr");
  const button = row ? row.querySelector("button") : event.target.closest("main button");
  if (!button) return;
  event.preventDefault();
  if (holds) return;
  if (button.type === "submit") return button.form.reportValidity() && holdButtonsDuring(send(button));
  const { add, fill: values, go: hash, idea, open } = button.dataset;
  if (add) {
    const input = button.parentNode.querySelector("input");
    fill(button.form, { [input.name]: Math.min(Math.max(Number(input.value) + Number(add), input.min), input.max) });
  }
  if (values) fill(button.form, JSON.parse(values), true);
  if ("afresh" in button.dataset && recall("made") === choices()) remember("choices", null);
  if (idea) takeIdea(byId(idea), button);
  if (open === "" && button.closest("[data-patch]")) forgetDrafts(button.form);
  if (open !== undefined) section.open = open;
  if (open !== undefined || hash) holdButtonsDuring();
  // The steps of a kid leave no history, or Back would lead into them once the kid is made.
  if (hash && button.closest(".maker")) location.replace(hash);
  else if (hash) location.hash = hash;
  else ask();
});
document.addEventListener("input", ({ target }) => {
  keep(target);
  if ("choice" in target.dataset) ask();
});
