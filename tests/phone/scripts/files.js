// Makes both downloads of each saved game. test_files.py compares them with Python's.

import { readFileSync } from "node:fs";
import { fileOf } from "../../../static/files/download.js";

// Through a buffer, since a file's text() drops the byte order mark.
const described = async (file) => [file.name, Buffer.from(await file.arrayBuffer()).toString()];

const files = [];
for (const saved of JSON.parse(readFileSync(0, "utf8"))) {
  files.push({ json: await described(fileOf(saved, "json")), csv: await described(fileOf(saved, "csv")) });
}
process.stdout.write(JSON.stringify(files));
