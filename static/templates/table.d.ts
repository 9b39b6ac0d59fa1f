// The server makes table.js, watch.js and others.js from the Jinja templates: see web/phone/bundles.py.
export {};
