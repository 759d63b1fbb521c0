import { execFileSync } from "node:child_process";

import { press } from "./harness.js";

/** Downloads the package from the page For teachers, and unpacks its two files as a course would. */
export async function scormPackage(page) {
  const [download] = await Promise.all([page.waitForEvent("download"), press(page, "Download SCORM package")]);
  const zip = await download.path();
  const unpacked = (name) => execFileSync("unzip", ["-p", zip, name], { maxBuffer: Infinity });
  return { manifest: unpacked("imsmanifest.xml").toString(), html: unpacked("index.html") };
}
