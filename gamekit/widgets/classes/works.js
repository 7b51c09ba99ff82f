// What the class's state says of a hand-in. Nothing here touches the page.

export const CARDS_AT_ONCE = 30;
export const latest = (work) => work.versions.at(-1);
/** Whether the server may run it, as bots and pictures need. */
export const runnable = (work, version = latest(work)) =>
  ["variant", "level"].includes(work.kind) || (work.kind === "code" && version.approved);
export const playable = (work, version = latest(work)) => Boolean(work.walled) || runnable(work, version);
export const byline = (work, version = latest(work)) => version.authors.join(", ") || "A classmate";
export const critiquesOfLatest = (app, work) =>
  critiquesOf(app, work).filter((critique) => critique.version === latest(work).number);
export const taskOf = (app, version) => app.state.assignments.find((task) => task.id === version.assignment);

/** A Map from each key that `keysOf` gives to the things that have it. */
export function grouped(things, keysOf) {
  const groups = new Map();
  for (const thing of things)
    for (const key of keysOf(thing)) (groups.get(key) ?? groups.set(key, []).get(key)).push(thing);
  return groups;
}

export const critiqued = (app, work) => critiquesOfLatest(app, work).some((critique) => critique.mine);

/**
 * In the order that they were first shared out, so that not everyone starts on the same one, and with
 * those that are done last. The sharing is worked out afresh as others act, which must move no card.
 */
export function toCritique(app) {
  const { works, given } = app.state;
  app.firstGiven = [...new Set([...(app.firstGiven ?? []), ...given])];
  const theirs = app.firstGiven.flatMap((id) => works.filter((work) => work.id === id && given.includes(id)));
  return theirs.sort((a, b) => critiqued(app, a) - critiqued(app, b));
}

const byWork = new WeakMap();

export function critiquesOf({ state: { critiques } }, work) {
  if (!byWork.has(critiques))
    byWork.set(
      critiques,
      grouped(critiques, (critique) => [critique.hand_in]),
    );
  return byWork.get(critiques).get(work.id) ?? [];
}

/** A term has hundreds, so only the first show. `last` stays among them when news pushes it down. */
export const firstWorks = (works, last) =>
  works.slice(0, Math.max(CARDS_AT_ONCE, works.findIndex(({ id }) => id === last) + 1));

/** The ids of what others have said, for the tab that shows it. */
export function heardIn({ critiques, notes }, tab) {
  const said = {
    mine: [...critiques.filter(({ mine }) => !mine).flatMap((critique) => [critique, ...critique.replies]), ...notes],
    classmates: critiques.filter(({ mine }) => mine).flatMap((critique) => critique.replies),
  };
  return (said[tab] ?? []).filter(({ mine }) => !mine).map(({ id }) => id);
}
