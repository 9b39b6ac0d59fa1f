// The page that corrects a hand, which is drawn and sent as any other mishap's is.

import * as change from "./change.js";

export const draw = change.draw;
export const submit = change.submit;
