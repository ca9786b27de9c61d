/** The frame of the page: its tabs and its theme. */
import { byId } from "./dom.js";
import { tell } from "./session.js";

const TABS = ["creature", "editor", "problems", "plugins", "cost"];

export const isShowing = (/** @type {string} */ tab) => !byId(tab).hidden;

/** @param {string} chosen */
export function showTab(chosen) {
  for (const name of TABS) {
    byId(name).hidden = name !== chosen;
    byId(`tab-${name}`).ariaSelected = String(name === chosen);
    byId(`tab-${name}`).tabIndex = name === chosen ? 0 : -1;
  }
  byId("toast").hidden = true;
  document.body.dataset.tab = chosen;
  tell("tab");
}

export function startTabs() {
  TABS.forEach((name, index) => {
    const tab = byId(`tab-${name}`);
    tab.onclick = () => showTab(name);
    tab.onkeydown = ({ key }) => {
      const step = Number(key === "ArrowRight") - Number(key === "ArrowLeft");
      if (step) {
        const next = TABS[(index + step + TABS.length) % TABS.length];
        showTab(next);
        byId(`tab-${next}`).focus();
      }
    };
  });
  showTab(TABS[0]);
}

export function startTheme() {
  const system = matchMedia("(prefers-color-scheme: dark)");
  const root = document.documentElement.dataset;
  function apply() {
    root.theme = localStorage.getItem("theme") ?? (system.matches ? "dark" : "light");
    byId("theme").textContent = root.theme === "dark" ? "Light" : "Dark";
    tell("theme");
  }
  byId("theme").onclick = () => {
    localStorage.setItem("theme", root.theme === "dark" ? "light" : "dark");
    apply();
  };
  system.onchange = apply;
  apply();
}
