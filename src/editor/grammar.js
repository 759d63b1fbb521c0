// The languages that the editor colours. A course file needs only a little of Markdown.
import { languages } from "prism-code-editor/prism";
import "prism-code-editor/prism/languages/javascript";
import "prism-code-editor/prism/languages/python";

export const COURSE_FILE = "course";

/**
 * The inside of a fenced block. Its alias tells the editor how to indent there.
 * @param {string} language
 * @param {string} extension
 */
function blockOf(language, extension) {
  const pattern = RegExp(`(^\`\`\`(?:${language}|${extension})\\b.*\\n)[^]*?(?=^\`\`\`)`, "m");
  return { pattern, lookbehind: true, alias: `language-${language}`, inside: languages[language] };
}

languages[COURSE_FILE] = {
  header: { pattern: /^---\n[^]*?\n---(?!.)/g, inside: { function: /^[\w ]+(?=:)/m } },
  block: [blockOf("python", "py"), blockOf("javascript", "js")],
  fence: /^```.*/m,
  title: /^#+ .*/m,
  string: /`[^`\n]+`/,
};
