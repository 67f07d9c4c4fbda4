"use strict";
const each = (selector, visit) => document.querySelectorAll(selector).forEach(visit);

// Cookies go to every port of a host; this storage belongs to one origin. A
// session is bound to the proof at sign-in, and every form must repeat it.
function proof() {
  localStorage.proof ||= Array.from(crypto.getRandomValues(new Uint8Array(32)), (byte) => byte.toString(16).padStart(2, "0")).join("");
  return localStorage.proof;
}

// A button for what cannot be undone asks first. In its question, # stands for the number of ticked boxes.
// With data-ask-if, it asks only while the form has such an element.
each("button[data-ask]", (button) => {
  button.addEventListener("click", (event) => {
    const dialog = document.querySelector("dialog");
    const ticked = button.form.querySelectorAll("[type=checkbox][name]:checked").length;
    if (button.dataset.askIf && !button.form.querySelector(button.dataset.askIf)) return;
    if (!button.form.checkValidity() || (button.dataset.ask.includes("#") && !ticked)) return;
    event.preventDefault();
    dialog.querySelector("p").textContent = button.dataset.ask.replace("#", ticked);
    const yes = dialog.querySelector("[value=yes]");
    yes.textContent = button.textContent;
    yes.onclick = () => (dialog.close(), button.form.requestSubmit(button));
    dialog.showModal();
  });
});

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

// A new link that is pasted over a dead one changes only the fragment, which loads nothing by itself.
addEventListener("hashchange", () => {
  if (/^#[a-z]+_(link|inv)_/.test(location.hash)) location.replace(`${location.pathname}?${Date.now()}${location.hash}`);
});

each("[data-copy]", (button) => {
  button.addEventListener("click", async () => {
    const source = button.parentElement.querySelector("pre");
    getSelection().selectAllChildren(source);
    await navigator.clipboard.writeText(source.textContent);
    button.textContent = button.dataset.copy;
  });
});

// Only the bar scrolls, so that the page stays where a link's fragment or a reload puts it.
each("nav [aria-current]", (link) => {
  const box = link.getBoundingClientRect();
  link.parentElement.scrollLeft += box.x + (box.width - innerWidth) / 2;
});

// A picker offers the newest records, and finds the others as the person types.
each("[data-search]", (input) => {
  const select = input.nextElementSibling;
  let pause, latest;
  const find = async () => {
    const query = (latest = input.value);
    const answer = await fetch(input.dataset.search + "&query=" + encodeURIComponent(query));
    if (!answer.ok || query !== latest) return;
    const found = (await answer.json()).map((option) => new Option(option.label, option.value));
    const chosen = select.selectedOptions[0];
    const kept = chosen?.value && !found.some((option) => option.value === chosen.value) ? [chosen] : [];
    select.replaceChildren(new Option("—", ""), ...found, ...kept);
    select.value = query && found.length ? found[0].value : (chosen?.value ?? "");
  };
  input.addEventListener("input", () => (clearTimeout(pause), (pause = setTimeout(find, 200))));
  input.addEventListener("keydown", (event) => event.key === "Enter" && event.preventDefault());
});

// The answer to a form takes the address of a page, so that a reload sends nothing again.
const answered = [...document.querySelectorAll("[data-address]")].pop();
if (answered) history.replaceState(null, "", answered.dataset.address);

// What was typed is kept until the next page shows that it arrived. An ended
// session, a failure or a lost connection brings the person back to it.
const typedIn = (form) => [...form.elements].filter((field) =>
  field.name && field.matches("[data-kept], textarea, select, input:not([type=hidden], [type=password], [type=file])"));
const isTick = (field) => field.matches("[type=checkbox], [type=radio]");
const main = document.querySelector("[data-restored]");
const typed = JSON.parse(localStorage.typed || "null");
if (typed && document.querySelector("[data-interrupted]")) {
  localStorage.typed = JSON.stringify({ ...typed, interrupted: true });
} else if (typed && main) {
  const form = [...document.forms].find((form) => form.getAttribute("action") === typed.action);
  const cameBack = typed.interrupted || performance.getEntriesByType("navigation")[0]?.type === "back_forward";
  if (form && cameBack && !answered && typed.until > Date.now()) restore(form, typed.fields);
  if (form || !typed.interrupted || typed.until < Date.now()) localStorage.removeItem("typed");
}

function restore(form, fields) {
  for (const field of typedIn(form)) {
    const was = fields.find((other) => other.name === field.name && (!isTick(field) || other.value === field.value));
    if (!was) continue;
    if (field.options && ![...field.options].some((option) => option.value === was.value)) field.add(new Option(was.label, was.value));
    if (isTick(field)) field.checked = was.checked;
    else field.value = was.value;
  }
  form.before(Object.assign(document.createElement("p"), { className: "note", role: "status", textContent: main.dataset.restored }));
}

each("[data-restored] form[method=post]", (form) => form.addEventListener("submit", () => {
  const fields = typedIn(form).map(({ name, value, checked, selectedOptions }) => ({ name, value, checked, label: selectedOptions?.[0]?.text }));
  if (fields.length) localStorage.typed = JSON.stringify({ action: form.getAttribute("action"), fields, until: Date.now() + 60 * 60 * 1000 });
}));
each("form[action='/app/sign-out']", (form) => form.addEventListener("submit", () => localStorage.removeItem("typed")));

document.querySelector("[aria-invalid]")?.focus();

each("[data-tick]", (button) => button.addEventListener("click", () => {
  const boxes = [...button.closest(button.dataset.tick).querySelectorAll("[type=checkbox]")];
  const all = boxes.every((box) => box.checked);
  boxes.forEach((box) => (box.checked = !all));
}));

// A version counts as seen once its page has been on the screen.
each("[data-beacon]", (form) => {
  const report = () => {
    if (document.hidden || document.prerendering) return;
    document.removeEventListener("visibilitychange", report);
    fetch(form.action, { method: "POST", body: new URLSearchParams(new FormData(form)), keepalive: true });
  };
  document.addEventListener("visibilitychange", report);
  report();
});
