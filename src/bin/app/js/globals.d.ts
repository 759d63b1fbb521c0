/** Written in front of the service worker by scripts/package. */
declare const VERSION: string;
declare const FILES: string[];
