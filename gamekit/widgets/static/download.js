// A button that asks the kernel for a file, and saves it.

function render({ model, el }) {
  const link = connect(model);
  const [message, say] = statusLine();
  const save = async () => {
    if (saver.ariaBusy === "true") return;
    saver.ariaBusy = "true";
    say("");
    await link.save("file", {}, say).then(() => say(""), (error) => say(sentence(error), true));
    saver.ariaBusy = "false";
  };
  const saver = button(model.get("text"), save, { class: "gk-button" });
  el.append(saver, message);
  return link.hangUp;
}

export default { render };
