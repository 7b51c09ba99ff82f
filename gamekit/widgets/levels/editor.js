import { startEditor } from "../../presenters/levels/editor.js";
import { onCanvas } from "../on_canvas.js";

export default onCanvas(startEditor);
