import { newStage } from "../../presenters/stage/stage.js";
import { onCanvas } from "../on_canvas.js";

// anywidget calls this once for each widget, however many views it has.
export default () => onCanvas(newStage());
