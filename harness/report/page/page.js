"use strict";

function stepThrough(board, route) {
  const find = (selector) => board.querySelector(selector);
  const slider = find("input"), view = find(".view"), play = find("[data-go=play]");
  const last = route.rows.length - 1;
  let at = 0, timer = 0;

  // Each stretch between two cells is drawn once, however often it is walked, so a long route stays quick.
  const centre = (step) => `${(route.columns[step] + 0.5) * route.cell} ${(route.rows[step] + 0.5) * route.cell}`;
  const firstWalked = new Map();
  for (let step = 1; step <= last; step++) {
    const stretch = "M" + [centre(step - 1), centre(step)].sort().join("L");
    if (!firstWalked.has(stretch)) firstWalked.set(stretch, step);
  }
  const stretches = [...firstWalked];
  const trail = (step) => stretches.filter(([, first]) => first <= step).map(([stretch]) => stretch).join("");
  find(".ahead").setAttribute("d", trail(last));

  function show(step) {
    at = Math.max(0, Math.min(last, step));
    const row = route.rows[at], column = route.columns[at];
    const [minute, state, event] = find("output").children;
    minute.textContent = `Minute ${route.minutes[at].toLocaleString("en")} of ${route.minutes[last].toLocaleString("en")}`;
    state.textContent = [`row ${row + 1}, column ${column + 1}`, route.phrases[route.states[at]]].filter(Boolean).join(" · ");
    event.textContent = route.phrases[route.events[at]];
    slider.value = at;
    find(".behind").setAttribute("d", trail(at));
    const gone = route.usedUp.filter((step) => step <= at);
    const draw = (shape) => gone.map((step) => `M${centre(step)}${shape}`).join("");
    find(".used").setAttribute("d", draw("m-9-9h18v18h-18z"));
    find(".crossed").setAttribute("d", draw("m-6-6l12 12m0-12l-12 12"));
    find(".walker").setAttribute("transform", `translate(${column * route.cell} ${row * route.cell})`);
    if (board.classList.contains("zoomed")) {
      const side = view.scrollWidth / board.style.getPropertyValue("--columns");
      view.scrollTo((column + 0.5) * side - view.clientWidth / 2, (row + 0.5) * side - view.clientHeight / 2);
    }
  }

  function pause() {
    clearInterval(timer);
    timer = 0;
    play.textContent = "Play";
  }

  function start() {
    // A route of any length plays in about half a minute at most.
    const interval = Math.max(50, Math.min(450, 30000 / last)), stride = Math.ceil(last / 600);
    if (at === last) show(0);
    play.textContent = "Pause";
    timer = setInterval(() => {
      show(at + stride);
      if (at === last) pause();
    }, interval);
  }

  const targets = {
    first: () => 0,
    last: () => last,
    back: () => at - 1,
    next: () => at + 1,
    event: () => route.events.findIndex((event, step) => step > at && (event || step === last)),
  };

  function go(where) {
    if (where === "play") return timer ? pause() : start();
    pause();
    show(where === "event" && at === last ? last : targets[where]());
  }

  const keys = { ArrowLeft: "back", ArrowRight: "next", Home: "first", End: "last", e: "event", p: "play" };
  board.addEventListener("keydown", (event) => {
    if (!keys[event.key] || event.altKey || event.ctrlKey || event.metaKey) return;
    event.preventDefault();
    go(keys[event.key]);
  });
  board.addEventListener("click", ({ target }) => (target.dataset.go ? go(target.dataset.go) : "zoom" in target.dataset && show(at)));
  slider.addEventListener("input", () => {
    pause();
    show(slider.valueAsNumber);
  });
  show(0);
}

for (const button of document.querySelectorAll("[data-zoom]")) {
  button.addEventListener("click", () => {
    button.setAttribute("aria-pressed", button.closest(".board").classList.toggle("zoomed"));
  });
}

for (const data of document.querySelectorAll(".board script")) {
  stepThrough(data.closest(".board"), JSON.parse(data.textContent));
}

// The text comes from JSON and not from the listing, which is cut short and shows unseen characters as marks.
async function copy(text) {
  if (navigator.clipboard) return navigator.clipboard.writeText(text);
  // A page served over plain HTTP has no navigator.clipboard.
  document.addEventListener("copy", (event) => {
    event.clipboardData.setData("text/plain", text);
    event.preventDefault();
  }, { once: true });
  if (!document.execCommand("copy")) throw new Error("refused");
}

for (const button of document.querySelectorAll("[data-copy]")) {
  button.addEventListener("click", async () => {
    button.textContent = await copy(JSON.parse(button.dataset.copy)).then(() => "Copied", () => "Not allowed");
    setTimeout(() => (button.textContent = "Copy"), 1500);
  });
}

// Where the table of times does not fit, its largest sizes tell most.
for (const table of document.querySelectorAll(".ladder")) table.parentElement.scrollLeft = table.scrollWidth;

// Says whether anything had to be opened.
function unfold(hash) {
  let opened = false;
  const target = document.getElementById(hash.slice(1));
  for (let fold = target?.closest("details"); fold; fold = fold.parentElement.closest("details")) {
    opened ||= !fold.open;
    fold.open = true;
  }
  return opened;
}

// A link to the hash that the page already has fires no hashchange, so clicks are watched too.
const links = [...document.querySelectorAll("a[href^='#']")];
for (const [index, link] of links.entries()) {
  link.addEventListener("click", () => {
    const hash = link.getAttribute("href");
    history.replaceState(hash === location.hash ? null : { index, top: link.getBoundingClientRect().top }, "");
    unfold(hash);
  });
}

// A card that opened above a link has moved it, so Back goes to the link and not to the old offset.
addEventListener("popstate", ({ state }) => {
  if (state) requestAnimationFrame(() => scrollBy(0, links[state.index].getBoundingClientRect().top - state.top));
});

function followHash() {
  if (unfold(location.hash)) document.getElementById(location.hash.slice(1)).scrollIntoView();
}
addEventListener("hashchange", followHash);
followHash();

// A long source opens at its first marked line.
for (const source of document.querySelectorAll(".code pre")) {
  source.scrollTop = (source.querySelector("mark")?.offsetTop ?? 0) - source.clientHeight / 2;
}
