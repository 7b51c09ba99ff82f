// What a served page needs from Voila's widget manager and from anywidget, and neither offers.

// anywidget gives a widget's script two seconds to load, and past that drops all its messages.
// A slow phone can take longer.
const timeout = AbortSignal.timeout.bind(AbortSignal);
AbortSignal.timeout = (ms) => timeout(ms === 2000 ? 120000 : ms);

/**
 * Voila would do this before the widgets' state has come, and on a slow machine it gives up.
 * @param {any} manager
 * @param {HTMLElement} place
 */
export function showWidget(manager, place) {
  const kind = "application/vnd.jupyter.widget-view+json";
  const output = manager.rendermime.createRenderer(kind);
  output.addClass("jp-OutputArea-output");
  output.constructor.attach(output, place);
  return output.renderModel({ data: { [kind]: { model_id: place.dataset.widget } } });
}

/** Voila's application, once it has started. Its `widgetManager` is missing if the kernel is. */
export const voila = () => /** @type {any} */ (window).jupyterapp;

/**
 * A FileUpload sends its files in one message, and a class server hangs up on a large one.
 * Its <input> is outside the page, so it is met only as it is clicked.
 * @param {(event: Event) => void} listener
 */
export function beforeEachUpload(listener) {
  HTMLInputElement.prototype.click = function () {
    if (this.type === "file" && !this.isConnected) {
      this.addEventListener("change", listener, { capture: true });
    }
    HTMLElement.prototype.click.call(this);
  };
}
