/** The editor's buttons, menus and boxes. */
/** @import { Attribute } from "../types.js" */
/** @import { Value } from "./source.js" */
import { make, once } from "../dom.js";
import { sameWord } from "./catalogue.js";
import { UNFINISHED } from "./document.js";
import { convert, isUnfinished, kindOf } from "./validity.js";

/**
 * @param {string} text
 * @param {string} ariaLabel
 * @param {(event: MouseEvent) => void} onclick
 */
export const smallButton = (text, ariaLabel, onclick, disabled = false) =>
  make("button", { className: "quiet", title: ariaLabel, ariaLabel, onclick, disabled }, text);

/**
 * For a button whose place another takes when it is pressed.
 * @param {string} text
 * @param {string} ariaLabel
 * @param {() => void} act
 */
export const singleButton = (text, ariaLabel, act, disabled = false) =>
  smallButton(text, ariaLabel, once(act), disabled);

/**
 * A closed menu takes each arrow or letter as a choice. These open it, to look before choosing.
 * @param {HTMLSelectElement} box
 */
function openOnKeys(box) {
  box.onkeydown = (event) => {
    const chooses =
      /^(Arrow|Page|Home|End|\S$)/.test(event.key) && !event.ctrlKey && !event.metaKey;
    if (chooses && "showPicker" in HTMLSelectElement.prototype) {
      event.preventDefault();
      box.showPicker();
    }
  };
  return box;
}

/**
 * A menu that acts when one of its entries is chosen.
 * @param {string} title
 * @param {{name: string, help?: string}[]} entries
 * @param {(name: string) => void} choose
 */
export function menu(title, entries, choose, face = `${title}…`) {
  const options = entries.map(({ name, help = "" }) =>
    make("option", { value: name, title: help }, name),
  );
  const box = make(
    "select",
    { className: "adder", ariaLabel: title, title },
    make("option", { value: "", hidden: true }, face),
    ...options,
  );
  box.onchange = () => {
    const { value } = box;
    box.value = "";
    choose(value);
  };
  return openOnKeys(box);
}

/**
 * @param {string[]} words
 * @param {unknown} present
 * @param {string} ariaLabel
 * @param {(word: string) => void} set
 */
export function choice(words, present, ariaLabel, set) {
  const known = words.find((word) => sameWord(word, present));
  const all = known ? words : [String(present ?? ""), ...words];
  const box = make(
    "select",
    { ariaLabel },
    ...all.map((value) => make("option", { value }, value)),
  );
  box.value = known ?? all[0];
  box.onchange = () => set(box.value);
  return openOnKeys(box);
}

/**
 * A box for a name, and a button that takes it. `add` gives what is wrong with it, if anything.
 * @param {string} noun
 * @param {(name: string) => string | void} add
 */
export function namer(noun, add) {
  const input = make("input", {
    ariaLabel: `New ${noun}`,
    placeholder: `New ${noun}`,
    required: false,
  });
  function submit() {
    input.setCustomValidity(
      (input.value.trim() ? add(input.value.trim()) : "Name it first.") ?? "",
    );
    if (input.isConnected) {
      input.reportValidity();
    }
  }
  input.oninput = () => input.setCustomValidity("");
  input.onkeydown = (event) => {
    if (event.key === "Enter") {
      /* Or the key would go on to fold the new group, which gets the focus. */
      event.preventDefault();
      submit();
    }
  };
  return make(
    "span",
    { className: "row namer" },
    input,
    make("button", { onclick: submit }, `Add ${noun}`),
  );
}

/**
 * @param {Value} value
 * @param {Attribute} attribute
 * @param {string} ariaLabel
 * @param {(value: unknown) => void} set
 */
export function scalarInput(value, attribute, ariaLabel, set) {
  const { scalar } = value;
  if (attribute.values && typeof scalar === "string") {
    return choice(attribute.values, scalar, ariaLabel, set);
  }
  const input = make("input", { ariaLabel, spellcheck: false });
  if (typeof scalar === "number" || isUnfinished(value)) {
    const number = () => input.valueAsNumber;
    input.oninput = () => set(Number.isFinite(number()) ? number() : { [UNFINISHED]: "a number" });
    return Object.assign(input, { type: "number", step: "any", value: scalar ?? "" });
  }
  if (typeof scalar === "boolean") {
    input.oninput = () => set(input.checked);
    return Object.assign(input, { type: "checkbox", checked: scalar });
  }
  if (attribute.of) {
    input.setAttribute("list", `ids-${attribute.of}`);
  }
  /* A blank that no table describes becomes whatever is typed into it. */
  const isOpen = scalar === "" && Object.keys(attribute).length === 0;
  const kinds = () => (isOpen && !attribute.type ? ["number", "boolean"] : [kindOf(attribute)]);
  input.oninput = () =>
    set(
      kinds()
        .map((kind) => convert(input.value, kind))
        .find((each) => each !== undefined) ?? input.value,
    );
  /* A box of one line would drop the breaks from text that has them. */
  if (String(scalar).includes("\n")) {
    const area = make("textarea", { ariaLabel, value: String(scalar) });
    return Object.assign(area, { oninput: () => set(area.value) });
  }
  return Object.assign(input, { value: scalar ?? "" });
}
