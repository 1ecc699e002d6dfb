// A whole form: it keeps its draft, sends its answer, and shows a refusal beside the field at fault.

import { control, valueOf } from "./controls.js";
import { button, h, kept } from "./dom.js";
import { Refusal, Unreachable, ifSlow } from "./http.js";
import { shieldLatestClick } from "./shield.js";

/**
 * @typedef {object} FormSettings
 * @property {(answer: any) => unknown} send may throw a `Refusal`
 * @property {string} [label] for its button. Such a form shows all its members, and is deliberate
 * @property {boolean} [isDeliberate] it is sent only by its button, and never just by choosing
 * @property {boolean} [isAMove] left empty, it would give something up
 * @property {string} [draft] a key to keep the answer under until it is sent
 * @property {any} [value] what it starts with
 * @property {boolean} [stays] it keeps its answer once that has been sent
 * @property {string} [title] what it is for, in case its words outlive it
 * @property {(answer: any) => Promise<HTMLElement | undefined> | undefined} [caution] to be seen before it is sent
 * @property {(why: string) => void} [onStranded] it was refused, and is no longer on the page to say so
 */

export class AnswerForm {
  #schema;
  #control;
  #untouched;
  #refusal = h("div", { className: "refusal", role: "alert" });
  #sendButton = h("button", { className: "primary" });
  #emptyButton = button("", () => this.#deliver(this.#emptyAnswer().value), "for-empty");
  #isSending = false;
  #awaited;
  /** @type {{node: HTMLElement, value: string} | undefined} */
  #cautioned;

