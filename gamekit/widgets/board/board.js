import { startBoard } from "../../presenters/board/board.js";
import { onCanvas } from "../on_canvas.js";

export default onCanvas(startBoard);
