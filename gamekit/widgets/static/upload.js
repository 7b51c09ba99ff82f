// A button that sends a file to the kernel.

function render({ model, el }) {
  const link = connect(model);
  const [message, say] = statusLine();
  const picker = filePicker({ accept: model.get("accept") }, async ([file]) => {
    if (!file) return;
    try {
      await link.give("take", file, {}, say);
      say("");
    } catch (error) {
      say(sentence(error), true);
      if (!error.silent) link.ask("report", { problem: sentence(error) }).then(() => say(""), () => {});
    }
  });
  el.append(button(model.get("text"), () => picker.click(), { class: "gk-button" }), picker, message);
  return link.hangUp;
}

export default { render };
