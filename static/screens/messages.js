// Messages in the reader's language, which script_messages.py puts in the page.

/** @type {Record<string, string>} */
const messages = JSON.parse(document.getElementById("script-messages")?.textContent ?? "{}");

/** @param {string} key @param {Record<string, string | number>} values */
export function say(key, values = {}) {
  // A page kept from an older version may lack the message. Its taps must still be sent.
  const message = messages[key] ?? "…";
  return message.replace(/\{(\w+)\}/g, (_, name) => String(values[name]));
}
