import * as needsServer from "../screens/needs-server.js";

export const draw = needsServer.draw;
