// Reading the totals aloud and a short buzz, where the browser can and this phone has asked.

import { browserStorage } from "../sync/site.js";
import { all, one } from "./screen.js";

/** @type {Record<string, boolean>} */
const IS_POSSIBLE = { aloud: "speechSynthesis" in window, buzz: "vibrate" in navigator };

/** @param {string} setting */
const isOn = (setting) => IS_POSSIBLE[setting] && browserStorage()?.getItem(`setting ${setting}`) === "on";

function readTotals() {
  const speech = new SpeechSynthesisUtterance(one("[data-aloud]")?.dataset.aloud);
  speech.lang = document.documentElement.lang;
  speechSynthesis.cancel();
  speechSynthesis.speak(speech);
}

/** @param {boolean} endsAHand */
export function answerTap(endsAHand) {
  if (isOn("buzz")) navigator.vibrate(endsAHand ? [20, 60, 20] : 15);
  if (endsAHand && isOn("aloud")) readTotals();
}

function showSettings() {
  for (const box of all("[data-setting]")) {
    const setting = box.dataset.setting ?? "";
    box.toggleAttribute("checked", isOn(setting));
    box.parentElement?.toggleAttribute("hidden", !IS_POSSIBLE[setting]);
  }
  one("[data-aloud]")?.toggleAttribute("hidden", !IS_POSSIBLE.aloud);
}

addEventListener("shown", showSettings);
addEventListener("click", ({ target }) => target instanceof Element && target.closest("[data-aloud]") && readTotals());
addEventListener("change", ({ target }) => {
  if (!(target instanceof HTMLInputElement && target.dataset.setting)) return;
  browserStorage()?.setItem(`setting ${target.dataset.setting}`, target.checked ? "on" : "off");
});
showSettings();
