# secondlook motion examples/motion/flow.yaml
flow: tide-shop
serve: .
transitions:
  - name: open-basket
    url: index.html
    trigger: { click: "#open" }
    rubric:
      expectedDurationMs: [200, 320]
      easing: The drawer slides in from the right.
      loadingStateIntent: none expected
      focusIntent: "#close"

  - name: close-basket
    url: index.html
    setup:
      - click: "#open"
    trigger: { key: Escape }
    rubric:
      expectedDurationMs: [200, 320]
      easing: The drawer slides out.
      focusIntent: "#open"

  # This one fails: its spinner shows at once and blinks, and the prices then push the page down.
  - name: load-prices
    url: index.html
    trigger: { click: "#prices" }
    loading: .spinner
    latencyMs: 150
    rubric:
      expectedDurationMs: [300, 600]
      easing: The prices fade in.
      loadingStateIntent: a spinner only if the load is slow
