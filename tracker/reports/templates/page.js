// The players' live page. It keeps asking for the section in sight, and swaps in what
// has changed. Asking, unlike a stream, survives a phone that sleeps.
"use strict";

const ASK_EVERY = 50;
const RETRY_EVERY = 1000;
const LOST_AFTER = 3000;
const ZOOM_STEP = 1.1;

const root = document.documentElement;
const main = document.querySelector("main");
const tabs = [...document.querySelectorAll("body > nav a")];
const viewer = Math.random().toString(36).slice(2);
const byId = (id) => document.getElementById(id);

// Choices go by the campaign's name, so they outlast a renewed address.
// A private window may have no storage, and then they last until it is closed.
const memory = new Map();
function recall(name) {
  try { return memory.has(name) ? memory.get(name) : localStorage.getItem(`${document.title}/${name}`); } catch (_) { return null; }
}
function remember(name, value) {
  memory.set(name, value);
  const key = `${document.title}/${name}`;
  try { value === null ? localStorage.removeItem(key) : localStorage.setItem(key, value); } catch (_) { /* It stays in memory. */ }
}

let section = null;
let round = 0;
let heardAt = Date.now();
let sources = new Map();

function go() {
  const [wanted, picked] = location.hash.slice(1).split("/");
  const known = tabs.some((tab) => tab.hash === `#${wanted}`);
  const part = known ? wanted : isTv() ? "table" : "kid";
  if (part === "kid" && picked !== undefined) remember("kid", picked);
  section = { part, choice: (part === "kid" ? recall("kid") : picked) || "", open: "", version: null };
  for (const tab of tabs) tab.setAttribute("aria-current", tab.hash === `#${part}` ? "page" : "false");
  ask();
}

// On older TVs, only an XMLHttpRequest can be given up.
function request(method, address, headers, timeout, body) {
  return new Promise((resolve, reject) => {
    const asking = new XMLHttpRequest();
    asking.open(method, address);
    asking.timeout = timeout;
    asking.setRequestHeader("X-Secret", secret);
    for (const name in headers) if (headers[name]) asking.setRequestHeader(name, headers[name]);
    asking.onload = () => resolve(asking);
    asking.onerror = asking.ontimeout = asking.onabort = reject;
    asking.send(body);
  });
}

