// The server writes this line at the top of service-worker.js: see web/assets.py.
declare const SITE: { version: string; shell: string; files: string[] };
