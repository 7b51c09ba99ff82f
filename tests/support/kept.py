"""Looks into the browser's copy of a student's work, which gamekit/link/kept.js writes."""

_READ = """() => new Promise((resolve) => {
    const opening = indexedDB.open("gamekit");
    opening.onupgradeneeded = () => opening.transaction.abort();
    opening.onerror = (event) => { event.preventDefault(); resolve({}); };
    opening.onsuccess = () => {
        const store = opening.result.transaction("kept").objectStore("kept");
        const [keys, texts] = [store.getAllKeys(), store.getAll()];
        texts.onsuccess = () =>
            resolve(Object.fromEntries(keys.result.map((key, at) => [key, texts.result[at]])));
        opening.result.close();
    };
})"""


def kept(page):
    """Every text, by its key."""
    return page.evaluate(_READ)


def until_kept(tab, words):
    """Wait until some key or text has these words."""
    tab.until(lambda: any(words in key + text for key, text in kept(tab.page).items()), words)
