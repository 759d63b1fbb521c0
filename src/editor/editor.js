// The editor of students' programs and teachers' files. The build makes one file of it, which only their pages load.
import { createEditor } from "prism-code-editor";
import { defaultKeymap, editHistory, editorCommands } from "prism-code-editor/commands";
import "prism-code-editor/languages/clike";
import "prism-code-editor/languages/python";
import layout from "prism-code-editor/layout.css";

import { COURSE_FILE } from "./grammar.js";

document.head.append(Object.assign(document.createElement("style"), { textContent: layout }));

class ProgramEditor {
  /**
   * @param {HTMLElement} parent
   * @param {string} language
   * @param {boolean} readOnly
   * @param {(text: string) => void} onInput
   */
  constructor(parent, language, readOnly, onInput) {
    // In prose, a quote or a backtick must not bring its partner.
    const isProse = language === COURSE_FILE;
    const commands = editorCommands(defaultKeymap, isProse ? [] : undefined);
    this.editor = createEditor(parent, { language: "text", value: "", readOnly, wordWrap: isProse }, commands, editHistory());
    this.editor.textarea.setAttribute("aria-label", isProse ? "The file" : "Program");
    if (!readOnly) this.editor.textarea.setAttribute("aria-describedby", "editor-keys");
    // Replacing the text from outside is no input, so it is not told back.
    this.isShowing = false;
    this.editor.on("update", (text) => {
      if (!this.isShowing) onInput(text);
    });
    // A mistake that appears below the editor makes it lower, and must not hide the line that is being typed.
    if (isProse) new ResizeObserver(() => this.revealTheCursor()).observe(parent);
  }

  revealTheCursor() {
    if (this.editor.focused) this.editor.lines[this.editor.activeLine]?.scrollIntoView({ block: "nearest" });
  }

  rewind() {
    this.editor.textarea.setSelectionRange(0, 0);
    this.editor.container.scrollTop = 0;
  }

  /**
   * @param {string} language
   * @param {string} value
   */
  show(language, value) {
    this.isShowing = true;
    const tabSize = language === "python" || (language === COURSE_FILE && value.includes("```python rules")) ? 4 : 2;
    if (language !== this.editor.options.language || value !== this.editor.value) {
      this.editor.setOptions({ language, value, tabSize });
    }
    this.isShowing = false;
  }

  /** @param {number} line Counted from 1. With 0, no line is marked. */
  mark(line) {
    for (const [index, element] of [...this.editor.lines].entries()) {
      element.classList.toggle("faulty-line", line > 0 && index === line);
    }
  }

  /**
   * Marks the lines that ran, and scrolls the editor alone so that the handler's own show.
   * @param {Uint32Array} numbers Counted from 1.
   * @param {string} handler
   */
  markRun(numbers, handler) {
    const ran = new Set(numbers);
    const lines = [...this.editor.lines];
    for (const [index, element] of lines.entries()) element.classList.toggle("ran-line", ran.has(index));
    const heading = this.editor.value.split("\n").findIndex((text) => /^\S/.test(text) && text.includes(` ${handler}(`)) + 1;
    const marked = lines.filter((_, index) => ran.has(index));
    const own = lines.filter((_, index) => ran.has(index) && index >= heading);
    const [first] = own.length > 0 ? own : marked;
    if (!first) return;
    const { container } = this.editor;
    const last = marked[marked.length - 1];
    const isInView = first.offsetTop >= container.scrollTop && last.offsetTop + 2 * last.offsetHeight <= container.scrollTop + container.clientHeight;
    if (!isInView) container.scrollTop = first.offsetTop - 2 * first.offsetHeight;
  }

  /** @param {number} line Counted from 1. */
  goTo(line) {
    const before = this.editor.value.split("\n").slice(0, line - 1);
    const offset = before.reduce((length, text) => length + text.length + 1, 0);
    this.editor.textarea.focus({ preventScroll: true });
    this.editor.textarea.setSelectionRange(offset, offset);
    this.editor.lines[line]?.scrollIntoView({ block: "nearest" });
  }
}

/**
 * @param {HTMLElement} parent
 * @param {string} language
 * @param {boolean} readOnly
 * @param {(text: string) => void} onInput
 */
export function openEditor(parent, language, readOnly, onInput) {
  return new ProgramEditor(parent, language, readOnly, onInput);
}
