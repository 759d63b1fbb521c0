// What scripts/site fills in as it bundles the page's scripts and the service worker.

/** The names of the parts' files. */
declare const PART_FILES: string[];
/** For each small module, by its number, the number of the file that holds it. */
declare const BUNDLE_OF: number[];
declare const INTERPRETER_FILES: Record<string, { address: string; bytes: number }>;
declare const VERSION: string;
declare const CACHED_FILES: string[];

/** The script that wasm-bindgen writes for the page. */
declare module "program" {
  export default function start(options: { module_or_path: BufferSource }): Promise<unknown>;
}
