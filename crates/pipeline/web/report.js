// The entry point of the static report.

import { startView } from "#view";

startView();
