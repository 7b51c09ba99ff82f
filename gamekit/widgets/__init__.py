"""All that touches ipywidgets, ipycanvas or the browser."""