async function ask() {
  const mine = ++round;
  if (document.hidden) return;
  let wait = ASK_EVERY;
  try {
    const { part, choice, open, version } = section;
    const address = `part/${part}?choice=${choice}&open=${open}&choices=${encodeURIComponent(choices())}&lang=${root.lang}&viewer=${viewer}`;
    const answer = await request("GET", address, { "X-Version": version }, LOST_AFTER);
    if (mine !== round || (isTapOnItsWay && version)) return;
    byId("renewed").hidden = answer.status !== 404;
    if (answer.status === 404) {
      main.textContent = byId("announcement").textContent = "";
      sources.clear();
      section.version = null;
      wait = RETRY_EVERY;
    } else if (answer.status === 200) {
      show(answer.responseText, !version);
      section.version = answer.getResponseHeader("X-Version");
    } else if (answer.status !== 204) {
      throw new Error(answer.statusText);
    }
    heardAt = Date.now();
  } catch (_) {
    wait = RETRY_EVERY;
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

  function swap(parent, children) {
    const wanted = [...children].map((it) => {
      const old = byId(it.id);
      if (old && "container" in it.dataset) swap(old, it.children);
      return (old && (isSame(it) || "container" in it.dataset) && old) || it;
    });
    for (const old of [...parent.children]) if (!wanted.includes(old)) old.remove();
    wanted.forEach((it, place) => parent.children[place] === it || parent.insertBefore(it, parent.children[place] || null));
  }
  const restoreInput = keepInput();
  swap(main, fresh.content.children);

  document.body.dataset.part = section.part;
  layOut();
  restoreInput();
  goBackToThePlace();
  if ((!isAnotherSection || main.querySelector(".maker")) && byId("announcement").textContent !== byId("news").textContent) {
    byId("announcement").textContent = byId("news").textContent;
  }
  inSight.disconnect();
  for (const it of main.querySelectorAll("[data-key], img[data-src]")) inSight.observe(it);
  pointToNews();
  if (byId("news").dataset.made) turnToTheNewKid(byId("news").dataset.made);
}

function layOut() {
  const isOnTheTable = isTv() && document.body.dataset.part === "table";
  root.classList.toggle("tv", isTv());
  root.classList.toggle("tv-table", isOnTheTable);
  main.classList.toggle("busy", Boolean(main.querySelector("#roll, .handout ~ #newest, .framed ~ #newest")));
  root.style.setProperty("--zoom", recall("zoom") || 1);
  fitPanels(isOnTheTable);
}

// The reading place is a distance from the first thing in sight, since new things come in above it.
const placeName = () => `place/${section.part}/${section.choice}${main.querySelector("[data-patch]") ? `/${section.open}` : ""}`;

function rememberThePlace() {
  const things = scrollY ? [...main.querySelectorAll("[data-key]")] : [];
  const first = things.find((it) => it.getBoundingClientRect().bottom > 0);
  if (section.version) remember(placeName(), first ? `${-first.getBoundingClientRect().top} ${first.dataset.key}` : `${scrollY}`);
}

function goBackToThePlace() {
  const [distance, key] = (recall(placeName()) || "0").split(" ");
  const thing = key && main.querySelector(`[data-key="${key}"]`);
  const wanted = Number(distance) + (thing ? thing.getBoundingClientRect().top + scrollY : 0);
  if (Math.abs(wanted - scrollY) >= 1) scrollTo(0, wanted);
}

// A picture is fetched as it comes into sight, since many at once would starve the asking.
const inSight = new IntersectionObserver((changes) => {
  for (const { target } of changes.filter((it) => it.isIntersecting || it.intersectionRatio > 0)) {
    if (target.dataset.src && !target.getAttribute("src")) target.src = target.dataset.src;
    if (target.dataset.key) markAsSeen(target);
  }
});

const seenKeys = () => new Set((recall("seen") || "").split(" "));

function markAsSeen(thing) {
  if (seenKeys().has(thing.dataset.key)) return;
  thing.classList.add("fresh");
  remember("seen", `${recall("seen")} ${thing.dataset.key}`);
  pointToNews();
}

// A dot marks each section with something that has not been in sight. At a first visit, nothing is new.
function pointToNews() {
  if (!byId("news")) return;
  const news = byId("news").dataset;
  const keysOf = (tab) => (news[tab.hash.slice(1)] || "").split(" ").filter(Boolean);
  if (!recall("seen")) remember("seen", [].concat("-", ...tabs.map(keysOf)).join(" "));
  const seen = seenKeys();
  for (const tab of tabs) tab.classList.toggle("new", keysOf(tab).some((key) => !seen.has(key)));
  const isRolling = news.rolling.split(" ").includes(recall("kid") || "nobody");
  byId("rolling").hidden = !isRolling || ["kid", "table"].includes(section.part);
}

function applyChoices() {
  root.dataset.theme = recall("theme") || "";
  const language = recall("language");
  const isUntried = !location.search.includes("lang=");
  if (language && language !== root.lang && isUntried) switchTo(language);
  layOut();
}

function switchTo(language) {
  remember("language", language);
  location.replace(`?lang=${language}${location.hash}`);
}

function zoomBy(factor) {
  remember("zoom", Math.min(Math.max((recall("zoom") || 1) * factor, 0.6), 1.8).toFixed(2));
  layOut();
}

function wake() {
  heardAt = Date.now();
  ask();
}

byId("language").addEventListener("click", (event) => switchTo(event.target.lang));
byId("smaller").addEventListener("click", () => zoomBy(1 / ZOOM_STEP));
byId("larger").addEventListener("click", () => zoomBy(ZOOM_STEP));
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
addEventListener("scroll", rememberThePlace);
addEventListener("resize", makeRoomForTheDock);
addEventListener("resize", layOut);
addEventListener("pageshow", wake);
document.addEventListener("visibilitychange", wake);
history.scrollRestoration = "manual";
applyChoices();
go();
