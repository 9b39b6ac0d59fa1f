// What stands in for a page that only the server has, while it can't be reached.

import { root } from "../sync/site.js";
import "../templates/others.js";

/** @param {import("./router.js").Visit} visit */
export function draw({ path, saved }) {
  return {
    template: "phone/needs_server.html",
    values: { wanted: root + path, game: saved && `${root}/games/${saved.address}` },
  };
}
