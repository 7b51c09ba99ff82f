// The entry being written, as data.

import { freshId } from "../../link/link.js";

export function blankDraft() {
  const empty = { title: "", text: "", kind: "", answers: {}, images: [], pins: [] };
  return { format: 1, id: freshId(), editing: false, ...empty };
}

const answered = ({ answers }) => Object.keys(answers).filter((prompt) => answers[prompt].trim());

/** An answer stays in sight when the kind changes, so nothing is saved or dropped unseen. */
export const promptsOf = (draft, template) => [
  ...new Set([...((!draft.editing && template?.prompts) || []), ...answered(draft)]),
];

/** The entry's Markdown: each answer under its prompt, and then the rest. */
export function textOf(draft, template) {
  const asked = promptsOf(draft, template).filter((prompt) => answered(draft).includes(prompt));
  return [...asked.map((prompt) => `## ${prompt}\n${draft.answers[prompt].trim()}`), draft.text].join("\n\n");
}

export const digestsOf = ({ images, pins }) => [
  ...images.map((image) => image[1]),
  ...pins.flatMap((pin) => pin.digests),
];
