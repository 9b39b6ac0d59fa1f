// An iPhone's installed app shows a downloaded file over itself, with no way back. There, a
// download goes to the share sheet instead. Every page loads this, with its labels on the tag.

const FILE_LINK = /(\.(csv|json|pdf|png|txt|xlsx)|\/scorebook\/backup)$/;
const FILE_FORM = /\/blank-sheet$/;
const labels = document.getElementById("download-script")?.dataset ?? {};

/** @typedef {HTMLAnchorElement | HTMLButtonElement} Control */
/** @type {{control: Control, label: Node[], file?: File} | undefined} */
let retry;
let isBusy = false;

/** @param {Element | null} control @returns {control is Control} */
function givesAFile(control) {
  if (control instanceof HTMLAnchorElement) return FILE_LINK.test(control.pathname);
  return control instanceof HTMLButtonElement && FILE_FORM.test(control.formAction);
}

/** @param {Control} control */
function request(control) {
  if (control instanceof HTMLAnchorElement) return fetch(control.href);
  return fetch(control.formAction, {
    method: "POST",
    body: new FormData(control.form ?? undefined),
  });
}

// Nothing, if the server answered with a page.
/** @param {Response} reply */
async function fileIn(reply) {
  const header = reply.headers.get("Content-Disposition") ?? "";
  const name = header.match(/filename\*=UTF-8''(.+)/) ?? header.match(/filename="?([^";]+)/);
  if (!name) return undefined;
  const [type] = (reply.headers.get("Content-Type") ?? "").split(";");
  return new File([await reply.blob()], decodeURIComponent(name[1]), { type });
}

function forgetRetry() {
  retry?.control.replaceChildren(...retry.label);
  retry = undefined;
}

/** @param {Control} control */
async function share(control) {
  let file = retry?.control === control ? retry.file : undefined;
  forgetRetry();
  try {
    file ??= await fileIn(await request(control));
    if (file) await navigator.share({ files: [file] });
    else control.click(); // The browser shows the page that says why there is no file.
  } catch (error) {
    if (error instanceof DOMException && error.name === "AbortError") return;
    // The share sheet opens only soon after a tap, so a slow file needs a second one.
    retry = { control, label: [...control.childNodes], file };
    control.textContent = (file ? labels.ready : labels.failed) ?? "";
  }
}

/** @param {MouseEvent} event */
async function onClick(event) {
  const control = event.target instanceof Element ? event.target.closest("a, [formaction]") : null;
  if (!event.isTrusted || !givesAFile(control)) return;
  if (!navigator.share) {
    // Plain http has no share sheet. A window of its own can at least be closed.
    return control.setAttribute(control.matches("a") ? "target" : "formtarget", "_blank");
  }
  event.preventDefault();
  if (isBusy) return;
  isBusy = true;
  await share(control);
  isBusy = false;
}

if ("standalone" in navigator && navigator.standalone) {
  addEventListener("click", onClick);
  addEventListener("input", forgetRetry);
}
