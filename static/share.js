// Sends a link through the phone's share sheet, or else copies it, where the browser allows.

for (const button of document.querySelectorAll("[data-share]")) {
  const box = button.parentElement.querySelector("input");
  box.addEventListener("focus", () => box.select());
  if (navigator.share) {
    button.addEventListener("click", () => navigator.share({ url: box.value }).catch(() => {}));
  } else if (navigator.clipboard) {
    button.textContent = "Copy the link";
    button.addEventListener("click", async () => {
      await navigator.clipboard.writeText(box.value);
      button.textContent = "Copied";
    });
  }
  button.hidden = !navigator.share && !navigator.clipboard;
}
