// Sends her steps to the engine, one at a time, and shows each reply.
import { download } from "./leaving.js";
import { paint } from "./painting.js";

const app = /** @type {HTMLElement} */ (document.getElementById("app"));
const said = /** @type {HTMLElement} */ (document.getElementById("said"));
const page = document.documentElement;

/** @type {Step[]} */
const waiting = [];
/** @type {Engine} */
let engine;
let [busy, awake, cancelled] = [false, false, false];
let [shownPlace, shownHtml, saidTimer] = ["start", "", 0];

const currentPlace = () => location.hash.slice(1) || "start";

/** @param {Engine} given */
export function begin(given) {
  engine = given;
  const wanted = history.state?.lang || document.body.dataset.lang || navigator.language;
  page.lang = wanted.startsWith("es") ? "es" : "en";
  showFirstScreen();
  send({});
}

function showFirstScreen() {
  paint(app, document.getElementById(`first-${page.lang}`)?.innerHTML ?? "");
  page.toggleAttribute("data-waking", currentPlace() !== "start");
}

/** @param {string} lang */
export function switchLanguage(lang) {
  page.lang = lang;
  history.replaceState({ lang }, "");
  if (!awake) showFirstScreen();
  send({});
}

/** @param {Step} step @param {boolean} [live] it makes a waiting step of its kind needless */
export function send(step, live = false) {
  const last = waiting.at(-1);
  if (last && (!last.do || (live && last.do === step.do))) waiting.pop();
  waiting.push(step);
  if (!busy) work();
  else if (!awake) page.dataset.busy = "starting";
}

async function work() {
  busy = true;
  for (let step = waiting.shift(); step; step = waiting.shift()) {
    if (awake) page.dataset.busy = step.files?.length ? "reading" : "working";
    else if (currentPlace() !== "start") page.dataset.busy = "starting";
    app.setAttribute("aria-busy", "true");
    const from = currentPlace();
    const reply = await engine.answer({ ...step, place: from, lang: page.lang });
    if (reply.html) show(reply, from);
    else if (awake) paint(app, shownHtml); // her controls go back to what is in force
    if (reply.trouble && !cancelled) showTrouble(reply.trouble);
    cancelled = false;
  }
  delete page.dataset.busy;
  app.setAttribute("aria-busy", "false");
  busy = false;
}

export function cancel() {
  waiting.length = 0;
  cancelled = true;
  engine.cancel();
  history.replaceState({ lang: page.lang }, "", `#${shownPlace}`);
  page.removeAttribute("data-waking");
}

export function quit() {
  engine.quit?.();
  showTrouble("closed");
}

/** @param {Reply} reply @param {string} from */
function show({ html = "", place = "", download: file, say: words, focus }, from) {
  awake = true;
  if (file) download(file);
  if (words) say(words);
  // She may have gone elsewhere meanwhile. And a screen that a waiting step outdates would undo her typing.
  if (from !== currentPlace()) return;
  if (place !== from) history.pushState(null, "", `#${place}`);
  history.replaceState({ lang: page.lang }, "");
  if (waiting.length && focus !== "alert") return;
  const [moved, hadFocus] = [place !== shownPlace, app.contains(document.activeElement)];
  const otherScreen = place.split("?")[0] !== shownPlace.split("?")[0];
  if (otherScreen && !words) said.replaceChildren();
  [shownPlace, shownHtml] = [place, html];
  paint(app, html);
  page.removeAttribute("data-waking");
  const title = app.querySelector("h1");
  document.title = `${title?.textContent} · xlkappa`;
  const [wanted, lostFocus] = [
    document.getElementById(focus ?? ""),
    hadFocus && !app.contains(document.activeElement),
  ];
  if (otherScreen || (moved && focus === undefined)) scrollTo(0, 0);
  if (wanted) wanted.focus();
  else if (lostFocus || (moved && focus === undefined)) title?.focus({ preventScroll: true });
}

/** @param {string} words */
export function say(words) {
  said.textContent = words;
  clearTimeout(saidTimer);
  const timeToRead = Math.max(4000, 70 * words.length);
  saidTimer = setTimeout(() => said.replaceChildren(), timeToRead);
}

/** @param {string} name */
export function showTrouble(name) {
  page.removeAttribute("data-waking");
  const notice = /** @type {HTMLElement} */ (app.querySelector(`[data-trouble="${name}"]`));
  notice.hidden = false;
  if (name !== "unsaved") notice.focus();
}
