// Gives each example a Copy button, and lets the keyboard scroll whatever is too wide.

for (const wide of document.querySelectorAll("pre, table")) wide.tabIndex = 0;

for (const example of document.querySelectorAll(".code")) {
  const button = example.appendChild(document.createElement("button"));
  button.textContent = "Copy";
  button.onclick = () => {
    // A class server on plain HTTP has no navigator.clipboard.
    getSelection().selectAllChildren(example.querySelector("code"));
    if (!document.execCommand("copy")) return;
    getSelection().removeAllRanges();
    button.textContent = "Copied";
    setTimeout(() => button.replaceChildren("Copy"), 1500);
  };
}
