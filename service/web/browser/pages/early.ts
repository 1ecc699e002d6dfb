// Runs before any module, so that a script which fails, or never loads, is called what it is.

function showFault(words: string) {
  const show = () => {
    const fault = document.getElementById("fault");
    if (!fault) return;
    fault.textContent = `This page has a fault, and may be out of date. Try reloading it. (${words})`;
    fault.hidden = false;
  };
  if (document.getElementById("fault")) show();
  else addEventListener("DOMContentLoaded", show);
}

addEventListener(
  "error",
  (event: Event) => {
    if (event instanceof ErrorEvent) showFault(event.message);
    else if (event.target instanceof HTMLScriptElement) showFault("A script could not be loaded");
  },
  { capture: true },
);
addEventListener("unhandledrejection", (event) => showFault(event.reason?.message ?? event.reason));

// The theme is set before the first paint. This device's own choice beats its system's.
const prefersDark = matchMedia("(prefers-color-scheme: dark)");

function chosenTheme() {
  try {
    return localStorage.getItem("theme");
  } catch {
    return null;
  }
}

function followTheme() {
  document.documentElement.dataset.theme = chosenTheme() ?? (prefersDark.matches ? "dark" : "light");
}

followTheme();
prefersDark.onchange = followTheme;
addEventListener("click", ({ target }) => {
  if (!(target instanceof Element && target.closest("button.theme"))) return;
  const page = document.documentElement.dataset;
  page.theme = page.theme === "dark" ? "light" : "dark";
  localStorage.setItem("theme", page.theme);
});
