// A button that sends a file to the kernel, in pieces that any server lets through.

const PIECE = 500_000;

function render({ model, el }) {
  const button = Object.assign(document.createElement("button"), { className: "gk-button", textContent: model.get("text") });
  const input = Object.assign(document.createElement("input"), { type: "file", hidden: true, accept: model.get("accept") });
  el.append(button, input);
  button.onclick = () => input.click();
  input.onchange = async () => {
    const [file] = input.files;
    if (!file) return;
    const { name, size } = file;
    if (size > model.get("limit")) model.send({ name, too_big: true });
    else {
      const content = await file.arrayBuffer();
      for (let at = 0; at === 0 || at < size; at += PIECE) {
        model.send({ name, at, last: at + PIECE >= size }, undefined, size ? [content.slice(at, at + PIECE)] : []);
      }
    }
    input.value = "";
  };
}

export default { render };
