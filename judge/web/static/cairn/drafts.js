// Keeps what is in the editor, for each user and problem, in this browser.

export function draftsFor({ problem, user }) {
  const key = `cairn:draft:${user}:${problem}`;
  const anonymousKey = `cairn:draft::${problem}`;
  // On a shared computer, what a visitor typed must not greet the next one.
  const storage = () => (user ? localStorage : sessionStorage);

  return {
    load() {
      try {
        const beforeSignIn = user && sessionStorage.getItem(anonymousKey);
        if (beforeSignIn) {
          localStorage.setItem(key, beforeSignIn);
          sessionStorage.removeItem(anonymousKey);
        }
        return JSON.parse(storage().getItem(key));
      } catch {
        return null;
      }
    },
    save(draft) {
      try {
        if (draft.source.trim()) storage().setItem(key, JSON.stringify(draft));
        else storage().removeItem(key);
      } catch {
        // Storage is full or turned off. The editor still has the text.
      }
    },
  };
}
