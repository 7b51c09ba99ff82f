// Stands in for MathJax on a page that has no formula: the calls that Voila makes, doing nothing.
window.MathJax = {
  Hub: { Config() {}, Configured() {}, Queue() {}, Register: { StartupHook() {} } },
};
