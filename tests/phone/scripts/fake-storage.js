// A browser's storage, with room for so many characters. As in a browser, its own keys are the items'.

export function fakeStorage(room = Infinity) {
  return Object.create({
    getItem(key) {
      return this[key] ?? null;
    },
    setItem(key, value) {
      if (Object.values({ ...this, [key]: value }).join("").length > room) throw new Error("QuotaExceededError");
      this[key] = value;
    },
    removeItem(key) {
      delete this[key];
    },
  });
}
