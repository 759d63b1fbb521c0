/** From wasm-bindgen's output for the page. */
declare function wasm_bindgen(options: { module_or_path: BufferSource }): Promise<unknown>;

/** Written in front of the service worker by scripts/package. */
declare const VERSION: string;
declare const FILES: string[];
