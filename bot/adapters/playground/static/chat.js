// The page: who the visitor is, which chat they see, and what they send.

import { createMessage, updateMessage } from "./message.js";

const TOAST_MILLISECONDS = 3500;
const $ = (id) => document.getElementById(id);

const seat = { player: "fox", chat: "private", ...JSON.parse(sessionStorage.seat ?? "{}"), locale: navigator.language };
let mode, largest, words = {}, events, replyTo, toastTimer, following;
let sending = Promise.resolve();

function listen() {
  sessionStorage.seat = JSON.stringify(seat);
  events?.close();
  $("messages").replaceChildren();
  $("toast").hidden = true;
  setReply(null);
  showChoices();
  events = new EventSource(`/events?${new URLSearchParams(seat)}`);
  events.onmessage = (event) => draw(JSON.parse(event.data));
}

function draw(state) {
  ({ mode, words, largest } = state);
  document.documentElement.lang = state.language.replace("_", "-");
  for (const [value, name] of Object.entries(state.people).slice($("people").children.length - 1)) {
    const textContent = value === state.admin ? `${name}★` : name;
    $("add").before(Object.assign(document.createElement("button"), { value, textContent }));
    if (value === seat.player) $("add").previousElementSibling.scrollIntoView({ block: "nearest", inline: "center" });
  }
  showChoices();
  const list = $("messages");
  const atBottom = list.scrollHeight - list.scrollTop - list.clientHeight < 40;
  const stale = new Map([...list.children].map((node) => [node.dataset.id, node]));
  let added = false;
  for (const message of state.messages) {
    added ||= !stale.has(message.id);
    const node = stale.get(message.id) ?? list.appendChild(createMessage(message, words));
    stale.delete(message.id);
    node.classList.toggle("mine", message.author === seat.player);
    updateMessage(node, message);
  }
  stale.forEach((node) => node.remove());
  $("welcome").hidden = state.messages.length > 0;
  following = added || atBottom;
  if (following) list.scrollTop = list.scrollHeight;
}

function showChoices() {
  const chosen = { ...seat, mode };
  $("phone").className = `${mode} ${seat.chat}`;
  for (const button of document.querySelectorAll(".switch button[value]")) {
    button.ariaPressed = chosen[button.parentElement.dataset.choice] === button.value;
  }
  for (const node of document.querySelectorAll("[data-text]")) node.textContent = words[node.dataset.text] ?? "";
  for (const node of document.querySelectorAll("[data-label]")) node.ariaLabel = words[node.dataset.label];
  $("text").placeholder = words.message ?? "";
}

// One request at a time, so that quick taps arrive in the order that they were made.
function send(path, fields) {
  const body = JSON.stringify({ ...seat, ...fields });
  sending = sending.then(async () => {
    try {
      const response = await fetch(path, { method: "POST", headers: { "Content-Type": "application/json" }, body });
      show(response.ok ? await response.json() : { text: await response.text() });
    } catch {
      show({ text: words.offline });
    }
  });
}

function show({ text, alert, private_start: payload }) {
  if (payload) {
    seat.chat = "private";
    listen();
    say(`/start ${payload}`);
  } else if (alert) {
    $("alert").firstElementChild.textContent = text;
    $("alert").showModal();
  } else if (text) {
    Object.assign($("toast"), { textContent: text, hidden: false });
    clearTimeout(toastTimer);
    toastTimer = setTimeout(() => ($("toast").hidden = true), TOAST_MILLISECONDS);
  }
}

function say(text) {
  send("/say", { text, reply_to: replyTo });
  setReply(null);
}

function setReply(article) {
  replyTo = article?.dataset.id;
  $("replying").hidden = !article;
  if (!article) return;
  $("replying").textContent = `${words.replying} ${article.querySelector(".name").textContent} ✕`;
  $("text").focus();
}

function press(control) {
  send("/press", { message: control.closest("article").dataset.id, data: control.value });
}

document.querySelector("header").onclick = ({ target }) => {
  const choice = target.parentElement.dataset.choice;
  if (target.id === "add") return send("/person", {});
  if (choice === "mode") return send("/mode", { mode: target.value });
  if (!choice) return;
  seat[choice] = target.value;
  listen();
};
$("messages").onclick = ({ target }) => {
  if (target.matches(".reply")) setReply(target.closest("article"));
  if (target.matches(".row button")) press(target);
};
$("messages").onchange = ({ target }) => {
  press(target);
  target.selectedIndex = 0;
};
// A picture has no height until it has loaded, and would push the keyboard out of sight.
$("messages").addEventListener("load", () => following && ($("messages").scrollTop = $("messages").scrollHeight), true);
$("composer").onsubmit = (event) => {
  event.preventDefault();
  if ($("text").value.trim()) say($("text").value.trim());
  $("text").value = "";
};
$("attach").onclick = () => $("file").click();
$("file").onchange = async ({ target }) => {
  const [file] = target.files;
  if (!file) return;
  const bytes = new Uint8Array(await file.slice(0, largest + 1).arrayBuffer());
  const content = btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(""));
  send("/attach", { name: file.name, content, text: $("text").value.trim() || "/review" });
  target.value = $("text").value = "";
};
$("replying").onclick = () => setReply(null);
$("start").onclick = () => say("/start");

// A link leads to the private chat. An invitation's is opened by someone else.
const payload = new URLSearchParams(location.search).get("start");
if (/^[\w-]+$/.test(payload ?? "")) {
  history.replaceState(null, "", "/");
  if (payload.startsWith("join")) seat.player = seat.player === "fox" ? "owl" : "fox";
  show({ private_start: payload });
} else {
  listen();
}
