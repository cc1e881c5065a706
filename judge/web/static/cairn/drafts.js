// Keeps unsent work, for each user and problem, in this browser.

// Storage may be full or turned off. The editor still has the text.
export function attempt(action) {
  try {
    return action();
  } catch {
    return null;
  }
}

export function draftsFor({ problem, user }) {
  const key = `cairn:draft:${user}:${problem}`;
  const visitorsKey = `cairn:draft::${problem}`;
  // Each tab keeps its own. A visitor's is kept nowhere else, so it does not greet the next person.
  const storages = attempt(() => (user ? [localStorage, sessionStorage] : [sessionStorage])) ?? [];
  const read = (storage, name) => attempt(() => JSON.parse(storage.getItem(name)));

  return {
    // From the least to the most wanted: any tab's, this tab's, and one typed before signing in.
    load() {
      const found = storages.map((storage) => read(storage, key));
      if (user && storages.length) {
        found.push(read(sessionStorage, visitorsKey));
        sessionStorage.removeItem(visitorsKey);
      }
      return found.filter((draft) => draft?.source.trim());
    },
    save(draft) {
      for (const storage of storages) attempt(() => storage.setItem(key, JSON.stringify(draft)));
    },
    // Once it is submitted, the site has it.
    forget(source) {
      for (const storage of storages) {
        if (read(storage, key)?.source === source) storage.removeItem(key);
      }
    },
  };
}
