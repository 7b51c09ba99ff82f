// A button that asks the kernel for a file, and saves it.

function render({ model, el }) {
  const button = el.appendChild(document.createElement("button"));
  const problem = el.appendChild(document.createElement("span"));
  button.className = "gk-button";
  button.textContent = model.get("text");
  problem.className = "gk-problem";
  problem.setAttribute("role", "status");
  let asked = false;
  button.onclick = () => { asked = true; model.send({}); };
  model.on("msg:custom", ({ name, error }, buffers) => {
    if (!asked) return;
    asked = false;
    problem.textContent = error ?? "";
    if (error) return;
    const link = document.createElement("a");
    link.href = URL.createObjectURL(new Blob(buffers));
    link.download = name;
    link.click();
    setTimeout(() => URL.revokeObjectURL(link.href), 10000);
  });
}

export default { render };
