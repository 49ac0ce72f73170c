// Draws one message. Text only ever goes in through textContent, so none of it can become markup.

function element(tag, className = "", text = "") {
  return Object.assign(document.createElement(tag), { className, textContent: text });
}

// Buttons are updated in place: one that was replaced between a finger's down and up would lose the tap.
function updateChildren(parent, items, tagOf, update) {
  items.forEach((item, index) => {
    let child = parent.children[index];
    if (child?.localName !== tagOf(item)) {
      const fresh = element(tagOf(item));
      child ? child.replaceWith(fresh) : parent.append(fresh);
      child = fresh;
    }
    update(child, item);
  });
  while (parent.children.length > items.length) parent.lastChild.remove();
}

function updateRow(node, row) {
  if (row.options) {
    const prompt = Object.assign(new Option(row.placeholder, "", true, true), { hidden: true });
    node.replaceChildren(prompt, ...row.options.map((option) => new Option(option.label, option.data)));
    node.ariaLabel = row.placeholder;
    return;
  }
  node.className = "row";
  updateChildren(node, row, () => "button", (button, { label, data, tone }) => {
    Object.assign(button, { textContent: label, value: data, className: tone });
    button.classList.toggle("piece", /^[\p{Extended_Pictographic}•]\ufe0f?$/u.test(label));
  });
}

// A phone draws every emoji equally wide; a desktop's fonts may not, so each cell of a grid gets a box.
const GRID_LINE = /^(?:[\p{Extended_Pictographic}\p{Regional_Indicator}][\ufe0f\u200b]?){3,}(?: \d+)?$/u;
const CELL = /[\p{Extended_Pictographic}\p{Regional_Indicator}]\ufe0f?| \d+/gu;

function cell(glyph) {
  if (glyph.startsWith(" ")) return element("span", "number", glyph);
  if (!/\p{Regional_Indicator}/u.test(glyph)) return element("span", "cell", glyph);
  return element("span", "cell letter", String.fromCharCode(glyph.codePointAt(0) - "🇦".codePointAt(0) + 65));
}

function line(text) {
  if (/^\/\?start=[\w-]+$/.test(text)) return Object.assign(element("a", "line", location.origin + text), { href: text });
  if (!GRID_LINE.test(text)) return element("div", "line", text);
  const node = element("div", "grid");
  node.append(...text.match(CELL).map(cell));
  return node;
}

export function createMessage(message, words) {
  const node = element("article", message.author ? "person" : "bot");
  node.dataset.id = message.id;
  const bubble = element("div", "bubble");
  const reply = Object.assign(element("button", "reply", "↩"), { ariaLabel: words.reply });
  bubble.append(element("div", "name", message.name), element("img"), element("div", "text"), reply);
  if (message.file) {
    const link = element("a", "file", `📄 ${message.file}`);
    bubble.insertBefore(Object.assign(link, { href: `/file/${message.id}` }), bubble.querySelector(".text"));
  }
  node.append(bubble, element("div", "keyboard"));
  if (message.link) {
    const link = element("a", "link", message.link.label);
    node.append(Object.assign(link, { href: message.link.data, target: "_blank" }));
  }
  if (message.secret) node.append(element("div", "secret", `👁 ${words.secret}`));
  return node;
}

export function updateMessage(node, message) {
  const drawn = JSON.stringify(message);
  if (node.drawn === drawn) return;
  node.drawn = drawn;
  const picture = node.querySelector("img");
  picture.hidden = !message.picture;
  if (message.picture) picture.src = message.picture;
  node.querySelector(".text").replaceChildren(...message.text.split("\n").map(line));
  updateChildren(node.querySelector(".keyboard"), message.rows, (row) => (row.options ? "select" : "div"), updateRow);
}
