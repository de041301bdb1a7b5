// The page that a reload of the Study comes to first.

import { byId } from "../dom.js";
import { reopen } from "./address.js";

byId("elsewhere").hidden = reopen();
