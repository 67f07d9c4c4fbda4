"use strict";
const each = (selector, visit) => document.querySelectorAll(selector).forEach(visit);

// Cookies go to every port of a host; this storage belongs to one origin. A
// session is bound to the proof at sign-in, and every form must repeat it.
function proof() {
  localStorage.proof ||= Array.from(crypto.getRandomValues(new Uint8Array(32)), (byte) => byte.toString(16).padStart(2, "0")).join("");
  return localStorage.proof;
}

each("form[method=post]", (form) => {
  form.prepend(Object.assign(document.createElement("input"), { type: "hidden", name: "proof", value: proof() }));
  form.addEventListener("submit", (event) => {
    // A second tap on a slow connection would hide the first one's answer.
    if (form.ariaBusy) return event.preventDefault();
    form.ariaBusy = "true";
    setTimeout(() => (form.ariaBusy = null), 8000);
  });
});
addEventListener("pageshow", () => each("form[aria-busy]", (form) => (form.ariaBusy = null)));

// The one-time link opens in another tab, which then goes where this one was going.
each("[data-come-back]", (form) => {
  localStorage.comeBack = JSON.stringify({ path: form.dataset.comeBack, until: Date.now() + 15 * 60 * 1000 });
});

// A link's secret is in the fragment, which reaches no log and no link preview.
each("[data-ticket]", (form) => {
  const waiting = JSON.parse(localStorage.comeBack || "{}");
  localStorage.removeItem("comeBack");
  if (waiting.until > Date.now()) form.elements.next.value = waiting.path;
  form.elements.ticket.value = location.hash.slice(1);
  history.replaceState(null, "", location.pathname);
  form.submit();
});

each("[data-copy]", (button) => {
  button.addEventListener("click", async () => {
    const source = button.parentElement.querySelector("pre");
    getSelection().selectAllChildren(source);
    await navigator.clipboard.writeText(source.textContent);
    button.textContent = button.dataset.copy;
  });
});

each("nav [aria-current]", (link) => link.scrollIntoView({ block: "nearest", inline: "center" }));
