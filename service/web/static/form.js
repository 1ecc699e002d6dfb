// A whole form: it keeps its draft, sends its answer, and shows a refusal beside the field at fault.

import { control, valueOf } from "./controls.js";
import { button, h, kept } from "./dom.js";
import { Refusal } from "./http.js";

export class AnswerForm {
  #schema;
  #control;
  #refusal = h("p", { className: "refusal", role: "alert" });
  #isSending = false;
  #awaited;

  /**
   * `send` takes the answer, and may throw a `Refusal`. `draft` is a key to keep it under.
   * A form with a `label` is sent only by its button, and never just by choosing.
   * One that `stays` keeps its answer once it has been sent.
   */
  constructor(schema, { send, label, draft, value, stays }) {
    Object.assign(this, { send, label, draft, stays });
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
    for (const type of ["input", "change", "click"]) this.node.addEventListener(type, () => this.#keep());
    this.#build(schema, (draft && kept.get(draft)) ?? value);
  }

  /** The table has changed what may be answered. Somebody who is typing is left alone. */
  update(schema) {
    this.#awaited = JSON.stringify(schema) === JSON.stringify(this.#schema) ? undefined : schema;
    const isTyping = this.node.contains(document.activeElement) && this.hasWords;
    if (this.#awaited && !isTyping) this.#catchUp();
  }

  get hasWords() {
    const boxes = this.node.querySelectorAll("input:not([type]), textarea");
    return [...boxes].some((box) => box.value.trim());
  }

  get isSending() {
    return this.#isSending;
  }

  get marks() {
    return this.#control.marks?.();
  }

  /** A click on a place sends the answer, if that was all it lacked. */
  click(click) {
    // A counter is first offered as a piece, and only then as a point on the table.
    const asPiece = click.pieces.length && this.#control.click?.({ ...click, point: undefined });
    const taken = asPiece || this.#control.click?.(click);
    this.#keep();
    if (taken === "place" && !this.label && (this.#control.isComplete?.() ?? true)) this.submit();
    return taken;
  }

  async submit(value = valueOf(this.#control) ?? null) {
    if (this.#isSending) return;
    if (this.#lacksAField()) {
      this.#catchUp();
      return this.#refuse({ detail: "Something came in while you typed. Look the form over, and send it again." });
    }
    this.#isSending = true;
    this.node.setAttribute("aria-busy", "true");
    this.#refusal.remove();
    try {
      await this.send(value);
      if (this.stays) return;
      this.forget();
      this.#build(this.#awaited ?? this.#schema);
    } catch (error) {
      this.#refuse(error instanceof Refusal ? error.problem : { detail: "The server can't be reached." });
    } finally {
      this.#isSending = false;
      this.node.removeAttribute("aria-busy");
    }
  }

  forget() {
    if (this.draft) kept.set(this.draft, undefined);
  }

  /** Only the last box sends on Enter, or half a form would go out before its "Only to" was ticked. */
  #enter(event) {
    if (event.ctrlKey || event.metaKey) {
      event.preventDefault();
      return this.node.requestSubmit();
    }
    const fields = [...this.node.querySelectorAll("input, select, textarea")].filter((each) => each.checkVisibility());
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

  #keep() {
    if (this.draft && !this.#isSending) kept.set(this.draft, this.#control.get());
  }

  #build(schema, value) {
    this.#awaited = undefined;
    const submit = this.label ? undefined : () => this.submit();
    const made = control(schema, { required: true, bare: true, submit, roomy: Boolean(this.label) });
    if (value !== undefined) made.set(value);
    const buttons = [
      !made.submits && h("button", { className: "primary" }, this.label ?? "Send"),
      (made.shortcuts ?? []).map(({ label, value }) => button(label, () => this.submit(value))),
    ];
    this.node.replaceChildren(made.node, h("div", { className: "buttons" }, buttons));
    this.#schema = schema;
    this.#control = made;
  }

  #refuse({ detail, field }) {
    let blamed = this.#control;
    for (const step of field?.replace(/^value\.?/, "").split(".") ?? []) {
      blamed = blamed.child?.(step) ?? blamed;
    }
    this.#refusal.textContent = field ? detail.replace(`${field}: `, "") : detail;
    blamed.node.closest("details.fold")?.setAttribute("open", "");
    blamed.node.after(this.#refusal);
    this.#refusal.scrollIntoView({ block: "center" });
  }
}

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