  /**
   * @param {object} schema
   * @param {FormSettings} settings
   */
  constructor(schema, { value, ...settings }) {
    Object.assign(this, { isDeliberate: Boolean(settings.label) }, settings);
    this.node = h("form", { noValidate: true });
    this.node.onsubmit = (event) => {
      event.preventDefault();
      this.submit();
    };
    this.node.addEventListener("keydown", (event) => {
      if (event.key === "Enter" && !event.isComposing) this.#enter(event);
    });
    this.node.addEventListener("focusout", ({ relatedTarget }) => {
      if (this.#awaited && !this.node.contains(relatedTarget) && !this.node.matches(":hover")) this.#catchUp();
    });
    // What is on its way can't be changed, and must not seem to have been.
    for (const type of ["beforeinput", "click"]) {
      this.node.addEventListener(type, (event) => this.#isSending && event.preventDefault(), { capture: true });
    }
    for (const type of ["input", "change", "click"]) this.node.addEventListener(type, () => this.#changed());
    this.#build(schema, (this.draft && kept.get(this.draft)?.value) ?? value);
  }

  /** The table has changed what may be answered. Somebody who is typing is left alone. */
  update(schema) {
    this.#awaited = JSON.stringify(schema) === JSON.stringify(this.#schema) ? undefined : schema;
    const isTyping = this.node.contains(document.activeElement) && this.words.length > 0;
    if (this.#awaited && !isTyping) this.#catchUp();
  }

  /** @returns {[label: string, text: string][]} what has been written in each box */
  get words() {
    const boxes = [...this.node.querySelectorAll("label:not(.spot) > :is(input:not([type]), textarea)")];
    const labelOf = (box) => box.previousElementSibling.firstChild?.textContent ?? "";
    return boxes.filter((box) => box.value.trim()).map((box) => [labelOf(box), box.value]);
  }

  /** @returns {import("./unsent.js").Unsent} */
  get unsent() {
    return { draft: this.draft, title: this.title, words: this.words };
  }

  /** @returns {string | undefined} */
  get readers() {
    return this.#control.readers?.();
  }

  /** @returns {any} what Send would send, or undefined while it would send nothing */
  get answer() {
    return this.#faultyInput() || this.#emptyAnswer() ? undefined : valueOf(this.#control);
  }

  get isSending() {
    return this.#isSending;
  }

  get marks() {
    return this.#control.marks?.();
  }

  /** A click on a place sends the answer, if that was all it lacked. */
  click(click) {
    if (this.#isSending) return false;
    // A counter is first offered as a piece, and only then as a point on the table.
    const asPiece = click.pieces.length && this.#control.click?.({ ...click, point: undefined });
    const taken = asPiece || this.#control.click?.(click);
    this.#changed();
    if (taken === "place" && !this.isDeliberate && (this.#control.isComplete?.() ?? true)) this.submit();
    return taken;
  }

  /** Sends what is filled in. Giving something up is never done this way, but by its own button. */
  submit() {
    const [faulty, answer] = [this.#faultyInput(), this.answer];
    if (answer !== undefined) return this.#deliver(answer);
    if (faulty) return this.#say(faulty.closest(".field"), faulty.validationMessage);
    const named = [this.#emptyAnswer() ?? [], this.#control.shortcuts ?? []].flat();
    const instead = named.map(({ label }) => `“${label}”`).join(" or ");
    this.#say(this.#control.node, `Nothing is filled in.${instead && ` If you mean ${instead}, press that.`}`);
  }

  forget() {
    if (this.draft) kept.set(this.draft, undefined);
  }

  /** @param {import("./controls.js").Shortcut} shortcut */
  #takeShortcut({ label, value }) {
    if (JSON.stringify(this.#control.get()) === this.#untouched) return this.#deliver(value);
    const choices = [
      button("Keep it", () => this.#refusal.remove()),
      button(`Drop it: ${label}`, () => this.#deliver(value)),
    ];
    const warning = `“${label}” would drop what you have entered.`;
    this.#say(this.#control.node, warning, h("div", { className: "buttons" }, choices));
    choices[0].focus({ preventScroll: true });
  }

  /** @param {any} answer */
  async #deliver(answer) {
    if (this.#isSending) return;
    if (this.#lacksAField()) {
      this.#catchUp();
      return this.#refuse({ detail: "Something came in while you typed. Look the form over, and send it again." });
    }
    shieldLatestClick();
    this.#isSending = true;
    this.node.setAttribute("aria-busy", "true");
    this.#refusal.remove();
    try {
      if (!(await this.#patiently(this.#hasBeenCautioned(answer)))) return;
      // A form that stays asks a question, whose answer shows its own progress.
      if (this.stays) return await this.send(answer);
      await this.#patiently(this.send(answer));
      this.forget();
      this.#build(this.#awaited ?? this.#schema);
    } catch (error) {
      if (!(error instanceof Refusal || error instanceof Unreachable)) throw error;
      this.#refuse(error.problem ?? { detail: error.message });
    } finally {
      this.#isSending = false;
      this.node.removeAttribute("aria-busy");
      this.#changed();
    }
  }

  /**
   * A caution stops the first press, and any later one by which it has changed.
   * @param {any} answer
   */
  async #hasBeenCautioned(answer) {
    const node = await this.caution?.(answer);
    if (!node || node.isEqualNode(this.#cautioned?.node ?? null)) return true;
    if (!this.node.isConnected) throw new Refusal({ detail: "Play has moved on." });
    this.#dropCaution();
    this.#cautioned = { node, value: JSON.stringify(this.#control.get()) };
    this.#sendButton.parentNode.before(node);
    this.#sendButton.scrollIntoView({ block: "nearest" });
    shieldLatestClick();
    return false;
  }

  #dropCaution() {
    this.#cautioned?.node.remove();
    this.#cautioned = undefined;
  }

  /**
   * @template T
   * @param {T | Promise<T>} work
   * @returns {Promise<T>}
   */
  async #patiently(work) {
    const waiting = h("p", { className: "refusal", role: "status" });
    this.node.append(waiting);
    try {
      return await ifSlow(Promise.resolve(work), (words) => (waiting.textContent = words));
    } finally {
      waiting.remove();
    }
  }

  /** @returns {HTMLInputElement | undefined} one that is left unanswered, or whose text would be dropped */
  #faultyInput() {
    return [...this.node.querySelectorAll("input")].find(({ validity }) => validity.customError || validity.badInput);
  }

  /** @returns {import("./controls.js").Shortcut | undefined} */
  #emptyAnswer() {
    const { name, standIn, value } = this.#control.empty?.() ?? {};
    const label = name ?? (this.isAMove && standIn);
    return label ? { label, value } : undefined;
  }

  /** Only the last box sends on Enter, or half a form would go out. */
  #enter(event) {
    if (event.ctrlKey || event.metaKey) {
      event.preventDefault();
      return this.node.requestSubmit();
    }
    const fields = [...this.node.querySelectorAll(":is(input, select, textarea):enabled")].filter(isShown);
    const next = fields[fields.indexOf(event.target) + 1];
    if (!event.target.matches("input") || !next) return;
    event.preventDefault();
    next.focus();
  }

  #lacksAField() {
    return Object.keys(this.#awaited?.properties ?? {}).some((name) => !(name in this.#schema.properties));
  }

  #catchUp() {
    const goBack = markPlace(this.node);
    this.#build(this.#awaited, this.#control.get());
    goBack();
  }

  #changed() {
    if (this.#isSending) return;
    const value = this.#control.get();
    const written = JSON.stringify(value);
    if (this.draft) kept.set(this.draft, written === this.#untouched ? undefined : { ...this.unsent, value });
    if (written !== this.#cautioned?.value) this.#dropCaution();
    this.#nameButtons();
  }

  #nameButtons() {
    const empty = this.#emptyAnswer();
    const sending = `${this.label ?? "Send"}${this.readers ? ` to ${this.readers}` : ""}`;
    const name = (node, words) => node.textContent !== words && (node.textContent = words);
    name(this.#sendButton, this.#cautioned ? `Confirm: ${sending}` : sending);
    name(this.#emptyButton, empty?.label ?? "");
    this.#emptyButton.hidden = !empty;
  }

  #build(schema, value) {
    this.#awaited = undefined;
    this.#dropCaution();
    const submit = this.isDeliberate ? undefined : () => this.submit();
    const made = control(schema, { required: true, bare: true, submit, roomy: Boolean(this.label) });
    this.#untouched = JSON.stringify(made.get());
    if (value !== undefined) made.set(value);
    const shortcuts = (made.shortcuts ?? []).map((each) => button(each.label, () => this.#takeShortcut(each)));
    const buttons = h("div", { className: "buttons" }, !made.submits && this.#sendButton, shortcuts, this.#emptyButton);
    this.node.replaceChildren(made.node, buttons);
    this.#schema = schema;
    this.#control = made;
    this.#nameButtons();
  }

  #refuse({ detail, field }) {
    if (!this.node.isConnected) return this.onStranded?.(detail);
    let blamed = this.#control;
    for (const step of field?.replace(/^value\.?/, "").split(".") ?? []) {
      blamed = blamed.child?.(step) ?? blamed;
    }
    this.#say(blamed.node, field ? detail.replace(`${field}: `, "") : detail);
  }

  /**
   * @param {HTMLElement} place the message goes after this
   * @param {...(string | Node)} message
   */
  #say(place, ...message) {
    shieldLatestClick();
    this.#refusal.replaceChildren(...message);
    place.closest("details.fold")?.setAttribute("open", "");
    place.after(this.#refusal);
    this.#refusal.scrollIntoView({ block: "center" });
  }
}

/** @type {(node: HTMLElement) => boolean} */
export const isShown = (node) => node.getClientRects().length > 0 && !node.closest("details:not([open])");

/** Notes what has been unfolded, and where the cursor is. Gives a way back to both, once the form is rebuilt. */
function markPlace(form) {
  const all = (selector) => [...form.querySelectorAll(selector)];
  const memberOf = (input) => input.closest("[data-member]")?.dataset.member;
  const member = memberOf(document.activeElement);
  const inputs = () => all("input, select, textarea, button").filter((input) => memberOf(input) === member);
  const focused = inputs().indexOf(document.activeElement);
  const unfolded = all(".drawer > [hidden]").map((opener) => opener.textContent);
  return () => {
    for (const opener of all(".drawer > *")) {
      if (unfolded.includes(opener.textContent)) opener.dispatchEvent(new Event("unfold"));
    }
    inputs()[focused]?.focus({ preventScroll: true });
  };
}
