/** @param {Saved} _saved @param {string} _kind */
export function download(_saved, _kind) {}
