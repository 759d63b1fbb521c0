// Checks your work: node check.mjs
if (parseInt(process.versions.node) < 20) {
  console.error(`The checker needs Node.js 20 or later (https://nodejs.org), and this is ${process.version}.`);
  process.exit(2);
}
import("./checker/check.mjs").catch((error) => {
  console.error(`The checker did not start. Unpack the whole kit again. ${error.message}`);
  process.exit(2);
});
