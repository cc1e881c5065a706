// This browser's storage, which may be full or turned off. Each name holds its owner's number.

const VISITORS = /^cairn:(draft::.+:|editor::|input::)/;

function attempt(action) {
  try {
    return action();
  } catch {
    return null;
  }
}

// `set` says whether it worked.
function shelf(storage) {
  return {
    names: (prefix) => attempt(() => Object.keys(storage()).filter((name) => name.startsWith(prefix))) ?? [],
    get: (name) => attempt(() => JSON.parse(storage().getItem(name))),
    set: (name, value) => attempt(() => storage().setItem(name, JSON.stringify(value))) !== null,
    remove: (name) => attempt(() => storage().removeItem(name)),
  };
}

export const inBrowser = shelf(() => localStorage);
export const inTab = shelf(() => sessionStorage);

const memory = new Map();
export const inPage = {
  names: (prefix) => [...memory.keys()].filter((name) => name.startsWith(prefix)),
  get: (name) => memory.get(name),
  set: (name, value) => Boolean(memory.set(name, value)),
  remove: (name) => memory.delete(name),
};

// What was typed in this tab before signing in, on any problem, is no longer any visitor's to see.
function adoptVisitorsWork(user) {
  for (const name of inTab.names("cairn:").filter((each) => VISITORS.test(each))) {
    const [own, value] = [name.replace("::", `:${user}:`), inTab.get(name)];
    const isLasting = name.startsWith("cairn:draft:") && inBrowser.set(own, value);
    // First, so that there is room.
    inTab.remove(name);
    if (!isLasting && !inTab.set(own, value)) inPage.set(own, value);
  }
}

if (document.body.dataset.user) adoptVisitorsWork(document.body.dataset.user);
