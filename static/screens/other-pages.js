// All that the phone can draw besides the table screen. It is loaded in one go, while there is a
// connection, since over plain http there is no service worker to keep it.

import "../templates/others.js";
import "./needs-server.js";
import "./sheet.js";
import "./trouble.js";
