// Builds elements. A string only ever becomes a text node, so users' text stays text.

/** `h("a.button", { href, onclick }, "Text")`. Null, false and "" children are left out. */
export function h(selector, ...rest) {
  const [tag, ...classes] = selector.split(".");
  const element = document.createElement(tag);
  element.classList.add(...classes);
  const attributes = rest[0]?.constructor === Object ? rest.shift() : {};
  for (const [name, value] of Object.entries(attributes)) {
    if (name.startsWith("on")) element.addEventListener(name.slice(2), value);
    else if (value != null) element.setAttribute(name, value);
  }
  element.append(...rest.flat().filter((child) => child || child === 0));
  return element;
}

/** A handler that runs once at a time. Disabling the control instead would drop its focus. */
export function oneAtATime(handle) {
  return async (event) => {
    event.preventDefault();
    const control = event.currentTarget;
    if (control.ariaBusy) return;
    control.ariaBusy = "true";
    try {
      await handle(event);
    } finally {
      control.ariaBusy = null;
    }
  };
}
