// Makes the server's New game smoother: the preview follows the choices, and seats can be moved.

import { takeOver } from "./phone.js";
import { Preview } from "./screens/preview.js";
import { arrangeSeats, fieldsOf } from "./screens/seats.js";

const CARRIED = ["player", "first_dealer", "preset", "cards"];

const form = /** @type {HTMLFormElement} */ (document.forms.namedItem("new-game"));

const preview = new Preview(form);

arrangeSeats(form, (pause) => preview.refreshAfter(pause));

// If the connection went while the names were typed, they are carried to the phone's own New game.
form.addEventListener("submit", (event) => {
  if (event.submitter?.id !== "start" || (navigator.onLine && !preview.isServerAway)) return;
  event.preventDefault();
  const carried = [...fieldsOf(form)].filter(([name]) => CARRIED.includes(name));
  history.replaceState(null, "", `?${new URLSearchParams(carried)}`);
  takeOver(true).catch(() => form.submit());
});
