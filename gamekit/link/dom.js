// The one way to build a page's elements.

/** @returns {any} */
function fill(element, properties, children) {
  for (const [name, value] of Object.entries(properties)) {
    if (name.startsWith("on")) element[name] = value;
    else element.setAttribute(name, value);
  }
  element.append(...children.flat().filter(Boolean));
  return element;
}

/** An element. Strings among its children are text, never HTML. */
export const make = (tag, properties = {}, ...children) => fill(document.createElement(tag), properties, children);

export const makeSvg = (tag, properties = {}, ...children) =>
  fill(document.createElementNS("http://www.w3.org/2000/svg", tag), properties, children);

export function button(text, onclick, properties = {}) {
  return make("button", { type: "button", onclick, ...properties }, text);
}

export function filePicker(properties, take) {
  const input = make("input", { type: "file", hidden: "", ...properties });
  input.onchange = () => {
    const files = [...input.files];
    input.value = "";
    take(files);
  };
  return input;
}

/** A few words beside a button, which screen readers read out, and the function that writes them. */
export function statusLine() {
  const line = make("span", { role: "status" });
  const say = (words, bad = false) => {
    line.textContent = words && ` ${words}`;
    line.className = bad ? "gk-problem" : "gk-muted";
  };
  return [line, say];
}

export function notSaved(why) {
  const reason = why.replace(/^Not saved: /, "");
  return `Not saved: ${reason[0].toLowerCase()}${reason.slice(1)}`;
}
