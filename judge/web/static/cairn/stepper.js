// Moves through a trace without loading the page again. Its texts only ever become text nodes.

function element(tag, ...children) {
  const made = document.createElement(tag);
  made.append(...children);
  return made;
}

function variable({ name, start, middle, end, change }) {
  const value = element("dd", start, element("mark", middle), end, " ", element("small", change));
  const row = element("div", element("dt", name), value);
  row.classList.toggle("changed", Boolean(change));
  return row;
}

// Unlike scrollIntoView, this leaves the page itself where it is.
function reveal(box, inner) {
  const [outside, inside] = [box.getBoundingClientRect(), inner.getBoundingClientRect()];
  if (inside.bottom > outside.bottom - 8 || inside.bottom < outside.top + 24) {
    box.scrollTop += inside.bottom - outside.top - outside.height / 2;
  }
}

function showStream(box, characters, [before, after]) {
  const bounds = [0, before, after, characters.length];
  [...box.children].forEach((piece, at) => {
    piece.textContent = characters.slice(bounds[at], bounds[at + 1]).join("");
  });
  reveal(box, box.children[after > before ? 1 : 0]);
}

function start(root, film) {
  const part = (name) => root.querySelector(`[data-part="${name}"]`);
  const slider = root.querySelector("input[type=range]");
  const lines = [...root.querySelectorAll(".line")];
  // The server counts characters, where a string's indexes count UTF-16 units.
  const [input, output] = [[...film.input], [...film.output]];
  const count = film.scenes.length;
  let number = slider.valueAsNumber;
  let addressTimer;

  const within = (wanted) => Math.min(Math.max(wanted, 1), count);
  const target = (move) => within({ first: 1, back: number - 1, next: number + 1, last: count }[move]);

  function showSource(scene) {
    lines.forEach((line, at) => {
      const isCurrent = at + 1 === scene.line;
      line.classList.toggle("ran", at + 1 === scene.ran_line);
      line.classList.toggle("blamed", isCurrent && scene.is_failure);
      if (isCurrent) line.setAttribute("aria-current", "step");
      else line.removeAttribute("aria-current");
    });
    if (lines[scene.line - 1]) reveal(part("source"), lines[scene.line - 1]);
  }

  function show() {
    const scene = film.scenes[number - 1];
    slider.value = part("number").textContent = number;
    part("caption").textContent = scene.caption;
    part("caption").classList.toggle("failed", scene.is_failure);
    part("call").hidden = !scene.title;
    part("title").textContent = scene.title;
    part("callers").replaceChildren(...scene.callers.map((at) => element("li", film.places[at])));
    for (const group of ["own", "shared"]) {
      part(group).replaceChildren(...scene[group].map((at) => variable(film.rows[at])));
    }
    showSource(scene);
    showStream(part("input"), input, scene.read);
    showStream(part("output"), output, scene.printed);
    for (const link of root.querySelectorAll("[data-move]")) {
      link.search = `?step=${target(link.dataset.move)}`;
      link.setAttribute("aria-disabled", target(link.dataset.move) === number);
    }
  }

  function go(wanted) {
    number = within(wanted);
    show();
    // Browsers refuse to change the address as often as a held key repeats.
    clearTimeout(addressTimer);
    addressTimer = setTimeout(() => history.replaceState(null, "", `?step=${number}`), 200);
  }

  slider.addEventListener("input", () => go(slider.valueAsNumber));

  document.addEventListener("click", (event) => {
    const link = event.target.closest("a[data-move], a[data-step]");
    if (!link || event.ctrlKey || event.metaKey || event.shiftKey) return;
    event.preventDefault();
    if (link.dataset.move) return go(target(link.dataset.move));
    go(Number(link.dataset.step));
    root.scrollIntoView();
    slider.focus({ preventScroll: true });
  });

  document.addEventListener("keydown", (event) => {
    const move = { ArrowLeft: "back", ArrowRight: "next" }[event.key];
    if (!move || event.altKey || event.ctrlKey || event.metaKey || event.shiftKey) return;
    const focused = event.target;
    const scrollsSideways = focused.matches("[tabindex]") && focused.scrollWidth > focused.clientWidth;
    if (scrollsSideways || focused.matches("input, textarea, select")) return;
    event.preventDefault();
    go(target(move));
  });

  part("keys").hidden = false;
  show();
}

const root = document.getElementById("stepper");
if (root) start(root, JSON.parse(document.getElementById("stepper-film").textContent));
