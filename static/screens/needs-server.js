// What stands in for a page that only the server has, while it can't be reached.

import { isStatic, root, storage } from "../sync/site.js";
import "../templates/others.js";
import { go } from "./router.js";

/** @param {import("./router.js").Visit} visit */
export function draw({ path, query, saved }) {
  const values = {
    is_static: isStatic,
    // Asked for again, a slow server gets all the time that it takes.
    wanted: `${root}${path}?${new URLSearchParams({ ...Object.fromEntries(query), patient: "" })}`,
    game: saved && `${root}/games/${saved.address}`,
    may_delete: isStatic && saved && path.endsWith("/details"),
  };
  return { template: "phone/needs_server.html", values };
}

/** With no server, a game can be deleted only here. @param {import("./router.js").Visit} visit */
export function submit({ saved }) {
  if (saved) storage.remove(saved.address);
  go("/", { replace: true });
  return true;
}
