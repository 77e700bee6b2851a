// The players' live page. It keeps asking for the section in sight, and swaps in what
// has changed. Asking, unlike a stream, survives a phone that sleeps.
"use strict";

const ASK_EVERY = 150;
const RETRY_EVERY = 1000;
const LOST_AFTER = 3000;
const TURN_EVERY = 12000;
const SIZES = ["100%", "90%", "80%"];

const main = document.querySelector("main");
const tabs = [...document.querySelectorAll("body > nav a")];
const wide = matchMedia("(min-width: 56rem) and (orientation: landscape)");
const viewer = Math.random().toString(36).slice(2);
const byId = (id) => document.getElementById(id);

// A private window may have no storage, and then choices last until it is closed.
const memory = new Map();
function recall(name) {
  try { return localStorage.getItem(location.pathname + name); } catch (_) { return memory.get(name); }
}
function remember(name, value) {
  try { localStorage.setItem(location.pathname + name, value); } catch (_) { memory.set(name, value); }
}

const seen = new Map();
let section = null;
let round = 0;
let heardAt = Date.now();
let sources = new Map();

function go() {
  const [wanted, picked] = location.hash.slice(1).split("/");
  const known = tabs.some((tab) => tab.hash === `#${wanted}`);
  const part = known ? wanted : wide.matches ? "table" : "kid";
  if (part === "kid" && picked !== undefined) remember("kid", picked);
  section = { part, choice: (part === "kid" ? recall("kid") : picked) || "", version: null };
  for (const tab of tabs) tab.setAttribute("aria-current", tab.hash === `#${part}` ? "page" : "false");
  ask();
}

async function ask() {
  const mine = ++round;
  if (document.hidden) return;
  let wait = ASK_EVERY;
  const giveUp = window.AbortController ? new AbortController() : { abort() {} }; // Older TVs lack it.
  const timer = setTimeout(() => giveUp.abort(), LOST_AFTER);
  try {
    const { part, choice, version } = section;
    const address = `part/${part}?choice=${choice}&lang=${document.documentElement.lang}&viewer=${viewer}`;
    const headers = version ? { "If-None-Match": version } : {};
    const answer = await fetch(address, { headers, cache: "no-store", signal: giveUp.signal });
    const html = await answer.text();
    if (mine !== round) return;
    byId("renewed").hidden = answer.status !== 404;
    if (answer.status === 404) {
      main.textContent = byId("announcement").textContent = "";
      sources.clear();
      section.version = null;
      wait = RETRY_EVERY;
    } else if (answer.ok) {
      show(html, !version);
      section.version = answer.headers.get("ETag");
    } else if (answer.status !== 304) {
      throw new Error(answer.statusText);
    }
    heardAt = Date.now();
  } catch (_) {
    wait = RETRY_EVERY;
  } finally {
    clearTimeout(timer);
  }
  const eveningIsOver = section.part === "table" && main.querySelector(".recap.over");
  byId("lost").hidden = Date.now() - heardAt < LOST_AFTER || Boolean(eveningIsOver);
  setTimeout(() => mine === round && ask(), wait);
}

// What has not changed stays as it is, so that pictures do not flicker and dice fall only once.
function show(html, isAnotherSection) {
  const fresh = document.createElement("template");
  fresh.innerHTML = html;
  const before = sources;
  sources = new Map([...fresh.content.querySelectorAll("[id]")].map((it) => [it.id, it.outerHTML]));
  const isSame = (element) => before.get(element.id) === sources.get(element.id);
  for (const dice of fresh.content.querySelectorAll(".throw")) dice.classList.toggle("falling", !isSame(dice));

  const wanted = [...fresh.content.children].map((it) => (isSame(it) && byId(it.id)) || it);
  for (const old of [...main.children]) if (!wanted.includes(old)) old.remove();
  wanted.forEach((it, place) => main.children[place] === it || main.insertBefore(it, main.children[place] || null));

  document.body.dataset.part = section.part;
  shrinkToFit();
  pointToNews(byId("news").dataset);
  if (isAnotherSection) scrollTo(0, 0);
  else if (byId("announcement").textContent !== byId("news").textContent) {
    byId("announcement").textContent = byId("news").textContent;
  }
}

// A dot marks each section that has changed since it was last in sight.
function pointToNews(news) {
  for (const tab of tabs) {
    const part = tab.hash.slice(1);
    if (part === section.part || !seen.has(part)) seen.set(part, news[part]);
    tab.classList.toggle("new", Boolean(news[part]) && news[part] !== seen.get(part));
  }
  const isRolling = news.rolling.split(" ").includes(recall("kid") || "nobody");
  byId("rolling").hidden = !isRolling || ["kid", "table"].includes(section.part);
}

// Nobody scrolls a TV. What is too long for it shrinks a little, and then turns its own pages.
function shrinkToFit() {
  for (const panel of document.querySelectorAll("#stage.paged:not(.recap), #roll")) {
    for (const size of SIZES) {
      panel.style.fontSize = size;
      if (panel.scrollHeight <= panel.clientHeight + 2) break;
    }
  }
}

function turnPages() {
  for (const panel of document.querySelectorAll(".paged")) {
    const isAtEnd = panel.scrollTop + panel.clientHeight >= panel.scrollHeight - 2;
    const { top, bottom } = panel.getBoundingClientRect();
    const boxes = [...panel.querySelectorAll("li, h3, h4")].map((it) => it.getBoundingClientRect());
    const cut = boxes.find((box) => box.bottom > bottom && box.top > top + 1 && box.top <= bottom);
    panel.scrollTop = isAtEnd ? 0 : panel.scrollTop + (cut ? cut.top - top : panel.clientHeight * 0.9);
  }
}

function applyChoices() {
  document.documentElement.dataset.theme = recall("theme") || "";
  const language = recall("language");
  const isUntried = !location.search.includes("lang=");
  if (language && language !== document.documentElement.lang && isUntried) switchTo(language);
}

function switchTo(language) {
  remember("language", language);
  location.replace(`?lang=${language}${location.hash}`);
}

function wake() {
  heardAt = Date.now();
  ask();
}

byId("language").addEventListener("click", (event) => switchTo(event.target.lang));
byId("theme").addEventListener("click", () => {
  const isDark = getComputedStyle(document.body).getPropertyValue("--scheme").trim() === "dark";
  remember("theme", isDark ? "light" : "dark");
  applyChoices();
});
addEventListener("hashchange", () => {
  go();
  main.focus({ preventScroll: true });
});
// Nothing else would ask again for a picture whose download was cut off.
main.addEventListener("error", ({ target }) => {
  setTimeout(() => target.isConnected && target.setAttribute("src", target.getAttribute("src")), RETRY_EVERY);
}, true);
addEventListener("resize", shrinkToFit);
addEventListener("pageshow", wake);
document.addEventListener("visibilitychange", wake);
setInterval(turnPages, TURN_EVERY);
applyChoices();
go();
