// Keeps a watcher's page up to date in a browser that has JavaScript, so ignores <noscript>, but
// can't run watch.js. Written in ES5, and not a module, so that any TV can run it.

(function () {
  var EVERY_MS = 3000;
  var TIMEOUT_MS = 5000;
  var root = document.documentElement;
  // This page, or the same page of the next game once there is one.
  var address = /** @type {HTMLElement} */ (document.getElementById("old-browsers")).getAttribute("data-address") || "";

  // Asking first means that a lost connection never puts an error in place of the page.
  function reloadIfChanged() {
    var screen = document.getElementById("screen");
    if (!screen || root.classList.contains("script")) return;
    var request = new XMLHttpRequest();
    request.open("GET", location.pathname);
    request.timeout = TIMEOUT_MS;
    request.setRequestHeader("If-None-Match", 'W/"' + screen.getAttribute("data-revision") + '"');
    request.onloadend = function () {
      if (request.status === 200 || request.status === 404) location.replace(address);
      else setTimeout(reloadIfChanged, EVERY_MS);
    };
    request.send();
  }

  if (document.querySelector(".watch, .watched")) root.classList.add("scoreboard");
  setTimeout(reloadIfChanged, EVERY_MS);
})();
