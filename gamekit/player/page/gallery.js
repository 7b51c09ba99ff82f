// An arcade's gallery.

import { keepOffline, registerOffline, site } from "./visit.js";

registerOffline().then(
  (registration) => keepOffline(registration, site.covers),
  () => {},
);
