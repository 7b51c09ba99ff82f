// A folder that was chosen in the browser, on its way to the kernel.

/** A file's name inside the chosen folder, whose own name says nothing of whose the file is. */
export const pathOf = (file) => file.webkitRelativePath.replace(/^[^/]*\//, "") || file.name;

/** Several [path, file] as one file, with the list of `parts` by which the kernel cuts it up. */
export const asOne = (entries) => ({
  file: new File(
    entries.map(([, file]) => file),
    entries[0][0],
  ),
  parts: entries.map(([path, file]) => [path, file.size]),
});

/** A game's notebook or zip, its folder, or both. `wanted` says which of the folder's files could be of use. */
export function gameUpload(file, folder, wanted) {
  const entries = folder.map((inner) => [pathOf(inner), inner]).filter(([path]) => wanted.includes(path));
  if (file && !entries.some(([, inner]) => inner.name === file.name)) entries.push([file.name, file]);
  if (!entries.length)
    throw new Error("That folder has no notebook or Python file. Choose the one that your game is in.");
  const chosen = file ? entries.find(([, inner]) => inner.name === file.name)[0] : "";
  return { ...asOne(entries), chosen };
}
