// The one-file edition: the page, with every file that it reads after it.
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";

import { smallestGzip } from "./gzip.js";

/**
 * @param {string} page
 * @param {Map<string, string>} addresses
 * @param {(address: string) => string} contentOf
 * @returns {string}
 */
function edition(page, addresses, contentOf) {
  const lines = [page.replace(/<link [^>]*data-site-only[^>]*>|<\/(body|html)>/g, "")];
  for (const [name, address] of addresses) {
    lines.push(`<script type="application/gzip" id="file:${name}">${contentOf(address)}</script>`);
  }
  return [...lines, "</body></html>\n"].join("\n");
}

/**
 * Also writes its outline, from which a page can put the edition together for a SCORM package, offline too.
 * @param {string} site
 * @param {string} page
 * @param {string} stamp
 * @param {Map<string, string>} addresses By the names of the files.
 */
export function writeEdition(site, page, stamp, addresses) {
  const outline = `outline-${stamp}.txt`;
  const all = new Map([...addresses, ["outline.txt", outline]]);
  writeFileSync(join(site, outline), edition(page, all, (address) => address));
  const packed = (/** @type {string} */ address) => smallestGzip(readFileSync(join(site, address))).toString("base64");
  writeFileSync(join(site, "guess-four.html"), edition(page, all, packed));
}
